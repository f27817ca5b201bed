package io.colonnade.tests.sql;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.colonnade.tests.referee.Answer;
import io.colonnade.tests.referee.Configuration;
import io.colonnade.tests.referee.Postgres;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** A parameter takes its type from where it stands, as PostgreSQL decides it. */
class ParameterTypesTest {
    private static final String STATEMENTS = """
            SELECT ?
            SELECT ? IS NULL
            SELECT ? = ?, ? || ?, coalesce(?, ?), CASE WHEN ? THEN ? END
            SELECT ? + ?
            SELECT ? + 1, ? * 1.5, 2.5::float8 - ?, ?::numeric(5,2), CAST(? AS varchar(3)), ?::int[]
            SELECT 1 FROM t WHERE i = ? AND ? < b AND n = ? AND s = ? AND v = ? AND c = ? AND d = ? AND u = ? AND ? AND r = ?
            SELECT 1 FROM t WHERE i IN (?, ?) AND n IN (?, 1) AND v IN (?, ?) AND ? IN (i, i) AND ? IN (1, 2)
            SELECT 1 FROM t WHERE i = ANY (?) AND v = ANY (?) AND n <> ALL (?) AND ? = ANY (a)
            SELECT 1 FROM t WHERE d BETWEEN ? AND ? AND (i, s) > (?, ?) AND (i, v) IN ((?, ?))
            SELECT 1 FROM t WHERE v LIKE ? ESCAPE ? AND lower(s) = lower(?) AND s ~ ? AND ? IN (SELECT d FROM t)
            SELECT coalesce(?, i), coalesce(v, ?), nullif(n, ?), greatest(?, d), CASE i WHEN ? THEN n ELSE ? END FROM t
            SELECT ts + ?, ts - ?, d - ?, date_trunc(?, ts), substring(s FROM ? FOR ?), round(n, ?), a[?], ARRAY[?, i] FROM t
            SELECT j -> ?, j @> ?, j ?? ?, a || ?, string_agg(s, ?) OVER () FROM t
            SELECT lag(i, ?, ?) OVER (ORDER BY i), ntile(?) OVER (), sum(i) OVER (ORDER BY i ROWS ? PRECEDING) FROM t
            SELECT count(*) OVER (ORDER BY ts RANGE ? PRECEDING) FROM t
            SELECT i FROM t ORDER BY i LIMIT ? OFFSET ?
            SELECT i FROM t OFFSET ? ROWS FETCH FIRST ? ROWS ONLY
            SELECT i FROM t UNION SELECT ?
            SELECT * FROM (VALUES (?, 1), (2, ?), (?, ?)) x
            SELECT * FROM (SELECT ? AS p) x WHERE p = 1
            SELECT * FROM generate_series(1, ?)
            SELECT i + ? FROM t GROUP BY i + ?
            INSERT INTO t (i, n, v, c, d, u, a, j) VALUES (?, ?, ?, ?, ?, ?, ?, ?), (?, ?, ?, ?, ?, ?, ?, ?)
            INSERT INTO t (i, v, d) SELECT ?, ?, ? WHERE NOT EXISTS (SELECT FROM t WHERE i = ?)
            UPDATE t SET n = n + ?, v = ?, (i, d) = (?, ?) WHERE b = ? RETURNING ?
            """;

    private static String describe(Connection database, String sql) {
        try (PreparedStatement statement = database.prepareStatement(sql)) {
            ParameterMetaData parameters = statement.getParameterMetaData();
            StringJoiner types = new StringJoiner(", ", sql + ": ", "");
            for (int i = 1; i <= parameters.getParameterCount(); i++) {
                types.add(parameters.getParameterTypeName(i));
            }
            return types.toString();
        } catch (SQLException e) {
            return sql + ": error " + e.getSQLState();
        }
    }

    @Test
    void parametersHavePostgresTypes() throws SQLException {
        Postgres.assumeAvailable();
        try (Connection postgres = Postgres.newDatabase();
                Connection colonnade = Configuration.DEFAULTS.newDatabase()) {
            for (Connection database : List.of(postgres, colonnade)) {
                Answer.of(database, """
                        CREATE TABLE t (i integer, b bigint, n numeric(9,2), r real, s text, v varchar(9), c char(2),
                            d date, ts timestamp, u uuid, a integer[], j jsonb)""").orThrow();
            }
            assertAll(STATEMENTS
                    .lines()
                    .map(sql -> () -> assertEquals(describe(postgres, sql), describe(colonnade, sql))));
        }
    }
}
