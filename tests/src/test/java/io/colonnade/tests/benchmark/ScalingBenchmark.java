package io.colonnade.tests.benchmark;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** How TPC-H gains from threads: {@code bin/benchmark scaling [scale] [--threads=N] [--runs=10] [--data=FOLDER]}. */
public final class ScalingBenchmark {

    private ScalingBenchmark() {}

    private record Times(BenchmarkQuery query, Timings one, Timings many, List<Double> serial, List<Double> planning) {}

    public static void main(String[] arguments) throws Exception {
        Options options = new Options(arguments, "threads", "runs", "data");
        int threads = options.number("threads", Runtime.getRuntime().availableProcessors());
        TpchData data =
                new TpchData(Double.parseDouble(options.word(0, "1")), Path.of(options.text("data", "target/tpch")));
        List<Times> all = data.queries().stream()
                .map(query -> new Times(query, new Timings(), new Timings(), new ArrayList<>(), new ArrayList<>()))
                .toList();
        try (Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:;files=" + data.folder());
                Statement settings = connection.createStatement()) {
            data.load(connection, false, false);
            for (int pass = 0; pass <= options.number("runs", 10); pass++) {
                for (Times times : all) {
                    settings.execute("SET colonnade.threads = 1");
                    times.one.time(() -> times.query.answer(connection));
                    settings.execute("SET colonnade.threads = " + threads);
                    times.many.time(() -> times.query.answer(connection));
                    explain(times, connection);
                }
            }
        }
        double[] totals = new double[4];
        System.out.printf(
                "%-6s %12s %12s %12s %12s%n",
                "query", "one thread", threads + " threads", "serial steps", "planning, ms");
        for (Times times : all) {
            double[] row = {times.one.median(), times.many.median(), median(times.serial), median(times.planning)};
            System.out.printf("%-6s %12.1f %12.1f %12.1f %12.1f%n", times.query.name(), row[0], row[1], row[2], row[3]);
            Arrays.setAll(totals, i -> totals[i] + row[i]);
        }
        System.out.printf(
                "%d threads give %.2fx one thread. Of the one-thread time, %.1f%% is in serial steps and %.1f%% in planning%n",
                threads, totals[0] / totals[1], 100 * totals[2] / totals[0], 100 * totals[3] / totals[0]);
    }

    private static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    /** Planning is all of the call that EXPLAIN ANALYZE does not count as execution. */
    private static void explain(Times times, Connection connection) throws Exception {
        StringBuilder plan = new StringBuilder();
        BenchmarkQuery explain = new BenchmarkQuery("explain", "EXPLAIN ANALYZE " + times.query.sql(), true);
        double millis = Timings.millis(() -> plan.append(explain.answer(connection)));
        times.serial.add(figure(plan, "Execution time") - figure(plan, "On several threads"));
        times.planning.add(millis - figure(plan, "Execution time"));
    }

    private static double figure(CharSequence plan, String label) {
        return Double.parseDouble(Pattern.compile(label + ": ([\\d.]+) ms")
                .matcher(plan)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }
}
