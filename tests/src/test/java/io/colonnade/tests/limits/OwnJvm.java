package io.colonnade.tests.limits;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a test's main class in a JVM with flags of its own. */
public final class OwnJvm {
    private OwnJvm() {}

    /** The start of a command, to which the main class is to be added. */
    public static List<String> command(String... flags) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(flags));
        // Other drivers on the tests' class path would complain that nothing logs.
        command.add("-Dslf4j.internal.verbosity=ERROR");
        command.add("-cp");
        command.add(Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator)));
        return command;
    }

    /** All that the program prints, once it has ended well. */
    public static String run(Class<?> main, String... flags) throws IOException, InterruptedException {
        List<String> command = command(flags);
        command.add(main.getName());
        Path log = Files.createTempFile("colonnade-test", ".log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            boolean ended = process.waitFor(3, TimeUnit.MINUTES);
            String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
            assertTrue(ended && process.exitValue() == 0, output);
            return output;
        } finally {
            process.destroyForcibly().waitFor();
            Files.delete(log);
        }
    }
}
