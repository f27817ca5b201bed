package io.colonnade.tests.benchmark;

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
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * Runs a workload through JDBC on Colonnade and on DuckDB in turn, and checks that their answers agree. Each pass runs
 * every query once, so that the queries share warm code as they would in an application.
 *
 * <pre>
 * --queries=1,6  --runs=10  --threads=N  --data=FOLDER
 * --alone     leave DuckDB out
 * --reuse     keep DuckDB's file from the last run
 * --explain   print each query's EXPLAIN ANALYZE
 * --storage   print how each column is stored
 * </pre>
 */
final class Duel {
    private static final double MEGABYTE = 1e6;

    private final Options options;
    private final int threads;
    private final List<Contest> contests = new ArrayList<>();

    interface Loader {
        void load(Connection connection) throws Exception;
    }

    private static final class Contest {
        final BenchmarkQuery query;
        final Timings ours = new Timings();
        final Timings theirs = new Timings();
        Optional<String> fault = Optional.empty();

        Contest(BenchmarkQuery query) {
            this.query = query;
        }
    }

    Duel(String[] arguments, String... ownOptions) {
        List<String> known =
                new ArrayList<>(List.of("queries", "runs", "threads", "data", "alone", "reuse", "explain", "storage"));
        known.addAll(List.of(ownOptions));
        options = new Options(arguments, known.toArray(new String[0]));
        threads = options.number("threads", Runtime.getRuntime().availableProcessors());
    }

    Options options() {
        return options;
    }

    /** Ends the JVM, with a failure if any answer was wrong. The loader may read the files in {@code folder}. */
    void run(String title, Path folder, Loader loader, List<BenchmarkQuery> queries) throws Exception {
        System.out.printf("%s on %d threads, Java %s%n", title, threads, Runtime.version());
        List<String> chosen = List.of(options.text("queries", "").split(",", -1));
        queries.stream()
                .filter(query -> !options.has("queries") || chosen.contains(query.name()))
                .map(Contest::new)
                .forEach(contests::add);
        try (Connection colonnade = loadColonnade(folder, loader);
                Connection duckDb = options.has("alone")
                        ? null
                        : loadDuckDb(folder.resolve(title.replaceAll("\\W+", "-") + ".duckdb"), loader)) {
            if (options.has("storage")) {
                print(colonnade, "SELECT * FROM colonnade.column_storage");
            }
            for (int pass = 0; pass <= options.number("runs", 10); pass++) {
                for (Contest contest : contests) {
                    measure(contest, colonnade, duckDb, pass == 0);
                }
            }
            for (Contest contest : options.has("explain") ? contests : List.<Contest>of()) {
                print(colonnade, "EXPLAIN ANALYZE " + contest.query.sql());
            }
        }
        report();
        System.exit(contests.stream().allMatch(contest -> contest.fault.isEmpty()) ? 0 : 1);
    }

    private Connection loadColonnade(Path folder, Loader loader) throws Exception {
        long before = memoryInUse();
        Properties properties = new Properties();
        properties.setProperty("files", folder.toString());
        properties.setProperty("threads", Integer.toString(threads));
        Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:", properties);
        double millis = Timings.millis(() -> loader.load(connection));
        System.out.printf(
                "Colonnade loaded in %.1f s and holds %.0f MB, on and off the heap%n",
                millis / 1000, (memoryInUse() - before) / MEGABYTE);
        return connection;
    }

    private Connection loadDuckDb(Path file, Loader loader) throws Exception {
        boolean reused = options.has("reuse") && Files.exists(file);
        if (!reused) {
            Files.deleteIfExists(file);
        }
        Connection connection = DriverManager.getConnection("jdbc:duckdb:" + file);
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET threads = " + threads);
            statement.execute(
                    "SET default_null_order = 'nulls_last_on_asc_first_on_desc'; SET integer_division = true");
            if (!reused) {
                double millis = Timings.millis(() -> {
                    loader.load(connection);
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

    private static void measure(Contest contest, Connection colonnade, Connection duckDb, boolean compare)
            throws Exception {
        List<List<Object>> ours = timed(contest.query, colonnade, contest.ours);
        if (duckDb != null) {
            List<List<Object>> theirs = timed(contest.query, duckDb, contest.theirs);
            contest.fault = compare ? contest.query.difference(ours, theirs) : contest.fault;
        }
    }

    private static List<List<Object>> timed(BenchmarkQuery query, Connection connection, Timings timings)
            throws Exception {
        if (!query.setup().isEmpty()) {
            new BenchmarkQuery("setup", query.setup(), false).answer(connection);
        }
        List<List<List<Object>>> answer = new ArrayList<>();
        try {
            timings.time(() -> answer.add(query.answer(connection)));
        } catch (SQLException e) {
            throw new SQLException("Query " + query.name() + " failed", e);
        }
        return answer.get(0);
    }

    private void report() {
        boolean alone = options.has("alone");
        System.out.printf(
                "%n%-22s %19s %19s%n%-22s %9s %9s %9s %9s %7s%n",
                "", "Colonnade, ms", "DuckDB, ms", "query", "first", "median", "first", "median", "ratio");
        for (Contest contest : contests) {
            System.out.printf("%-22s %9.1f %9.1f", contest.query.name(), contest.ours.first(), contest.ours.median());
            if (!alone) {
                System.out.printf(
                        " %9.1f %9.1f %6.2fx",
                        contest.theirs.first(),
                        contest.theirs.median(),
                        contest.theirs.median() / contest.ours.median());
            }
            System.out.println(contest.fault.map(text -> "  DIFFERS: " + text).orElse(""));
        }
        System.out.printf(
                "%nColonnade: total %.0f ms, geometric mean %.1f ms%n",
                total(contest -> contest.ours.median()), mean(contest -> contest.ours.median()));
        if (!alone) {
            System.out.printf(
                    "DuckDB:    total %.0f ms, geometric mean %.1f ms%n",
                    total(contest -> contest.theirs.median()), mean(contest -> contest.theirs.median()));
            System.out.printf(
                    "Geometric mean of the ratios: %.2fx; in the first pass %.2fx. %d answers differ.%n",
                    mean(contest -> contest.theirs.median() / contest.ours.median()),
                    mean(contest -> contest.theirs.first() / contest.ours.first()),
                    contests.stream()
                            .filter(contest -> contest.fault.isPresent())
                            .count());
        }
    }

    private double total(ToDoubleFunction<Contest> figure) {
        return contests.stream().mapToDouble(figure).sum();
    }

    private double mean(ToDoubleFunction<Contest> figure) {
        return Timings.geometricMean(
                contests.stream().map(figure::applyAsDouble).toList());
    }

    private static void print(Connection connection, String sql) throws SQLException {
        for (List<Object> row : new BenchmarkQuery("report", sql, true).answer(connection)) {
            System.out.println(row.stream().map(String::valueOf).collect(Collectors.joining("\t")));
        }
    }
}
