package io.colonnade.tests.fuzz;

import io.colonnade.tests.limits.OwnJvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs Jazzer on a {@link Target} in a JVM of its own: {@code TARGET [SECONDS] [JAZZER OPTIONS]}. */
public final class Fuzz {
    private static final String TARGET_PROPERTY = "fuzz.target";
    private static final String DETECTORS = "com.code_intelligence.jazzer.sanitizers.";
    private static Target target;

    private Fuzz() {}

    /** The corpus, and the input of any finding, are left in {@code tests/target/fuzz/TARGET}. */
    public static void main(String[] arguments) throws Exception {
        Path home = Path.of("tests", "target", "fuzz", arguments[0]).toAbsolutePath();
        Path corpus = Files.createDirectories(home.resolve("corpus"));
        int number = 0;
        for (byte[] seed : Target.named(arguments[0]).seeds()) {
            Files.write(corpus.resolve("seed-" + number++), seed);
        }
        List<String> command = OwnJvm.command(
                "-Xmx1g",
                "-XX:-OmitStackTraceInFastThrow",
                "-XX:+UseSerialGC",
                "-D" + TARGET_PROPERTY + "=" + arguments[0]);
        command.addAll(List.of(
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + Fuzz.class.getName(),
                "--instrumentation_includes=io.colonnade.**",
                "--instrumentation_excludes=io.colonnade.tests.**",
                // A database is meant to run its user's SQL and patterns.
                "--disabled_hooks=" + DETECTORS + "SqlInjection" + File.pathSeparator + DETECTORS + "RegexInjection",
                "-max_total_time=" + (arguments.length > 1 ? arguments[1] : "600"),
                "-timeout=30",
                "-rss_limit_mb=0"));
        command.addAll(List.of(arguments).subList(Math.min(2, arguments.length), arguments.length));
        command.add(corpus.toString());
        System.exit(new ProcessBuilder(command)
                .directory(home.toFile())
                .inheritIO()
                .start()
                .waitFor());
    }

    public static void fuzzerInitialize() throws ReflectiveOperationException, IOException {
        target = Target.named(System.getProperty(TARGET_PROPERTY));
        Files.createDirectories(Path.of("files"));
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        target.verify(input, Path.of("files").toAbsolutePath());
    }
}
