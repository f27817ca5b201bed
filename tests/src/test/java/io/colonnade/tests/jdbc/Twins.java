package io.colonnade.tests.jdbc;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.colonnade.tests.referee.Answer;
import io.colonnade.tests.referee.Postgres;
import java.io.InputStream;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;

/** Does the same on PostgreSQL's driver and on ours, and collects where they differ. */
final class Twins implements AutoCloseable {
    interface Action {
        Object on(Connection connection) throws Exception;
    }

    final Connection postgres;
    final Connection colonnade;
    private final List<String> differences = new ArrayList<>();

    Twins(String setup) throws SQLException {
        Postgres.assumeAvailable();
        postgres = Postgres.newDatabase();
        colonnade = DriverManager.getConnection("jdbc:colonnade:mem:");
        for (Connection connection : List.of(postgres, colonnade)) {
            Answer.of(connection, "SET TIME ZONE 'UTC'; " + setup).orThrow();
        }
    }

    void compare(String what, Action action) {
        compare(what, outcome(action, postgres), outcome(action, colonnade));
    }

    void compare(String what, String expected, String actual) {
        if (!expected.equals(actual)) {
            differences.add(what + "  GIVES " + actual + "  NOT " + expected);
        }
    }
    /** The result with its class, or the SQLState of the failure. */
    static String outcome(Action action, Connection connection) {
        try {
            return describe(action.on(connection));
        } catch (Exception e) {
            Throwable cause = e instanceof java.lang.reflect.InvocationTargetException ? e.getCause() : e;
            return "error " + (cause instanceof SQLException failure ? failure.getSQLState() : cause);
        }
    }

    @SuppressWarnings("JavaUtilDate")
    static String describe(Object value) throws Exception {
        if (value instanceof Array array) {
            return array.getBaseTypeName() + " " + array.getArray().getClass().getSimpleName()
                    + Arrays.deepToString((Object[]) array.getArray());
        }
        if (value instanceof InputStream stream) {
            return describe(stream.readAllBytes());
        }
        if (value instanceof java.io.Reader reader) {
            return new java.io.BufferedReader(reader).readLine() + " read";
        }
        if (value instanceof Calendar calendar) {
            return "Calendar " + calendar.getTimeInMillis();
        }
        if (value instanceof java.util.Date date) {
            return value.getClass().getSimpleName() + " " + date.getTime() + " " + date;
        }
        // Where PostgreSQL's driver has a class of its own, ours gives the text.
        if (value instanceof org.postgresql.util.PGobject) {
            return "String";
        }
        return value == null
                ? "null"
                : value.getClass().getSimpleName().replaceAll(".*List.*", "") + " "
                        + Arrays.deepToString(new Object[] {value});
    }

    static List<List<String>> rows(ResultSet result) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        while (result.next()) {
            List<String> row = new ArrayList<>();
            for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                row.add(result.getString(i));
            }
            rows.add(row);
        }
        return rows;
    }

    @Override
    public void close() throws SQLException {
        postgres.close();
        colonnade.close();
        assertEquals("", String.join("\n", differences));
    }
}
