package io.colonnade.tests.sql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.tests.referee.Answer;
import io.colonnade.tests.referee.Configuration;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ErrorsTest {
    private static Answer answer(String sql) throws SQLException {
        try (Connection database = Configuration.DEFAULTS.newDatabase()) {
            Answer.of(database, "CREATE TABLE orders (id integer, total integer); INSERT INTO orders VALUES (1, 3)")
                    .orThrow();
            return Answer.of(database, sql);
        }
    }

    private static void assertMentions(Answer answer, String... parts) {
        for (String part : parts) {
            assertTrue(String.valueOf(answer.message()).contains(part), answer::toString);
        }
    }

    @Test
    void aMisspeltNameGetsItsPlaceAndAHint() throws SQLException {
        assertMentions(answer("SELECT 'some text',\n  totl FROM orders"), "line 2, column 3", "\"orders.total\"");
        assertMentions(answer("SELECT * FROM ordrs"), "line 1, column 15", "the table \"orders\"");
        assertMentions(answer("SELECT orders.id FROM orders o"), "line 1, column 8", "alias \"o\"");
        assertMentions(answer("SELECT id, total FROM orders GROUP BY id"), "line 1, column 12", "orders.total");
    }

    @Test
    void whatMeetsANullConstantIsNeverComputed() throws SQLException {
        Answer answer = answer(
                "SELECT id, NULL + total * 2147483647 FROM orders WHERE NOT NULL > total * 2147483647 OR id = 1");
        assertEquals(List.of("1\tNULL"), answer.orThrow().rows());
    }

    @Test
    void anAggregateInAnArmThatIsNeverTakenIsNeverComputed() throws SQLException {
        String sql = "SELECT coalesce(-2, count(id / 0)), CASE 1 WHEN 2 THEN sum(id / 0) ELSE 3 END FROM orders";
        assertEquals(List.of("-2\t3"), answer(sql).orThrow().rows());
    }

    @Test
    void nestingThatWouldDoubleAnExpressionAtEachLevelIsRefused() throws SQLException {
        for (String level :
                List.of("(%s BETWEEN false AND true)", "CASE %s WHEN true THEN true WHEN false THEN false END")) {
            String nested = "true";
            for (int depth = 0; depth < 40; depth++) {
                nested = level.formatted(nested);
            }
            assertEquals("54001", answer("SELECT " + nested).state());
        }
    }

    @Test
    void anExpressionTooDeepForTheStackIsAnOrdinaryError() throws SQLException {
        assertEquals(
                "54001",
                answer("SELECT id" + " + id".repeat(200_000) + " FROM orders").state());
    }

    @Test
    void aViewKeepsTheColumnsThatItsAliasesCount() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:")) {
            Answer.of(connection, "CREATE TABLE s (a int, b int, c int); CREATE VIEW v AS SELECT y FROM s AS x (w, y)")
                    .orThrow();
            assertEquals("2BP01", Answer.of(connection, "ALTER TABLE s DROP a").state());
            Answer.of(connection, "ALTER TABLE s DROP c").orThrow();
        }
    }
}
