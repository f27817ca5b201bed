package io.colonnade.planner.files.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.RecordType;
import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.StoredText;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's way through the records of some chunks. It hands each field to a subclass, and says where errors lie.
 * FastCSV parses the chunks that have quotes; the others need only be split.
 */
abstract class Records {
    final Chunks chunks;
    /** The number of the field that is being read. */
    int field;
    /** How many records of the header are still to come. */
    int headerRecords;
    /** Whether the whole chunk is known to be {@link StoredText#isPlain}. */
    boolean plain;

    private final Chunks.Chunk chunk = new Chunks.Chunk();
    private final int headerSize;
    private final Separators separators;
    /** Present while the chunk has quotes. */
    private @Nullable Iterator<Boolean> parsed;

    private int position;
    private long lineInChunk;

    Records(Chunks chunks, int headerSize) {
        this.chunks = chunks;
        this.headerSize = headerSize;
        separators = new Separators(chunks.dialect.delimiter());
    }

    abstract void read(byte[] text, int from, int to, boolean quoted);

    /** Takes a line without any character. */
    void readEmptyLine() {
        read(new byte[0], 0, 0, false);
    }

    /** Returns whether the record was a row. */
    abstract boolean endRecord();

    /** Names a line, and the column of the current field if there is one. */
    abstract String place(long line);

    public final void seek(int piece) {
        chunks.seek(piece, chunk);
        startChunk();
    }

    /** Reads up to {@code limit} rows of the piece, and returns how many; zero at its end. */
    final int readRows(int limit) {
        int count = readFromChunk(limit);
        while (count == 0 && chunks.advance(chunk)) {
            startChunk();
            count = readFromChunk(limit);
        }
        return count;
    }

    /** Where the current record starts; slow, see {@link CsvText#lineAt}. */
    final LongSupplier line() {
        CsvText text = chunks.text;
        long offset = chunk.offset;
        long further = lineInChunk - 1;
        return () -> text.lineAt(offset) + further;
    }

    final boolean mayHaveQuotes() {
        return parsed != null;
    }

    /** How far into the text the current chunk reaches. */
    final long chunkEnd() {
        return chunk.offset + chunk.length;
    }

    private void startChunk() {
        headerRecords = chunk.offset == chunks.start ? headerSize : 0;
        plain = StoredText.isPlain(chunk.bytes, 0, chunk.length);
        position = 0;
        lineInChunk = 0;
        separators.start(chunk.bytes, chunk.length);
        // Each byte is one character to the parser, so that nothing is decoded before it is wanted.
        parsed = !chunk.hasQuotes
                ? null
                : chunks.dialect
                        .parser()
                        .build(
                                new Handler(),
                                new InputStreamReader(
                                        new ByteArrayInputStream(chunk.bytes, 0, chunk.length),
                                        StandardCharsets.ISO_8859_1))
                        .iterator();
    }

    private int readFromChunk(int limit) {
        Iterator<Boolean> records = parsed;
        int count = 0;
        try {
            while (count < limit && (records == null ? position < chunk.length : records.hasNext())) {
                count += (records == null ? splitLine() : records.next()) ? 1 : 0;
            }
        } catch (CsvParseException e) {
            throw located(e.getCause() instanceof SqlError own ? own : malformed(e));
        } catch (SqlError e) {
            throw located(e);
        }
        return count;
    }

    private boolean splitLine() {
        byte[] text = chunk.bytes;
        int length = chunk.length;
        char delimiter = chunks.dialect.delimiter();
        lineInChunk++;
        field = 0;
        int from = position;
        int to;
        for (boolean more = true; more; from = to + 1, field++) {
            to = separators.next();
            more = to < length && text[to] == delimiter;
            if (!more && to == position) {
                readEmptyLine();
            } else {
                read(text, from, to, false);
            }
        }
        position = from < length && text[from - 1] == '\r' && text[from] == '\n' ? separators.next() + 1 : from;
        return endRecord();
    }

    private SqlError located(SqlError error) {
        String place = place(line().getAsLong());
        return error.withDetail(error.detail() == null ? place : error.detail() + " " + place);
    }

    private static SqlError malformed(CsvParseException failure) {
        if (failure.getCause() instanceof Error error) {
            throw error;
        }
        return new SqlError(SqlState.BAD_COPY_FILE_FORMAT, "malformed CSV: text follows a closing quote", failure)
                .withHint(
                        "A quote inside a quoted field must be doubled. The option quote names another character for it.");
    }

    private final class Handler extends CsvCallbackHandler<Boolean> {
        private byte[] bytes = new byte[Long.SIZE];

        @Override
        protected RecordType getRecordType() {
            return RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return field;
        }

        @Override
        protected void beginRecord(long startingLine) {
            lineInChunk = startingLine;
            field = 0;
        }

        @Override
        protected void addField(char[] text, int from, int length, boolean quoted) {
            if (bytes.length < length + Long.BYTES) {
                bytes = new byte[2 * (length + Long.BYTES)];
            }
            for (int i = 0; i < length; i++) {
                bytes[i] = (byte) text[from + i];
            }
            read(bytes, 0, length, quoted);
            field++;
        }

        @Override
        protected void setComment(char[] text, int from, int length) {
            throw new IllegalStateException("comments are switched off");
        }

        @Override
        protected void setEmpty() {
            readEmptyLine();
            field++;
        }

        @Override
        protected Boolean buildRecord() {
            return endRecord();
        }
    }
}
