package io.colonnade.tests.benchmark;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What unit tests do, on Colonnade, H2 and HSQLDB, each in a JVM of its own with only its own libraries.
 *
 * <p>{@code bin/benchmark unit-test [--millis=3000] [--starts=15] [--only=PART OF AN OPERATION'S NAME]}
 */
public final class UnitTestBenchmark {
    private static final String FIRST_TEST = "first test in a new JVM";

    private UnitTestBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Options options = new Options(arguments, "millis", "starts", "only");
        String only = options.text("only", "");
        Map<String, Map<Engine, Double>> micros = new LinkedHashMap<>();
        for (Engine engine : Engine.values()) {
            for (String line :
                    run(engine, SmallStatements.class, engine.name(), options.text("millis", "3000"), only)) {
                String[] parts = line.split("\t", 2);
                micros.computeIfAbsent(parts[0], name -> new EnumMap<>(Engine.class))
                        .put(engine, Double.valueOf(parts[1]));
            }
        }
        if (FIRST_TEST.contains(only)) {
            micros.put(FIRST_TEST, firstTests(options.number("starts", 15)));
        }
        System.out.printf("%-34s %11s %11s %11s %8s%n", "microseconds", "Colonnade", "H2", "HSQLDB", "ratio");
        List<Double> ratios = new ArrayList<>();
        micros.forEach((name, times) -> {
            double ratio = Math.min(times.get(Engine.H2), times.get(Engine.HSQLDB)) / times.get(Engine.COLONNADE);
            ratios.add(ratio);
            System.out.printf(
                    "%-34s %11.2f %11.2f %11.2f %7.2fx%n",
                    name, times.get(Engine.COLONNADE), times.get(Engine.H2), times.get(Engine.HSQLDB), ratio);
        });
        System.out.printf(
                "Against the faster peer on each: geometric mean %.2fx, lowest %.2fx%n",
                Timings.geometricMean(ratios), Collections.min(ratios));
    }

    /** The median of several starts, with the engines taking turns. */
    private static Map<Engine, Double> firstTests(int starts) throws Exception {
        Map<Engine, List<Double>> times = new EnumMap<>(Engine.class);
        for (int start = 0; start < starts; start++) {
            for (Engine engine : Engine.values()) {
                times.computeIfAbsent(engine, key -> new ArrayList<>())
                        .add(Double.valueOf(run(engine, SmallScenario.class, engine.url("first"))
                                .get(0)));
            }
        }
        Map<Engine, Double> medians = new EnumMap<>(Engine.class);
        times.forEach((engine, all) ->
                medians.put(engine, all.stream().sorted().toList().get(starts / 2)));
        return medians;
    }

    private static List<String> run(Engine engine, Class<?> main, String... arguments) throws Exception {
        String own = Path.of(
                        main.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString();
        String libraries = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.equals(own) && engine.needs(entry))
                .collect(Collectors.joining(File.pathSeparator));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command =
                new ArrayList<>(List.of(java, "-Xmx1g", "-cp", libraries + File.pathSeparator + own, main.getName()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        List<String> lines = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .toList();
        if (process.waitFor() != 0) {
            throw new IllegalStateException(engine + " failed");
        }
        return lines;
    }
}
