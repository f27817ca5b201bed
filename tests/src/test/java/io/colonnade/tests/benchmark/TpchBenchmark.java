package io.colonnade.tests.benchmark;

import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * TPC-H through JDBC, on Colonnade and on DuckDB in turn.
 *
 * <pre>
 * bin/benchmark tpch [scale] [--queries=1,6] [--runs=10] [--threads=N] [--data=FOLDER]
 *     --alone     leave DuckDB out
 *     --reuse     keep DuckDB's file from the last run
 *     --explain   print EXPLAIN ANALYZE after each query
 *     --storage   print how each column is stored
 * </pre>
 */
public final class TpchBenchmark {
    private static final double MEGABYTE = 1e6;

    private final Options options;
    private final TpchData data;
    private final int threads;
    private final List<Double> ourMedians = new ArrayList<>();
    private final List<Double> theirMedians = new ArrayList<>();
    private int failures;

    private TpchBenchmark(Options options) throws IOException {
        this.options = options;
        data = new TpchData(Double.parseDouble(options.word(0, "1")), Path.of(options.text("data", "target/tpch")));
        threads = options.number("threads", Runtime.getRuntime().availableProcessors());
    }

    public static void main(String[] arguments) throws Exception {
        TpchBenchmark benchmark = new TpchBenchmark(
                new Options(arguments, "queries", "runs", "threads", "data", "alone", "reuse", "explain", "storage"));
        benchmark.run();
        System.exit(benchmark.failures == 0 ? 0 : 1);
    }

    private void run() throws Exception {
        System.out.printf(
                "TPC-H at scale %s on %d threads, Java %s%n", options.word(0, "1"), threads, Runtime.version());
        try (Connection colonnade = loadColonnade();
                Connection duckDb = options.has("alone") ? null : loadDuckDb()) {
            if (options.has("storage")) {
                print(colonnade, "SELECT * FROM colonnade.column_storage");
            }
            System.out.printf(
                    "%n%5s %21s %21s%n%5s %10s %10s %10s %10s %7s%n",
                    "", "Colonnade, ms", "DuckDB, ms", "query", "first", "median", "first", "median", "ratio");
            for (int number : chosenQueries()) {
                try {
                    measure(data.query(number), colonnade, duckDb);
                } catch (SQLException e) {
                    failures++;
                    System.out.printf("%5d failed: %s%n", number, e.getMessage());
                    e.printStackTrace();
                }
            }
        }
        summarize();
    }

    private int[] chosenQueries() {
        return options.has("queries")
                ? Pattern.compile(",")
                        .splitAsStream(options.text("queries", ""))
                        .mapToInt(Integer::parseInt)
                        .toArray()
                : IntStream.rangeClosed(1, TpchQuery.COUNT).toArray();
    }

    private Connection loadColonnade() throws Exception {
        long before = memoryInUse();
        Properties properties = new Properties();
        properties.setProperty("files", data.folder().toString());
        properties.setProperty("threads", Integer.toString(threads));
        Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:", properties);
        double millis = Timings.millis(() -> data.load(connection));
        System.out.printf(
                "Colonnade loaded in %.1f s and holds %.0f MB, on and off the heap%n",
                millis / 1000, (memoryInUse() - before) / MEGABYTE);
        return connection;
    }

    private Connection loadDuckDb() throws Exception {
        Path file = data.folder().resolve("tpch.duckdb");
        boolean reused = options.has("reuse") && Files.exists(file);
        if (!reused) {
            Files.deleteIfExists(file);
        }
        Connection connection = DriverManager.getConnection("jdbc:duckdb:" + file);
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET threads = " + threads);
            if (!reused) {
                double millis = Timings.millis(() -> {
                    data.load(connection);
                    statement.execute("CHECKPOINT");
                });
                System.out.printf(
                        "DuckDB loaded in %.1f s; its file has %.0f MB%n", millis / 1000, Files.size(file) / MEGABYTE);
            }
        }
        return connection;
    }

    private static long memoryInUse() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed()
                + ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                        .mapToLong(BufferPoolMXBean::getMemoryUsed)
                        .sum();
    }

    private void measure(TpchQuery query, Connection colonnade, Connection duckDb) throws Exception {
        Timings ours = new Timings();
        Timings theirs = new Timings();
        Optional<String> difference = Optional.empty();
        for (int run = 0; run <= options.number("runs", 10); run++) {
            List<List<List<Object>>> answers = new ArrayList<>();
            ours.time(() -> answers.add(query.answer(colonnade)));
            if (duckDb != null) {
                theirs.time(() -> answers.add(query.answer(duckDb)));
                difference = difference.or(() -> query.difference(answers.get(0), answers.get(1)));
            }
        }
        ourMedians.add(ours.median());
        System.out.printf("%5d %10.1f %10.1f", query.number(), ours.first(), ours.median());
        if (duckDb != null) {
            theirMedians.add(theirs.median());
            System.out.printf(
                    " %10.1f %10.1f %6.2fx", theirs.first(), theirs.median(), theirs.median() / ours.median());
        }
        failures += difference.isPresent() ? 1 : 0;
        System.out.println(difference.map(text -> "  WRONG: " + text).orElse(""));
        if (options.has("explain")) {
            print(colonnade, "EXPLAIN ANALYZE " + query.sql());
        }
    }

    private void summarize() {
        if (ourMedians.isEmpty()) {
            return;
        }
        System.out.printf(
                "%nColonnade: total %.0f ms, geometric mean %.1f ms%n",
                total(ourMedians), Timings.geometricMean(ourMedians));
        if (!theirMedians.isEmpty()) {
            System.out.printf(
                    "DuckDB:    total %.0f ms, geometric mean %.1f ms%n",
                    total(theirMedians), Timings.geometricMean(theirMedians));
            System.out.printf(
                    "Geometric mean of the ratios: %.2fx. %s%n",
                    Timings.geometricMean(theirMedians) / Timings.geometricMean(ourMedians),
                    failures == 0 ? "All answers agree." : failures + " queries failed or differ.");
        }
    }

    private static double total(List<Double> values) {
        return values.stream().mapToDouble(Double::doubleValue).sum();
    }

    private static void print(Connection connection, String sql) throws SQLException {
        for (List<Object> row : new TpchQuery(0, List.of(), sql).answer(connection)) {
            System.out.println(row.stream().map(String::valueOf).collect(Collectors.joining("\t")));
        }
    }
}
