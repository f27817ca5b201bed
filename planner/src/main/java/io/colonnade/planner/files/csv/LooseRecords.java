package io.colonnade.planner.files.csv;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * Records as people save them: rows without a value are passed over, as are empty fields past the last column, and
 * spaces around a bare field do not count.
 */
abstract class LooseRecords extends Records {
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand |sub-?)?totals?:?");
    private static final int LONGEST_TOTAL = "grand totals:".length();

    final Layout layout;
    final ReadOptions options;
    /** Whether the current record's first value is a word like "Total". Known unless the option totals keeps such rows. */
    boolean isTotal;

    /** The columns whose values the subclass is to be given; it may be given others. */
    final boolean[] wanted;

    private final int width;
    private final int required;
    private final byte[] nullText;
    private final boolean watchesTotals;
    private final boolean skipsTotals;
    // Empty fields at a record's start wait here until a value shows that it is a row.
    private final boolean[] waitingQuoted;
    private boolean started;

    LooseRecords(Layout layout, Chunks chunks, int width, ReadOptions options) {
        super(chunks, layout.headerRows());
        this.layout = layout;
        this.options = options;
        this.width = width;
        required = options.nullPadding ? 0 : layout.names().size() - layout.unnamedTail();
        nullText = layout.text().encode(options.nullText);
        watchesTotals = !options.totals.equals("keep");
        skipsTotals = options.totals.equals("skip");
        waitingQuoted = new boolean[width];
        wanted = new boolean[width];
    }

    /** Takes the current field, which is not empty. */
    abstract void value(byte[] text, int from, int to);

    /** @param quoted whether it is an empty text, as opposed to nothing */
    abstract void absent(int column, boolean quoted);

    @Override
    final boolean wantsField() {
        return field == 0 || !started || field >= width || wanted[field];
    }

    @Override
    final void read(byte[] text, int from, int to, boolean quoted) {
        int start = from;
        int end = to;
        while (start < end && isSpace(text[start])) {
            start++;
        }
        while (start < end && isSpace(text[end - 1])) {
            end--;
        }
        if (field == 0) {
            started = false;
            isTotal = false;
        }
        if (!started && !start(text, start, end, quoted)) {
            return;
        } else if (field >= width) {
            if (start < end) {
                throw new SqlError(
                                SqlState.BAD_COPY_FILE_FORMAT,
                                "the line has more fields than the table's " + width + " columns")
                        .withHint(
                                "The fields were taken to be separated by "
                                        + Dialect.describe(layout.dialect().delimiter())
                                        + ". In read_csv, delimiter names another, and skip passes over lines above the header.");
            }
        } else if (!quoted
                && end - start == nullText.length
                && Arrays.equals(text, start, end, nullText, 0, nullText.length)) {
            absent(field, false);
        } else if ((quoted || !options.trim) && keepsSpaces() && from < to) {
            value(text, from, to);
        } else if (start == end) {
            absent(field, quoted);
        } else {
            value(text, start, end);
        }
    }

    /** Whether the current field is text, whose spaces count where they are quoted. */
    abstract boolean keepsSpaces();

    /** Returns whether this field shows that the record is a row. */
    private boolean start(byte[] text, int from, int to, boolean quoted) {
        if (headerRecords > 0 || isTotal) {
            return false;
        } else if (from == to && !(quoted && width == 1)) {
            waitingQuoted[Math.min(field, width - 1)] = quoted;
            return false;
        }
        isTotal = watchesTotals
                && to - from <= LONGEST_TOTAL
                && to - from > 4
                && "tTgGsS".indexOf(text[from]) >= 0
                && TOTAL.matcher(CsvText.raw(text, from, to)).matches();
        started = !(isTotal && skipsTotals);
        for (int column = 0; started && column < Math.min(field, width); column++) {
            absent(column, waitingQuoted[column]);
        }
        return started;
    }

    @Override
    boolean endRecord() {
        if (headerRecords > 0) {
            headerRecords--;
        } else if (started && field < required) {
            throw new SqlError(
                            SqlState.BAD_COPY_FILE_FORMAT,
                            "missing data for column \"" + layout.names().get(field) + "\"")
                    .withHint("The line has " + field + " of " + required
                            + " fields. In read_csv, null_padding => true fills short lines with NULL.");
        }
        for (int column = field; started && column < width; column++) {
            absent(column, false);
        }
        return started;
    }

    @Override
    final String place(long line) {
        return layout.place(line, field);
    }

    static boolean isSpace(byte next) {
        return next == ' ' || next == '\t';
    }
}
