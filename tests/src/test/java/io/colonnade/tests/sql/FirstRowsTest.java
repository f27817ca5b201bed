package io.colonnade.tests.sql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries of which only the first rows are wanted read little, and give the same rows as reading all would. */
class FirstRowsTest {
    private static final int ROWS = 400_000;
    private static Connection connection;

    @BeforeAll
    static void load() throws SQLException {
        connection = DriverManager.getConnection("jdbc:colonnade:mem:;threads=3");
        try (Statement statement = connection.createStatement()) {
            statement.execute("""
                    CREATE TABLE event AS
                    SELECT n AS id, n / 50000 AS day, CASE WHEN n %% 150000 > 2 THEN -n END AS gappy, n %% 2 AS flag,
                           abs(n - 250000) / 9 AS distance, 'user ' || n * 7 %% 90001 AS name
                    FROM generate_series(1, %d) n;
                    DELETE FROM event WHERE id > 330000 AND id < 399990;
                    INSERT INTO event VALUES (0, 3, 5, 1, 0, 'late')""".formatted(ROWS));
        }
    }

    @AfterAll
    static void close() throws SQLException {
        connection.close();
    }

    private static List<String> firstColumn(String sql, int maxRows) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            statement.setMaxRows(maxRows);
            ResultSet rows = statement.executeQuery(sql);
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id DESC",
                "day",
                "day DESC",
                "day DESC, flag",
                "gappy",
                "gappy DESC",
                "gappy DESC NULLS LAST",
                "flag DESC",
                "distance",
                "distance DESC",
                "name"
            })
    void theFirstRowsStartTheWholeOrderTiesIncluded(String order) throws SQLException {
        String sql = "SELECT id FROM event ORDER BY " + order;
        List<String> all = firstColumn(sql, 0);
        assertEquals(all.subList(0, 3), firstColumn(sql + " LIMIT 3", 0));
        assertEquals(all.subList(0, 200), firstColumn(sql, 200));
        assertEquals(all.subList(20_000, 20_010), firstColumn(sql + " LIMIT 50 OFFSET 20000", 10));
    }

    @Test
    void pagesOfDistinctRowsFitTogether() throws SQLException {
        String sql = "SELECT DISTINCT name FROM event";
        List<String> all = firstColumn(sql + " LIMIT 1000000", 0);
        assertEquals(90_002, new HashSet<>(all).size());
        assertEquals(all.subList(0, 200), firstColumn(sql, 200));
        for (int offset : new int[] {200, 20_000, 89_000}) {
            assertEquals(all.subList(offset, offset + 200), firstColumn(sql + " LIMIT 200 OFFSET " + offset, 0));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM event ORDER BY id LIMIT 5",
                "SELECT * FROM (SELECT id AS n FROM event ORDER BY 1 DESC) t LIMIT 5",
                "SELECT DISTINCT name FROM event LIMIT 5"
            })
    void mostRowsAreNotRead(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET colonnade.threads = 1");
            List<String> plan = firstColumn("EXPLAIN ANALYZE " + sql, 0);
            statement.execute("RESET colonnade.threads");
            String scan = plan.stream()
                    .filter(line -> line.contains("Scan event"))
                    .findFirst()
                    .orElseThrow();
            assertTrue(Integer.parseInt(scan.replaceAll(".*actual rows=(\\d+).*", "$1")) < ROWS / 5, scan);
        }
    }
}
