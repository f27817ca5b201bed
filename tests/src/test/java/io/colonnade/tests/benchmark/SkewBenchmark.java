package io.colonnade.tests.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Joins many rows to a master table with evenly spread keys, mostly NULL keys, and half of the rows on one key.
 *
 * <pre>bin/benchmark skew [rows] [--runs=10]</pre>
 */
public final class SkewBenchmark {
    private static final int MASTER_ROWS = 100_000;
    private static final String SPREAD = "(n * 7919 + n / 1009 * 104729) % " + MASTER_ROWS + " + 1";

    private SkewBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Options options = new Options(arguments, "runs");
        long rows = Long.parseLong(options.word(0, "20000000"));
        Map<String, String> keys = new LinkedHashMap<>();
        keys.put("even", SPREAD);
        keys.put("mostly_null", "CASE WHEN n % 100 = 0 THEN " + SPREAD + " END");
        keys.put("half_on_one_key", "CASE WHEN n * 2654435761 % 1000003 % 2 = 0 THEN 42 ELSE " + SPREAD + " END");
        System.out.printf(
                "%,d rows LEFT JOIN %,d, in a heap of %d MB%n",
                rows, MASTER_ROWS, Runtime.getRuntime().maxMemory() >> 20);
        try (Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:");
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "CREATE TABLE master AS SELECT n AS id, 'group ' || n % 50 AS label FROM generate_series(1, "
                            + MASTER_ROWS + ") n");
            Map<String, Timings> timings = new LinkedHashMap<>();
            for (Map.Entry<String, String> table : keys.entrySet()) {
                statement.execute("CREATE TABLE " + table.getKey() + " (master_id integer, amount integer)");
                statement.execute("INSERT INTO " + table.getKey() + " SELECT " + table.getValue()
                        + ", n % 997 FROM generate_series(1::bigint, " + rows + ") n");
                timings.put(table.getKey(), new Timings());
            }
            for (int run = 0; run <= options.number("runs", 10); run++) {
                for (String table : keys.keySet()) {
                    timings.get(table).time(() -> join(statement, table, rows));
                }
            }
            timings.forEach((table, times) -> System.out.printf(
                    "%-16s %8.1f ms %6.2fx of the time with even keys%n",
                    table, times.median(), times.median() / timings.get("even").median()));
        }
    }

    private static void join(Statement statement, String table, long rows) throws SQLException {
        long counted = 0;
        try (ResultSet result = statement.executeQuery("SELECT m.label, count(*), sum(f.amount) FROM " + table
                + " f LEFT JOIN master m ON m.id = f.master_id GROUP BY m.label")) {
            while (result.next()) {
                counted += result.getLong(2);
            }
        }
        if (counted != rows) {
            throw new IllegalStateException("The join of " + table + " gave " + counted + " rows instead of " + rows);
        }
    }
}
