package io.colonnade.planner.files.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.RecordType;
import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.storage.vector.ByteSink;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;

/**
 * Those of a chunk's records that have a quote. FastCSV parses them, from a copy in which each byte is one character,
 * except under PostgreSQL's rule for quotes, which it lacks. Their fields, which are no longer without their quotes than
 * with them, are written back in the records' own place.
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
            if (dialect.quoting() != Dialect.Quoting.ANYWHERE) {
                // The library overlooks a line feed that follows a quoted carriage return, so each copy ends in the
                // latter.
                gathered.put(text, start, withoutLineEnd(text, end)).put('\r', 1);
            }
            spans = count == spans.length ? Arrays.copyOf(spans, 2 * count) : spans;
            spans[count++] = start;
            spans[count++] = end;
        }
        if (gathered.size() > 0) {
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
        int start = spans[taken++];
        int end = spans[taken++];
        if (end - start >= Dialect.LONGEST_RECORD) {
            throw Dialect.recordTooLong();
        } else if (dialect.quoting() == Dialect.Quoting.ANYWHERE) {
            readAsPostgres(cells.text, start, withoutLineEnd(cells.text, end));
        } else {
            parseNext();
        }
        return end;
    }

    private void parseNext() {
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
    }

    @Override
    protected void addField(char[] field, int from, int length, boolean quoted) {
        byte[] text = cells.text;
        int start = cells.nextFrom();
        for (int i = 0; i < length; i++) {
            text[start + i] = (byte) field[from + i];
        }
        cells.endField(start + length, quoted);
    }

    private void readAsPostgres(byte[] text, int from, int to) {
        char quote = dialect.quote();
        int written = from;
        boolean inside = false;
        boolean quoted = false;
        for (int at = from; at < to; at++) {
            if (text[at] == quote && !(inside && at + 1 < to && text[at + 1] == quote)) {
                inside = !inside;
                quoted = true;
            } else if (!inside && text[at] == dialect.delimiter()) {
                cells.endField(written++, quoted);
                quoted = false;
            } else {
                at += text[at] == quote ? 1 : 0;
                text[written++] = text[at];
            }
        }
        cells.endField(written, quoted);
    }

    /** The record has a quote, and none that is open, so whatever line ends it ends in are its own. */
    private static int withoutLineEnd(byte[] text, int end) {
        int at = end;
        while (text[at - 1] == '\n' || text[at - 1] == '\r') {
            at--;
        }
        return at;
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
