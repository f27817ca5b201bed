package io.colonnade.planner.files.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.RecordType;
import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.ByteSink;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;

/**
 * Has FastCSV parse those of a chunk's records that have a quote, from a copy in which each byte is one character. Their
 * fields, which are no longer without their quotes than with them, are written back in the records' own place.
 */
final class QuotedRecords extends CsvCallbackHandler<Boolean> {
    private final Cells cells;
    private final Dialect dialect;
    private final RecordEnds ends;
    private final ByteSink gathered = new ByteSink();
    /** Each record's start and end in the chunk. */
    private int[] spans = new int[2];

    private int count;
    private int taken;
    private Iterator<Boolean> parsed = Collections.emptyIterator();

    QuotedRecords(Cells cells, Dialect dialect) {
        this.cells = cells;
        this.dialect = dialect;
        ends = new RecordEnds(dialect);
    }

    void gather(byte[] text, int length) {
        gathered.clear();
        count = 0;
        taken = 0;
        for (int end = 0, quote = ends.nextQuote(text, 0, length);
                quote < length;
                quote = ends.nextQuote(text, end, length)) {
            int start = RecordEnds.lineStart(text, end, quote);
            end = ends.endOfRecord(text, quote, length);
            gathered.put(text, start, end);
            spans = count == spans.length ? Arrays.copyOf(spans, 2 * count) : spans;
            spans[count++] = start;
            spans[count++] = end;
        }
        if (count > 0) {
            InputStream in = new ByteArrayInputStream(gathered.array(), 0, gathered.size());
            parsed = dialect.parser()
                    .build(this, new InputStreamReader(in, StandardCharsets.ISO_8859_1))
                    .iterator();
        }
    }

    int nextStart(int afterLast) {
        return taken < count ? spans[taken] : afterLast;
    }

    /** Adds the next record's fields to the cells, and returns where it ends. */
    int readNext() {
        if (spans[taken + 1] - spans[taken] >= Dialect.LONGEST_RECORD) {
            throw Dialect.recordTooLong();
        }
        try {
            parsed.next();
        } catch (CsvParseException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof SqlError own
                    ? own
                    : new SqlError(SqlState.BAD_COPY_FILE_FORMAT, "malformed CSV: text follows a closing quote", e)
                            .withHint(
                                    "A quote inside a quoted field must be doubled. The option quote names another character for it.");
        }
        taken += 2;
        return spans[taken - 1];
    }

    @Override
    protected void addField(char[] field, int from, int length, boolean quoted) {
        byte[] text = cells.text;
        int start = cells.nextFrom();
        boolean hasQuote = false;
        for (int i = 0; i < length; i++) {
            text[start + i] = (byte) field[from + i];
            hasQuote |= field[from + i] == dialect.quote();
        }
        boolean quotedWithin = hasQuote && !quoted && dialect.quoting() == Dialect.Quoting.ANYWHERE;
        cells.endField(
                quotedWithin ? removeQuotes(text, start, start + length) : start + length, quoted || quotedWithin);
    }

    /** Returns the field's new end. */
    private int removeQuotes(byte[] text, int from, int to) {
        int end = from;
        boolean inside = false;
        for (int at = from; at < to; at++) {
            if (text[at] != dialect.quote()) {
                text[end++] = text[at];
            } else if (inside && at + 1 < to && text[at + 1] == dialect.quote()) {
                text[end++] = text[at++];
            } else {
                inside = !inside;
            }
        }
        if (inside) {
            throw new SqlError(SqlState.BAD_COPY_FILE_FORMAT, "unterminated CSV quoted field")
                    .withHint("A field that holds a quote, a delimiter or a line break must start with a quote.");
        }
        return end;
    }

    // The library counts fields only to compare records' widths, which is left to our callers.
    @Override
    protected int getFieldCount() {
        return 1;
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected Boolean buildRecord() {
        return true;
    }

    @Override
    protected void beginRecord(long startingLine) {}

    @Override
    protected void setEmpty() {
        throw new IllegalStateException("a record with a quote is not empty");
    }

    @Override
    protected void setComment(char[] text, int from, int length) {
        throw new IllegalStateException("comments are switched off");
    }
}
