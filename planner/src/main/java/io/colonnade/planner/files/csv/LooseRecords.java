package io.colonnade.planner.files.csv;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.util.regex.Pattern;

/** Records as people save them: rows without a value are passed over, as are empty fields past the last column. */
class LooseRecords extends Records {
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand |sub-?)?totals?:?");
    private static final int SHORTEST_TOTAL = "total".length();
    private static final int LONGEST_TOTAL = "grand totals:".length();

    final Layout layout;

    private final int columnCount;
    private final int required;
    private final boolean skipsTotals;

    LooseRecords(Layout layout, Chunks chunks, int columnCount, ReadOptions options) {
        super(chunks, layout.headerRows());
        this.layout = layout;
        this.columnCount = columnCount;
        required = options.nullPadding ? 0 : layout.names().size() - layout.unnamedTail();
        skipsTotals = options.totals.equals("skip");
    }

    static boolean isSpace(byte next) {
        return next == ' ' || next == '\t';
    }

    /** Where a field starts without the spaces around it. */
    static int trimmedFrom(Cells cells, int field) {
        int from = cells.from(field);
        while (from < cells.to(field) && isSpace(cells.text[from])) {
            from++;
        }
        return from;
    }

    static int trimmedTo(Cells cells, int field, int trimmedFrom) {
        int to = cells.to(field);
        while (to > trimmedFrom && isSpace(cells.text[to - 1])) {
            to--;
        }
        return to;
    }

    @Override
    boolean isRow(int first, int width) {
        // In a table of one column, an empty text in quotes is the only way to write that row.
        if ((firstFilled(first, first + width) == MISSING && !(columnCount == 1 && cells.isQuoted(first)))
                || (skipsTotals && isTotal(first, width))) {
            return false;
        } else if (width < required) {
            throw located(
                    new SqlError(
                                    SqlState.BAD_COPY_FILE_FORMAT,
                                    "missing data for column \""
                                            + layout.names().get(width) + "\"")
                            .withHint("The line has " + width + " of " + required
                                    + " fields. In read_csv, null_padding => true fills short lines with NULL."),
                    first,
                    width);
        } else if (firstFilled(first + columnCount, first + width) != MISSING) {
            throw located(
                    new SqlError(
                                    SqlState.BAD_COPY_FILE_FORMAT,
                                    "the line has more fields than the table's " + columnCount + " columns")
                            .withHint(
                                    "The fields were taken to be separated by "
                                            + Dialect.describe(layout.dialect().delimiter())
                                            + ". In read_csv, delimiter names another, and skip passes over lines above the header."),
                    first,
                    width);
        }
        return true;
    }

    /** Whether a record's first value is a word like "Total". */
    final boolean isTotal(int first, int width) {
        int field = firstFilled(first, first + width);
        if (field == MISSING) {
            return false;
        }
        int from = trimmedFrom(cells, field);
        int to = trimmedTo(cells, field, from);
        return to - from >= SHORTEST_TOTAL
                && to - from <= LONGEST_TOTAL
                && "tTgGsS".indexOf(cells.text[from]) >= 0
                && TOTAL.matcher(CsvText.raw(cells.text, from, to)).matches();
    }

    private int firstFilled(int from, int to) {
        for (int field = from; field < to; field++) {
            if (trimmedFrom(cells, field) < cells.to(field)) {
                return field;
            }
        }
        return MISSING;
    }

    @Override
    final String place(long line, int column) {
        return layout.place(line, column);
    }
}
