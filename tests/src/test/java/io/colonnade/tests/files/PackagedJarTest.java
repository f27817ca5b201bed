package io.colonnade.tests.files;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The one jar, in a JVM of its own without flags. */
class PackagedJarTest extends FolderCase {
    private final Path jar = Path.of(Files.exists(Path.of("driver")) ? "." : "..", "driver/shell/target/colonnade.jar")
            .toAbsolutePath();

    @BeforeEach
    void requireJar() {
        assumeTrue(Files.exists(jar), "needs the packaged jar: run mvn verify");
    }

    @Test
    void itWritesAndReadsEveryFormatQuietly() throws Exception {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                java.sql.Statement statement = duckDb.createStatement()) {
            statement.execute("COPY (SELECT range AS n FROM range(1000)) TO '" + folder.resolve("delta.parquet")
                    + "' (PARQUET_VERSION v2)");
        }
        Process shell = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-jar",
                        jar.toString(),
                        "-c",
                        """
                COPY (SELECT * FROM 'delta.parquet') TO 'a.parquet' (COMPRESSION zstd);
                COPY (SELECT * FROM 'a.parquet') TO 'b.arrow';
                COPY (SELECT * FROM 'b.arrow') TO 'c.csv'""")
                .directory(folder.toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        String complaints = new String(shell.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, shell.waitFor(), complaints);
        assertFalse(complaints.contains("SLF4J"), complaints);
        assertEquals("499500", ask("SELECT sum(n) FROM 'c.csv'"));
    }

    @Test
    void everyClassIsUnderOurName() throws IOException {
        try (JarFile contents = new JarFile(jar.toFile())) {
            assertEquals(
                    List.of(),
                    contents.stream()
                            .map(JarEntry::getName)
                            .filter(name -> name.endsWith(".class")
                                    && !name.replaceFirst("^META-INF/versions/\\d+/", "")
                                            .startsWith("io/colonnade/"))
                            .limit(5)
                            .toList());
        }
    }
}
