package io.colonnade.tests.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Properties;

/**
 * Reads a large table through JDBC, whole and as a first page, beside DuckDB's driver.
 *
 * <pre>bin/benchmark reading [rows] [--runs=3]</pre>
 */
public final class ReadingBenchmark {
    private static final int PAGE = 200;
    private static final String TABLE = """
            CREATE TABLE wide AS SELECT n AS id, (n %% 9973)::integer AS quantity, (n * 7919 %% 1000003 / 100.0)::numeric(12, 2) AS price,
                n / 7.0::float8 AS ratio, DATE '2020-01-01' + (n %% 1500)::integer AS day, 'status ' || n %% 5 AS status, 'note ' || n * 104729 %% 10000019 AS note
            FROM generate_series(1::bigint, %d) AS series (n)
            """;

    private interface RowReader {
        long read(ResultSet row) throws SQLException;
    }

    private ReadingBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Options options = new Options(arguments, "runs");
        Properties streaming = new Properties();
        streaming.setProperty("jdbc_stream_results", "true");
        try (Connection ours = DriverManager.getConnection("jdbc:colonnade:mem:");
                Connection theirs = DriverManager.getConnection("jdbc:duckdb:", streaming)) {
            for (Connection connection : List.of(ours, theirs)) {
                connection.createStatement().execute(TABLE.formatted(Long.parseLong(options.word(0, "6000000"))));
            }
            int runs = options.number("runs", 3);
            System.out.printf("%-24s %14s %12s %7s%n", "", "Colonnade, ms", "DuckDB, ms", "ratio");
            compare("first " + PAGE + " rows", ours, theirs, PAGE, 10 * runs, ReadingBenchmark::objects);
            compare("all, by typed getters", ours, theirs, 0, runs, ReadingBenchmark::typed);
            compare("all, by getObject", ours, theirs, 0, runs, ReadingBenchmark::objects);
        }
    }

    private static void compare(
            String title, Connection ours, Connection theirs, int maxRows, int runs, RowReader reader)
            throws Exception {
        Timings ourTimes = new Timings();
        Timings theirTimes = new Timings();
        long[] sums = new long[2];
        for (int run = 0; run <= runs; run++) {
            ourTimes.time(() -> sums[0] = read(ours, maxRows, reader));
            theirTimes.time(() -> sums[1] = read(theirs, maxRows, reader));
        }
        System.out.printf(
                "%-24s %14.2f %12.2f %6.2fx%s%n",
                title,
                ourTimes.median(),
                theirTimes.median(),
                theirTimes.median() / ourTimes.median(),
                sums[0] == sums[1] ? "" : "  THE VALUES DIFFER");
    }

    private static long read(Connection connection, int maxRows, RowReader reader) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setMaxRows(maxRows);
            ResultSet result = statement.executeQuery("SELECT * FROM wide");
            long sum = 0;
            for (int count = 0; (maxRows == 0 || count < maxRows) && result.next(); count++) {
                sum += reader.read(result);
            }
            return sum;
        }
    }

    private static long typed(ResultSet row) throws SQLException {
        return row.getLong(1)
                + row.getInt(2)
                + row.getBigDecimal(3).signum()
                + (long) row.getDouble(4)
                + row.getObject(5, LocalDate.class).getDayOfMonth()
                + row.getString(6).length()
                + row.getString(7).length();
    }

    private static long objects(ResultSet row) throws SQLException {
        long sum = 0;
        for (int column = 1; column <= 7; column++) {
            Object value = row.getObject(column);
            sum += value instanceof String text ? text.length() : value != null ? 1 : 0;
        }
        return sum;
    }
}
