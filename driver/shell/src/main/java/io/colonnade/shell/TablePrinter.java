package io.colonnade.shell;

import java.io.PrintStream;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Prints a result with aligned columns. The first rows set the widths, so that a long result can stream. */
final class TablePrinter {
    private static final int MEASURED_ROWS = 10_000;

    private final ResultSet result;
    private final PrintStream out;
    private final String[] labels;
    private final boolean[] numbers;
    private final int[] widths;

    TablePrinter(ResultSet result, PrintStream out) throws SQLException {
        this.result = result;
        this.out = out;
        ResultSetMetaData columns = result.getMetaData();
        labels = new String[columns.getColumnCount()];
        numbers = new boolean[labels.length];
        widths = new int[labels.length];
        for (int i = 0; i < labels.length; i++) {
            labels[i] = visible(columns.getColumnLabel(i + 1));
            numbers[i] = columns.isSigned(i + 1);
            widths[i] = width(labels[i]);
        }
    }

    void print() throws SQLException {
        List<String[]> rows = readRows();
        for (String[] row : rows) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], width(row[i]));
            }
        }
        out.println(line(labels));
        out.println(
                Arrays.stream(widths).mapToObj(width -> "-".repeat(width + 2)).collect(Collectors.joining("+")));
        long count = 0;
        for (; !rows.isEmpty() && !out.checkError(); rows = readRows()) {
            out.println(rows.stream().map(this::line).collect(Collectors.joining(System.lineSeparator())));
            count += rows.size();
        }
        out.println("(" + count + (count == 1 ? " row)" : " rows)"));
        out.println();
    }

    private List<String[]> readRows() throws SQLException {
        List<String[]> rows = new ArrayList<>();
        while (rows.size() < MEASURED_ROWS && result.next()) {
            String[] row = new String[labels.length];
            for (int i = 0; i < row.length; i++) {
                row[i] = visible(Objects.requireNonNullElse(result.getString(i + 1), "NULL"));
            }
            rows.add(row);
        }
        return rows;
    }

    private String line(String[] cells) {
        StringJoiner line = new StringJoiner(" | ", " ", "");
        for (int i = 0; i < cells.length; i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - width(cells[i])));
            line.add(numbers[i] ? padding + cells[i] : cells[i] + padding);
        }
        return line.toString().stripTrailing();
    }
    /** Spells out control characters, which would break the table or steer the terminal. */
    private static String visible(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (Character.isISOControl(next)) {
                shown.append(
                        next == '\n'
                                ? "\\n"
                                : next == '\t' ? "\\t" : "\\x" + HexFormat.of().toHexDigits((byte) next));
            } else {
                shown.append(next);
            }
        }
        return shown.toString();
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length());
    }
}
