package io.colonnade.tests.benchmark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.tests.referee.Answer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * A sort, a grouping and a join in memory, and within a budget of a fifth of their rows' plain bytes: {@code bin/benchmark
 * spill [rows]}. Both must give the same answer.
 */
public final class SpillBenchmark {
    /** Two longs, and 16 bytes of text with their offset. */
    private static final int BYTES_PER_ROW = 36;

    private static final int ROUNDS = 4;
    private static final String[][] QUERIES = {
        {"sort", "select k, v, s from t order by k, s"},
        {"grouping", "select count(*), sum(n * k % 1000), max(s) from (select k, s, sum(v) as n from t group by k, s) g"
        },
        {"join", "select count(*), sum(a.v * b.v % 1000), max(greatest(a.s, b.s)) from t a join t b on a.k = b.k"},
    };

    private SpillBenchmark() {}

    public static void main(String[] arguments) throws SQLException {
        long rows = Long.parseLong(new Options(arguments).word(0, "5000000"));
        long budget = rows * BYTES_PER_ROW / 5;
        try (Connection roomy = DriverManager.getConnection("jdbc:colonnade:mem:spill")) {
            Answer.of(
                            roomy,
                            "create table t as select i * 2654435761 % 1000000000039 as k, i % 1000 as v, left(md5(i::text), 16) as s from generate_series(1::bigint, "
                                    + rows + ") i")
                    .orThrow();
            // A fork's budget leaves out the tables that it shares.
            try (Connection tight = DriverManager.getConnection("jdbc:colonnade:mem:;from=spill;memory=" + budget)) {
                System.out.printf(
                        "%,d rows of %d MB, with a budget of %d MB; best of %d%n",
                        rows, (rows * BYTES_PER_ROW) >> 20, budget >> 20, ROUNDS);
                for (String[] query : QUERIES) {
                    compare(query[0], query[1], roomy, tight);
                }
            }
        }
    }

    private static void compare(String name, String sql, Connection roomy, Connection tight) throws SQLException {
        assertFalse(
                Answer.of(roomy, "explain analyze " + sql).orThrow().toString().contains("spilled"));
        assertTrue(
                Answer.of(tight, "explain analyze " + sql).orThrow().toString().contains("spilled"));
        long inMemory = Long.MAX_VALUE;
        long spilling = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            long expected = checksum(roomy, sql);
            long middle = System.nanoTime();
            assertEquals(expected, checksum(tight, sql));
            spilling = Math.min(spilling, System.nanoTime() - middle);
            inMemory = Math.min(inMemory, middle - start);
        }
        System.out.printf(
                "%-9s %5d ms in memory, %5d ms spilling: %.1f times%n",
                name, inMemory / 1_000_000, spilling / 1_000_000, (double) spilling / inMemory);
    }

    private static long checksum(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            long sum = 0;
            for (int row = 0; rows.next(); row++) {
                sum = 31 * sum
                        + rows.getLong(1)
                        + 7 * rows.getLong(2)
                        + (row % 64 == 0 ? rows.getString(3).hashCode() : 0);
            }
            return sum;
        }
    }
}
