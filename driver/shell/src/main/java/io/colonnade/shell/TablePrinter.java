package io.colonnade.shell;

import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jline.utils.WCWidth;

/** Aligned columns. The first rows set the widths, so that a long result can stream. */
final class TablePrinter implements Printer {
    private static final int MEASURED_ROWS = 10_000;
    /** A wider value sticks out of its column, so that it does not widen every row. */
    private static final int WIDEST_COLUMN = 200;

    private final ResultSet result;
    private final PrintWriter out;
    private final boolean[] numbers;
    private final int[] widths;
    private final StringBuilder line = new StringBuilder();
    // The labels and the first rows, until they are printed.
    private final List<String[]> measured = new ArrayList<>();

    TablePrinter(ResultSet result, PrintWriter out) throws SQLException {
        this.result = result;
        this.out = out;
        String[] labels = Printer.labelsOf(result);
        numbers = new boolean[labels.length];
        widths = new int[labels.length];
        for (int i = 0; i < labels.length; i++) {
            labels[i] = visible(labels[i]);
            numbers[i] = result.getMetaData().isSigned(i + 1);
        }
        measured.add(labels);
    }

    @Override
    public void printRow() throws SQLException {
        String[] row = new String[widths.length];
        for (int i = 0; i < row.length; i++) {
            row[i] = visible(Objects.requireNonNullElse(result.getString(i + 1), "NULL"));
        }
        if (measured.isEmpty()) {
            printLine(row);
        } else {
            measured.add(row);
            if (measured.size() > MEASURED_ROWS) {
                printMeasured();
            }
        }
    }

    @Override
    public void finish(long rowCount) {
        if (!measured.isEmpty()) {
            printMeasured();
        }
        out.println("(" + rows(rowCount) + ")");
        out.println();
    }

    static String rows(long count) {
        return count + (count == 1 ? " row" : " rows");
    }

    /** Spells out control characters, which would break the table or steer the terminal. */
    static String visible(String text) {
        int plain = 0;
        while (plain < text.length() && !Character.isISOControl(text.charAt(plain))) {
            plain++;
        }
        if (plain == text.length()) {
            return text;
        }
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

    static String visibleLines(String text) {
        return text.lines().map(TablePrinter::visible).collect(Collectors.joining(System.lineSeparator()));
    }

    /** The terminal's columns: two for most East Asian characters, and none for an accent. */
    static int width(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > '~') {
                return text.codePoints()
                        .map(point -> Math.max(0, WCWidth.wcwidth(point)))
                        .sum();
            }
        }
        return text.length();
    }

    private void printMeasured() {
        for (String[] row : measured) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], Math.min(WIDEST_COLUMN, width(row[i])));
            }
        }
        printLine(measured.get(0));
        out.println(
                Arrays.stream(widths).mapToObj(width -> "-".repeat(width + 2)).collect(Collectors.joining("+")));
        measured.subList(1, measured.size()).forEach(this::printLine);
        measured.clear();
    }

    private void printLine(String[] cells) {
        line.setLength(0);
        for (int i = 0; i < cells.length; i++) {
            int padding = widths[i] - width(cells[i]);
            line.append(i == 0 ? " " : " | ");
            pad(numbers[i] ? padding : 0);
            line.append(cells[i]);
            pad(numbers[i] ? 0 : padding);
        }
        out.println(line.toString().stripTrailing());
    }

    private void pad(int spaces) {
        for (int i = 0; i < spaces; i++) {
            line.append(' ');
        }
    }
}
