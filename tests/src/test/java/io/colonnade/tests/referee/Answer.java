package io.colonnade.tests.referee;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * What a database makes of one statement: an error, or rows as tab-separated lines.
 *
 * @param state the SQLState of an error, or null
 * @param heading each column's name and type; null if the statement gives no rows
 */
public record Answer(String state, String message, String heading, List<String> rows) {
    private static final int PLACES = 6;

    /** Numbers are rounded to six places, without trailing zeros. */
    public static Answer of(Connection connection, String sql) {
        return of(connection, sql, false);
    }

    /** @param exact whether numbers keep the database's own text, with its scale */
    public static Answer of(Connection connection, String sql, boolean exact) {
        try (Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return new Answer(null, null, null, List.of());
            }
            try (ResultSet result = statement.getResultSet()) {
                return read(result, exact);
            }
        } catch (SQLException e) {
            return new Answer(String.valueOf(e.getSQLState()), e.getMessage(), null, List.of());
        }
    }

    public static Answer read(ResultSet result, boolean exact) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        StringJoiner heading = new StringJoiner("\t");
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            heading.add(columns.getColumnLabel(i) + ":" + columns.getColumnTypeName(i));
        }
        List<String> rows = new ArrayList<>();
        while (result.next()) {
            StringJoiner row = new StringJoiner("\t");
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                row.add(cell(result, i, exact));
            }
            rows.add(row.length() == 0 ? "(no columns)" : row.toString());
        }
        return new Answer(null, null, heading.toString(), rows);
    }

    private static String cell(ResultSet result, int column, boolean exact) throws SQLException {
        String text = result.getString(column);
        if (text == null || text.isEmpty()) {
            return text == null ? "NULL" : "(empty)";
        }
        return switch (JDBCType.valueOf(result.getMetaData().getColumnType(column))) {
            case BIT, BOOLEAN -> String.valueOf(result.getBoolean(column));
            case NUMERIC, DECIMAL, REAL, FLOAT, DOUBLE ->
                exact || !Character.isDigit(text.charAt(text.length() - 1))
                        ? text
                        : new BigDecimal(text)
                                .setScale(PLACES, RoundingMode.HALF_UP)
                                .stripTrailingZeros()
                                .toPlainString();
            default -> text.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t");
        };
    }

    public boolean failed() {
        return state != null;
    }

    public List<String> sortedRows() {
        return rows.stream().sorted().toList();
    }

    /** A summary with the first few rows that the other answer lacks. */
    public String apartFrom(Answer other) {
        Set<String> shared = new HashSet<>(other.rows);
        List<String> own =
                rows.stream().filter(row -> !shared.contains(row)).limit(5).toList();
        return failed() ? toString() : rows.size() + " rows of " + heading + ", alone in having " + own;
    }

    /** Fails loudly, for statements that only prepare a comparison. */
    public Answer orThrow() {
        if (failed()) {
            throw new IllegalStateException(toString());
        }
        return this;
    }

    @Override
    public String toString() {
        return failed() ? "error " + state + ": " + message : heading + "\n" + String.join("\n", rows);
    }
}
