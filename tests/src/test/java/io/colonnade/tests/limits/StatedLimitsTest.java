package io.colonnade.tests.limits;

import static io.colonnade.tests.limits.LargeStatement.list;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.colonnade.tests.referee.Answer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** The sizes in docs/limits.md: a statement just inside each works, and one just outside is refused. */
class StatedLimitsTest {
    @Test
    void nesting() throws SQLException {
        assertLimit(199, "54001", n -> "select " + "abs(".repeat(n) + "1" + ")".repeat(n));
        assertLimit(10_000, "54001", n -> "select " + "(".repeat(n) + "1" + ")".repeat(n));
        assertLimit(500, "54000", n -> "select '" + "[".repeat(n) + "]".repeat(n) + "'::jsonb");
    }

    @Test
    void columns() throws SQLException {
        assertLimit(1600, "54011", n -> "create table t" + n + " (" + list(n, ",", i -> "c" + i + " int") + ")");
        assertLimit(1664, "54011", n -> "select " + list(n, ",", i -> "1"));
    }

    @Test
    void tokens() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:")) {
            assertEquals(
                    "54000",
                    Answer.of(connection, "select " + ",".repeat(10_000_100)).state());
        }
    }

    @Test
    void values() throws SQLException {
        assertLimit(131_071, "22003", n -> "select 1e" + n + " > 0");
        assertLimit(255, "2201B", n -> "select 'a' ~ 'a{" + n + "}'");
        assertLimit(100_000, "2201B", n -> "select 'b' ~ ('[' || repeat('a', " + (n - 2) + ") || ']')");
    }

    private static void assertLimit(int limit, String state, IntFunction<String> sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:")) {
            Answer.of(connection, sql.apply(limit)).orThrow();
            assertEquals(state, Answer.of(connection, sql.apply(limit + 1)).state());
        }
    }
}
