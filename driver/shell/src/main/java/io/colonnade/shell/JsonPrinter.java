package io.colonnade.shell;

import io.colonnade.planner.types.Json;
import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;

/** An array with an object for each row. Numbers, booleans, arrays and JSON keep their nature, and the rest is text. */
final class JsonPrinter implements Printer {
    private enum Form {
        TEXT,
        NUMBER,
        BOOLEAN,
        JSON,
        ARRAY
    }

    private static final int ELEMENT_COLUMN = 2;

    private final ResultSet rows;
    private final PrintWriter out;
    private final String[] keys;
    private final Form[] forms;
    private final StringBuilder line = new StringBuilder();
    private String separator = "[";

    JsonPrinter(ResultSet rows, PrintWriter out) throws SQLException {
        this.rows = rows;
        this.out = out;
        keys = Printer.labelsOf(rows);
        forms = new Form[keys.length];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = (i == 0 ? "" : ", ") + Json.quote(keys[i]) + ": ";
            forms[i] = formOf(rows, i + 1);
        }
    }

    @Override
    public void printRow() throws SQLException {
        line.setLength(0);
        line.append(separator).append(System.lineSeparator()).append("  {");
        for (int i = 0; i < keys.length; i++) {
            line.append(keys[i]);
            appendValue(rows, i + 1, forms[i]);
        }
        out.append(line.append('}'));
        separator = ",";
    }

    @Override
    public void finish(long rowCount) {
        out.println(rowCount == 0 ? "[]" : System.lineSeparator() + "]");
    }

    private static Form formOf(ResultSet result, int column) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        return switch (columns.getColumnType(column)) {
            case Types.BOOLEAN -> Form.BOOLEAN;
            case Types.ARRAY -> Form.ARRAY;
            case Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.NUMERIC, Types.REAL, Types.DOUBLE -> Form.NUMBER;
            default -> List.of("json", "jsonb").contains(columns.getColumnTypeName(column)) ? Form.JSON : Form.TEXT;
        };
    }

    private void appendValue(ResultSet result, int column, Form form) throws SQLException {
        String text = result.getString(column);
        if (text == null) {
            line.append("null");
            return;
        }
        switch (form) {
            case TEXT -> line.append(Json.quote(text));
            // JSON has no NaN or Infinity.
            case NUMBER -> line.append(Character.isDigit(text.charAt(text.length() - 1)) ? text : Json.quote(text));
            case BOOLEAN -> line.append(result.getBoolean(column));
            case JSON -> line.append(text);
            case ARRAY -> appendElements(result.getArray(column).getResultSet());
        }
    }

    private void appendElements(ResultSet elements) throws SQLException {
        Form form = formOf(elements, ELEMENT_COLUMN);
        line.append('[');
        for (String before = ""; elements.next(); before = ", ") {
            line.append(before);
            appendValue(elements, ELEMENT_COLUMN, form);
        }
        line.append(']');
    }
}
