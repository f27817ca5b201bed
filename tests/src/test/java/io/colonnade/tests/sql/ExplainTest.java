package io.colonnade.tests.sql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ExplainTest {
    private static Connection connection;

    @BeforeAll
    static void load() throws SQLException {
        connection = DriverManager.getConnection("jdbc:colonnade:mem:");
        try (Statement statement = connection.createStatement()) {
            statement.execute("""
                    CREATE TABLE sale AS SELECT n AS id, n % 1000 AS shop, 'shop ' || n % 1000 AS name FROM generate_series(1, 50000) n;
                    CREATE TABLE shop AS SELECT n AS id, n % 10 AS region, 'shop ' || n AS name FROM generate_series(0, 999) n""");
        }
    }

    @AfterAll
    static void close() throws SQLException {
        connection.close();
    }

    private static String line(String sql, String start) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet plan = statement.executeQuery(sql)) {
            while (plan.next()) {
                lines.add(plan.getString(1).strip());
            }
        }
        return lines.stream()
                .filter(line -> line.startsWith(start))
                .findFirst()
                .orElseThrow(() -> new AssertionError(lines));
    }

    private static void assertShows(String sql, String start, String... parts) throws SQLException {
        String line = line(sql, start);
        for (String part : parts) {
            assertTrue(line.contains(part), line);
        }
    }

    @Test
    void explainEstimatesWithoutRunning() throws SQLException {
        assertEquals(
                "Scan shop where region = 3  (estimated rows=100)",
                line("EXPLAIN SELECT 1 / (id - id) FROM shop WHERE region = 3", "Scan"));
    }

    @Test
    void aJoinNamesItsTableAndFiltersTheScanBeneathIt() throws SQLException {
        String sql = "EXPLAIN ANALYZE SELECT count(*) FROM sale JOIN shop ON shop.id = sale.shop WHERE region = 3";
        assertShows(
                sql,
                "Inner join",
                "bitmap with direct index, unique keys",
                "estimated rows=",
                "actual rows=5000",
                "time=");
        assertShows(sql, "Scan sale", "join filters on shop", "actual rows=5000");
    }

    @Test
    void theTableFollowsTheKeysThatArrive() throws SQLException {
        assertShows(
                "EXPLAIN ANALYZE SELECT count(*) FROM sale JOIN shop ON shop.id * 1000000007::bigint = sale.id",
                "Inner join",
                "hash table");
        assertShows(
                "EXPLAIN ANALYZE SELECT count(*) FROM sale JOIN shop ON region = sale.shop",
                "Inner join",
                "repeated keys");
        assertShows(
                "EXPLAIN ANALYZE SELECT count(*) FROM sale JOIN shop ON sale.id BETWEEN shop.id AND shop.id + 1",
                "Inner join",
                "sorted ranges");
    }

    @Test
    void alternativeKeysEachGetAHashJoin() throws SQLException {
        assertShows(
                "EXPLAIN ANALYZE SELECT count(*) FROM sale JOIN shop ON shop.id = sale.shop OR shop.id = sale.id",
                "Union all",
                "actual rows=50000");
    }

    @Test
    void aLargeWithIsScannedByEachReader() throws SQLException {
        assertShows(
                "EXPLAIN ANALYZE WITH s AS (SELECT * FROM sale) SELECT count(*) FROM s a JOIN s b ON b.id = a.shop WHERE a.id < 9",
                "Scan sale where",
                "actual rows=8");
    }

    @Test
    void aCrossTableGroupsByItsTestedColumnFirst() throws SQLException {
        assertShows("""
        EXPLAIN ANALYZE SELECT count(*) FILTER (WHERE region = 1), count(*) FILTER (WHERE region = 2), count(*) FILTER (WHERE region = 3)
        FROM sale, shop WHERE shop.id < 2""", "Aggregate count() by region", "actual rows=2");
    }

    @Test
    void aViewThatIsReadTwiceIsGroupedOnce() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE VIEW takings AS SELECT shop, sum(id) AS total FROM sale GROUP BY shop");
        }
        assertShows(
                "EXPLAIN SELECT shop FROM takings WHERE total = (SELECT max(total) FROM takings)",
                "With repeated grouping");
    }

    @Test
    void subqueriesBecomeJoins() throws SQLException {
        assertShows(
                "EXPLAIN SELECT count(*) FROM sale WHERE shop NOT IN (SELECT nullif(id, 7) FROM shop)", "Mark join");
        assertShows("EXPLAIN SELECT count(*) FROM sale WHERE shop NOT IN (SELECT id FROM shop)", "Anti join");
        assertShows(
                "EXPLAIN SELECT count(*) FROM shop s WHERE EXISTS (SELECT 1 FROM sale WHERE shop = s.id)",
                "Right semi join");
    }

    @Test
    void totalsOverPartitionsAreJoinedAndQuotientsSummedInParts() throws SQLException {
        assertShows("EXPLAIN SELECT id, sum(id) OVER (PARTITION BY shop) FROM sale", "Aggregate", "sum(", "by shop");
        assertShows("EXPLAIN SELECT id, sum(id) OVER (PARTITION BY shop ORDER BY id) FROM sale", "Window", "by shop");
        assertShows("EXPLAIN SELECT sum(id / 3.0) FROM sale", "Aggregate", "sum(expr, expr)");
    }

    @Test
    void manyScatteredGroupsArePartitioned() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(
                    "CREATE TABLE visit AS SELECT n * 7919 % 100003 * 1000003 AS token, n FROM generate_series(1::bigint, 100000) n");
        }
        assertShows(
                "EXPLAIN ANALYZE SELECT sum(n) FROM visit GROUP BY token",
                "Aggregate",
                "partitions",
                "actual rows=100000");
    }
}
