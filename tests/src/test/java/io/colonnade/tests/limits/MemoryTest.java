package io.colonnade.tests.limits;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.resource.MemoryPool;
import io.colonnade.tests.referee.Answer;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the {@code memory} option and the JVM's budget cover. */
class MemoryTest {
    private static final String FILL =
            "create table t as select random() as a, random() as b from generate_series(1, 200000)";
    private static final long FILLED_BYTES = 200_000 * 2 * Long.BYTES * 3 / 4;

    @Test
    void tablesCountUntilTheyAreDropped() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:;memory=6MB")) {
            Answer.of(connection, FILL).orThrow();
            Answer refusal = Answer.of(connection, "create table u as select * from t union all select * from t");
            assertEquals("53200", refusal.state());
            assertTrue(refusal.message().contains("table \"u\" does not fit in the budget of 6 MB"), refusal.message());
            for (String emptying : List.of("drop table t", "delete from t; alter table t rename to empty")) {
                Answer.of(connection, emptying).orThrow();
                Answer.of(connection, FILL).orThrow();
            }
        }
    }

    @Test
    void largeValuesAndIndexesCount() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:;memory=8MB")) {
            Answer.of(connection, "create table t (s text); insert into t values (repeat('x', 500000))")
                    .orThrow();
            for (int i = 0; i < 40; i++) {
                Answer.of(connection, "update t set s = s || 'x'").orThrow();
            }
            assertEquals(
                    "53200",
                    Answer.of(connection, "insert into t select s from t;".repeat(8))
                            .state());
            Answer.of(connection, "drop table t; create table plain (i int); create table keyed (i int primary key)")
                    .orThrow();
            Answer.of(connection, "insert into plain select generate_series(1, 500000)")
                    .orThrow();
            // Rising keys need no index to prove them distinct.
            Answer.of(connection, "insert into keyed select * from plain").orThrow();
            assertEquals(
                    "53200",
                    Answer.of(connection, "insert into keyed select -i from plain")
                            .state());
        }
    }

    @Test
    void resultsCountUntilTheyAreClosed() throws SQLException {
        String sql = "select repeat('x', 200) || i, random() from generate_series(1, 8000) i";
        try (Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:;memory=4MB");
                Statement first = connection.createStatement();
                Statement scrolling =
                        connection.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)) {
            ResultSet held = first.executeQuery(sql);
            assertEquals(
                    "53200", Answer.of(connection, sql + " union all " + sql).state());
            held.close();
            assertEquals(
                    16_000,
                    Answer.of(connection, sql + " union all " + sql).rows().size());
            assertEquals(
                    "53200",
                    assertThrows(SQLException.class, () -> scrolling.execute("select generate_series(1, 1000000)"))
                            .getSQLState());
            assertEquals(8000, Answer.of(connection, sql).rows().size());
        }
    }

    @Test
    void theJvmCountsSharedAndAbandonedDataRightly() throws IOException, InterruptedException {
        assertEquals("", OwnJvm.run(MemoryTest.class, "-Xmx64m", "-XX:+ExitOnOutOfMemoryError"));
    }

    public static void main(String[] arguments) throws SQLException {
        Connection seed = DriverManager.getConnection("jdbc:colonnade:mem:seed;keep=false");
        Answer.of(seed, FILL).orThrow();
        long filled = MemoryPool.bytesInUse();
        assertTrue(filled > FILLED_BYTES);
        try (Connection fork = DriverManager.getConnection("jdbc:colonnade:mem:;from=seed")) {
            assertEquals(filled, MemoryPool.bytesInUse());
            seed.close();
            assertEquals(filled, MemoryPool.bytesInUse());
            assertEquals(
                    200_000,
                    Answer.of(fork, "select a from t order by b").rows().size());
        }
        assertEquals(0, MemoryPool.bytesInUse());
        for (int abandoned = 0; abandoned < 25; abandoned++) {
            Answer.of(DriverManager.getConnection("jdbc:colonnade:mem:"), FILL).orThrow();
        }
        List<Connection> open = new ArrayList<>();
        Answer filling;
        do {
            open.add(DriverManager.getConnection("jdbc:colonnade:mem:"));
            filling = Answer.of(open.get(open.size() - 1), FILL);
        } while (!filling.failed());
        assertEquals("53200", filling.state());
        assertTrue(open.size() > 3, filling.message());
        assertEquals(
                List.of("200000"),
                Answer.of(open.get(0), "select count(a) from t").rows());
    }
}
