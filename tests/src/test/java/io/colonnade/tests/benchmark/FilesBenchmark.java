package io.colonnade.tests.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * Reading and writing files beside DuckDB in memory: {@code bin/benchmark files [scale]}, on TPC-H's lineitem. Both read
 * the same CSV and Parquet files, which DuckDB wrote. DuckDB needs an extension for Arrow, so that has no peer.
 *
 * <pre>
 * --runs=3  --threads=N  --data=FOLDER  --only=WORD
 * --only=load stop after loading the tables
 * --alone     leave DuckDB out
 * </pre>
 */
public final class FilesBenchmark {
    private static final String SUMMARY = """
            SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice * (1 - l_discount)), count(*)
            FROM '%s' WHERE l_shipdate <= DATE '1998-09-02' GROUP BY 1, 2 ORDER BY 1, 2""";
    private static final String LOAD = "CREATE TABLE loaded AS SELECT * FROM '%s'";

    private final Options options;
    private final Path folder;
    private final Statement ours;
    private final Statement theirs;

    private FilesBenchmark(Options options, Path folder, Statement ours, Statement theirs) {
        this.options = options;
        this.folder = folder;
        this.ours = ours;
        this.theirs = theirs;
    }

    public static void main(String[] arguments) throws Exception {
        Options options = new Options(arguments, "runs", "threads", "data", "only", "alone");
        int threads = options.number("threads", Runtime.getRuntime().availableProcessors());
        TpchData data =
                new TpchData(Double.parseDouble(options.word(0, "0.3")), Path.of(options.text("data", "target/tpch")));
        try (Connection colonnade = DriverManager.getConnection(
                        "jdbc:colonnade:mem:;threads=" + threads + ";files=" + data.folder());
                Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement ours = colonnade.createStatement();
                Statement theirs = duckDb.createStatement()) {
            theirs.execute("SET threads = " + threads);
            System.out.printf(
                    "%-32s %10s %10s %10s %8s%n",
                    "ms, on " + threads + " threads", "first", "Colonnade", "DuckDB", "speed");
            double ourLoad = Timings.millis(() -> data.load(colonnade, false, false));
            double theirLoad = Timings.millis(() -> data.load(duckDb, false, false));
            System.out.printf(
                    "%-32s %10.0f %10s %10.0f %7.2fx%n",
                    "COPY all tables from CSV, once", ourLoad, "", theirLoad, theirLoad / ourLoad);
            if (!options.text("only", "").equals("load")) {
                new FilesBenchmark(options, data.folder(), ours, theirs).run();
            }
        }
    }

    private void run() throws Exception {
        Path csv = folder.resolve("read.csv");
        Path parquet = folder.resolve("read.parquet");
        Path arrow = folder.resolve("read.arrow");
        theirs.execute("COPY lineitem TO '" + csv + "'; COPY lineitem TO '" + parquet + "'");
        ours.execute("COPY lineitem TO '" + arrow + "' (OVERWRITE)");
        for (Path file : List.of(csv, parquet, arrow)) {
            String format = file.getFileName().toString().substring("read.".length());
            compare(format + ": first 10 rows", "SELECT l_orderkey, l_shipdate FROM '" + file + "' LIMIT 10");
            compare(format + ": filter and group", SUMMARY.formatted(file));
            compare(format + ": search text", "SELECT count(*) FROM '" + file + "' WHERE l_comment LIKE '%special%'");
            compare(
                    format + ": one order",
                    "SELECT count(l_comment), max(l_shipdate) FROM '" + file + "' WHERE l_orderkey = 70977");
            compare(format + ": create a table", LOAD.formatted(file));
            Path written = folder.resolve("written." + format);
            compare(format + ": write", "COPY lineitem TO '" + written + "' (OVERWRITE true)");
            Files.deleteIfExists(written);
            Files.delete(file);
        }
    }

    private void compare(String name, String sql) throws Exception {
        if (!name.contains(options.text("only", ""))) {
            return;
        }
        boolean alone = options.has("alone") || name.startsWith("arrow");
        Timings ourTimes = new Timings();
        Timings theirTimes = new Timings();
        List<Double> ourAnswer = new ArrayList<>();
        List<Double> theirAnswer = new ArrayList<>();
        for (int run = 0; run <= options.number("runs", 3); run++) {
            ourTimes.time(() -> execute(ours, sql, ourAnswer));
            ours.execute("DROP TABLE IF EXISTS loaded");
            if (!alone) {
                theirTimes.time(() -> execute(theirs, sql, theirAnswer));
                theirs.execute("DROP TABLE IF EXISTS loaded");
            }
        }
        for (int i = 0; !alone && i < Math.max(ourAnswer.size(), theirAnswer.size()); i++) {
            if (Math.abs(ourAnswer.get(i) - theirAnswer.get(i)) > 1e-9 * Math.abs(ourAnswer.get(i))) {
                throw new AssertionError(name + ": " + ourAnswer + " and " + theirAnswer);
            }
        }
        System.out.printf(
                "%-32s %10.0f %10.0f %s%n",
                name,
                ourTimes.first(),
                ourTimes.median(),
                alone ? "" : "%10.0f %7.2fx".formatted(theirTimes.median(), theirTimes.median() / ourTimes.median()));
    }

    /** Notes each value as a number, since DuckDB reads a CSV file's decimals as doubles. */
    private static void execute(Statement statement, String sql, List<Double> answer) throws SQLException {
        if (statement.execute(sql)) {
            try (ResultSet rows = statement.getResultSet()) {
                while (rows.next()) {
                    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                        answer.add(
                                rows.getObject(column) instanceof Number number
                                        ? number.doubleValue()
                                        : (double) rows.getString(column).hashCode());
                    }
                }
            }
        }
    }
}
