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

/** Those of a chunk's records that have a quote, gathered for FastCSV. It sees each byte as one character. */
final class QuotedRecords extends CsvCallbackHandler<Boolean> {
    private final Records owner;
    private final Dialect dialect;
    private final RecordEnds ends;
    private final ByteSink gathered = new ByteSink();
    /** Each record's start and end in the chunk. */
    private int[] spans = new int[2];

    private int count;
    private int taken;
    private Iterator<Boolean> parsed = Collections.emptyIterator();
    private byte[] bytes = new byte[Long.SIZE];

    QuotedRecords(Records owner, Dialect dialect) {
        this.owner = owner;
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

    boolean startsAt(int offset) {
        return taken < count && spans[taken] == offset;
    }

    /** Hands the owner the next record's fields, and returns where it ends. */
    int readNext() {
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
    protected void addField(char[] text, int from, int length, boolean quoted) {
        if (owner.wantsField()) {
            if (bytes.length < length + Long.BYTES) {
                bytes = new byte[2 * (length + Long.BYTES)];
            }
            for (int i = 0; i < length; i++) {
                bytes[i] = (byte) text[from + i];
            }
            owner.read(bytes, 0, length, quoted);
        }
        owner.field++;
    }

    @Override
    protected int getFieldCount() {
        return owner.field;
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
