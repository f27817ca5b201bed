package io.colonnade.tests.jdbc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.tests.referee.Answer;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualExampleTest {
    @Test
    void theExampleOfTheDriverPageCompilesAndRuns(@TempDir Path folder) throws Exception {
        String page = Files.readString(Path.of(Files.exists(Path.of("docs")) ? "docs" : "../docs", "jdbc.md"));
        Matcher example = Pattern.compile("```java(.*?)```", Pattern.DOTALL).matcher(page);
        assertTrue(example.find());
        Path source = Files.writeString(
                folder.resolve("Example.java"),
                "import java.sql.*; public class Example { public static void run() throws Exception {"
                        + example.group(1) + "}}");
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()));
        try (URLClassLoader loader = new URLClassLoader(
                        new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
                Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:shop;keep=false")) {
            loader.loadClass("Example").getMethod("run").invoke(null);
            assertEquals(
                    List.of("lamp"),
                    Answer.of(connection, "SELECT name FROM item").rows());
        }
    }
}
