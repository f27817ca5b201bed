package io.colonnade.tests.jdbc;

import static org.junit.jupiter.api.Assertions.assertThrows;

import io.colonnade.tests.referee.Answer;
import java.sql.BatchUpdateException;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Statements, results and transactions behave as with PostgreSQL's driver. */
class BehaviourTest {
    private Twins twins;

    @BeforeEach
    void connect() throws SQLException {
        twins = new Twins(
                "CREATE TABLE t (id serial PRIMARY KEY, name text UNIQUE); INSERT INTO t (name) VALUES ('a'), ('b')");
    }

    @AfterEach
    void compare() throws SQLException {
        if (twins != null) {
            twins.close();
        }
    }

    private static Object query(Connection connection, String sql) throws SQLException {
        return Twins.rows(connection.createStatement().executeQuery(sql));
    }

    @Test
    void misuseHasTheSameState() {
        twins.compare("query without rows", c -> query(c, "DELETE FROM t WHERE false"));
        twins.compare("update with rows", c -> c.createStatement().executeUpdate("SELECT 1"));
        twins.compare("two results", c -> query(c, "SELECT 1; SELECT 2"));
        twins.compare("empty text", c -> c.createStatement().executeUpdate(" -- nothing"));
        twins.compare("unset parameter", c -> c.prepareStatement("SELECT ?").execute());
        twins.compare(
                "text on a prepared statement",
                c -> c.prepareStatement("SELECT 1").execute("SELECT 2"));
        twins.compare("fault at prepare", c -> c.prepareStatement("SELEC ?").isClosed());
        twins.compare("fault at execute", c -> c.prepareStatement("SELEC 1").execute());
        twins.compare(
                "before the first row",
                c -> c.createStatement().executeQuery("SELECT 1").getInt(1));
        twins.compare(
                "no such label",
                c -> c.createStatement().executeQuery("SELECT 1").findColumn("x"));
        twins.compare(
                "backwards", c -> c.createStatement().executeQuery("SELECT 1").previous());
        twins.compare("savepoint in autocommit", Connection::setSavepoint);
        twins.compare("closed by the next execution", c -> {
            Statement statement = c.createStatement();
            ResultSet first = statement.executeQuery("SELECT 1");
            statement.execute("SELECT 2");
            return first.next();
        });
        twins.compare("closed connection", c -> {
            c.close();
            return c.createStatement();
        });
    }

    @Test
    void scriptsGiveEachResult() {
        twins.compare("script", c -> {
            Statement statement = c.createStatement();
            List<Object> seen = new ArrayList<>();
            for (boolean rows = statement.execute(
                            "SELECT 1; UPDATE t SET name = name; CREATE TABLE u (); DELETE FROM t WHERE id = 1 RETURNING name");
                    rows || statement.getUpdateCount() >= 0;
                    rows = statement.getMoreResults()) {
                seen.add(rows ? Twins.rows(statement.getResultSet()) : statement.getUpdateCount());
            }
            return seen;
        });
        twins.compare("notice", c -> {
            Statement statement = c.createStatement();
            statement.execute("DROP TABLE IF EXISTS missing");
            return statement.getWarnings().getMessage();
        });
    }

    @Test
    void generatedKeys() {
        twins.compare("all columns", c -> {
            Statement statement = c.createStatement();
            return List.of(
                    statement.executeUpdate(
                            "INSERT INTO t (name) VALUES ('c'), ('d')", Statement.RETURN_GENERATED_KEYS),
                    Twins.rows(statement.getGeneratedKeys()));
        });
        twins.compare("batch", c -> {
            PreparedStatement statement =
                    batch(c.prepareStatement("INSERT INTO t (name) VALUES (?)", new String[] {"id"}), "e", "f", null);
            return List.of(Arrays.toString(statement.executeBatch()), Twins.rows(statement.getGeneratedKeys()));
        });
        twins.compare(
                "of a query",
                c -> Twins.rows(c.prepareStatement("SELECT 1", Statement.RETURN_GENERATED_KEYS)
                        .executeQuery()));
        twins.compare(
                "not asked for", c -> c.createStatement().getGeneratedKeys().next());
    }

    private static PreparedStatement batch(PreparedStatement statement, String... names) throws SQLException {
        for (String name : names) {
            statement.setString(1, name);
            statement.addBatch();
        }
        return statement;
    }

    @Test
    void aFailedBatchChangesNothing() {
        twins.compare("counts", c -> {
            BatchUpdateException failure = assertThrows(
                    BatchUpdateException.class,
                    batch(c.prepareStatement("INSERT INTO t (name) VALUES (?)"), "x", "a", "y")::executeBatch);
            return List.of(
                    Arrays.toString(failure.getUpdateCounts()),
                    failure.getSQLState(),
                    failure.getNextException().getMessage(),
                    query(c, "SELECT count(*) FROM t"));
        });
    }

    @Test
    void savepoints() {
        twins.compare("recovery", c -> {
            c.setAutoCommit(false);
            c.createStatement().execute("DELETE FROM t WHERE id = 1");
            Savepoint point = c.setSavepoint("it's \"odd\"");
            List<String> failures = List.of(
                    Answer.of(c, "SELECT 1 / 0").state(),
                    Answer.of(c, "SELECT 1").state());
            c.rollback(point);
            c.releaseSavepoint(c.setSavepoint());
            c.commit();
            return List.of(failures, query(c, "SELECT * FROM t"));
        });
        twins.compare("read-only", c -> {
            c.rollback();
            c.setReadOnly(true);
            return c.createStatement().execute("DELETE FROM t");
        });
    }

    @Test
    void positions() {
        for (int count : new int[] {0, 1, 12_000}) {
            twins.compare("forward over " + count, c -> {
                ResultSet result =
                        c.createStatement().executeQuery("SELECT n FROM generate_series(1, " + count + ") n");
                List<Object> seen = new ArrayList<>(List.of(result.isBeforeFirst()));
                while (result.next()) {
                    if (result.isLast() || result.isFirst() || result.getRow() != result.getInt("N")) {
                        seen.add(result.getInt(1));
                    }
                }
                return List.of(seen, result.isAfterLast(), result.getRow(), result.next());
            });
            twins.compare("scrolling over " + count, c -> {
                ResultSet r = c.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)
                        .executeQuery("SELECT generate_series(1, " + count + ")");
                return List.of(
                        r.last(),
                        r.getRow(),
                        r.previous(),
                        r.getRow(),
                        r.absolute(-3),
                        r.getRow(),
                        r.absolute(20_000),
                        r.isAfterLast(),
                        r.previous(),
                        r.relative(-20_000),
                        r.isBeforeFirst(),
                        r.next(),
                        r.getRow());
            });
        }
        twins.compare("max rows", c -> {
            Statement statement = c.createStatement();
            statement.setMaxRows(1);
            return Twins.rows(statement.executeQuery("SELECT name FROM t ORDER BY 1"));
        });
    }

    @Test
    void escapesAndCalls() {
        twins.compare(
                "escapes",
                c -> query(
                        c,
                        "SELECT {fn ucase('a')}, {d '2024-01-02'} + 1, {ts '2024-01-02 03:04:05'}, 'a%' LIKE 'a#%' {escape '#'}"));
        twins.compare(
                "question marks",
                c -> query(
                        c,
                        "SELECT '{\"?\": 1}'::jsonb ? '?', '[\"a\"]'::jsonb ?| ARRAY['a'], '{}'::jsonb ?? 'a' -- ?"));
        twins.compare("function", c -> {
            CallableStatement call = c.prepareCall("{? = call upper(?)}");
            call.registerOutParameter(1, java.sql.Types.VARCHAR);
            call.setString(2, "abc");
            return List.of(call.execute(), call.getString(1));
        });
        twins.compare(
                "query",
                c -> Twins.rows(c.prepareCall("select current_schema()").executeQuery()));
    }

    @Test
    void descriptionsBeforeExecution() {
        twins.compare("describe", c -> {
            PreparedStatement statement =
                    c.prepareStatement("SELECT id AS key, upper(name) FROM t WHERE id = ? AND name LIKE ?");
            ResultSetMetaData columns = statement.getMetaData();
            return List.of(
                    statement.getParameterMetaData().getParameterTypeName(1),
                    statement.getParameterMetaData().getParameterType(2),
                    columns.getColumnName(1),
                    columns.getTableName(1),
                    columns.getTableName(2),
                    columns.isAutoIncrement(1),
                    columns.isNullable(1));
        });
    }

    @Test
    void timeoutAndCancel() {
        twins.compare("timeout", c -> {
            Statement statement = c.createStatement();
            statement.setQueryTimeout(1);
            return statement.execute("SELECT pg_sleep(30)");
        });
        twins.compare("cancel while idle", c -> {
            Statement statement = c.createStatement();
            statement.execute("SELECT 1");
            statement.cancel();
            return statement.execute("SELECT pg_sleep(0.01)");
        });
    }
}
