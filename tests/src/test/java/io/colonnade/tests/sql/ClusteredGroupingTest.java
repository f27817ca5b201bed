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
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ClusteredGroupingTest {
    private static final int ROWS = 2_000_000;

    /** Keys rise with a little disorder, and one of them fills more than a segment. */
    private static long keyOf(long n) {
        return n >= 190_000 && n <= 270_000 ? 19_000 : (n + n % 7 * 30) / 10;
    }

    @Test
    void groupsThatCrossSegmentsComeOutOnceAndWhole() throws SQLException {
        Map<Long, LongSummaryStatistics> expected = new TreeMap<>();
        for (long n = 1; n <= ROWS; n++) {
            if (n % 5 != 0) {
                expected.computeIfAbsent(keyOf(n), key -> new LongSummaryStatistics())
                        .accept(n % 400_000 == 1 ? -n : n);
            }
        }
        try (Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:;threads=2");
                Statement statement = connection.createStatement()) {
            statement.execute("""
                CREATE TABLE line AS SELECT n, CASE WHEN n BETWEEN 190000 AND 270000 THEN 19000 ELSE (n + n %% 7 * 30) / 10 END AS k
                FROM generate_series(1, %d) n;
                UPDATE line SET n = -n WHERE n %% 400000 = 1""".formatted(ROWS));
            String sql = "SELECT k, count(*), sum(n), min(n) FROM line WHERE n % 5 <> 0 GROUP BY k ORDER BY k";
            assertTrue(rows(statement, "EXPLAIN ANALYZE " + sql).toString().contains(" segments]"));
            List<String> wanted = new ArrayList<>();
            expected.forEach((key, n) -> wanted.add(key + " " + n.getCount() + " " + n.getSum() + " " + n.getMin()));
            assertEquals(wanted, rows(statement, sql));
        }
    }

    private static List<String> rows(Statement statement, String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (ResultSet result = statement.executeQuery(sql)) {
            int columns = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<String> values = new ArrayList<>();
                for (int column = 1; column <= columns; column++) {
                    values.add(result.getString(column));
                }
                rows.add(String.join(" ", values));
            }
        }
        return rows;
    }
}
