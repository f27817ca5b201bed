package io.colonnade.planner.files.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.RecordType;
import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Iterator;
import java.util.function.LongSupplier;

/** One thread's way through the records of some chunks. It hands each field to a subclass, and says where errors lie. */
abstract class Records extends CsvCallbackHandler<Boolean> {
    final Chunks chunks;
    /** The number of the field that is being read. */
    int field;
    /** How many records of the header are still to come. */
    int headerRecords;

    private final Chunks.Chunk chunk = new Chunks.Chunk();
    private final int headerSize;
    private Iterator<Boolean> records = Collections.emptyIterator();
    private long lineInChunk;

    Records(Chunks chunks, int headerSize) {
        this.chunks = chunks;
        this.headerSize = headerSize;
    }

    /** The field's characters are the file's bytes; see {@link CsvText}. */
    abstract void read(char[] text, int from, int to, boolean quoted);

    /** Returns whether the record was a row. */
    abstract boolean endRecord();

    /** Names a line, and the column of the current field if there is one. */
    abstract String place(long line);

    public final void seek(int piece) {
        chunks.seek(piece, chunk);
        parseChunk();
    }

    /** Reads up to {@code limit} rows of the piece, and returns how many; zero at its end. */
    final int readRows(int limit) {
        int count = 0;
        while (count == 0 || (count < limit && hasRecord())) {
            if (hasRecord()) {
                count += records.next() ? 1 : 0;
            } else if (chunks.advance(chunk)) {
                parseChunk();
            } else {
                break;
            }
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
        return chunk.hasQuotes;
    }

    /** How far into the text the current chunk reaches. */
    final long chunkEnd() {
        return chunk.offset + chunk.length;
    }

    private boolean hasRecord() {
        try {
            return records.hasNext();
        } catch (CsvParseException e) {
            SqlError error = e.getCause() instanceof SqlError own ? own : malformed(e);
            String place = place(line().getAsLong());
            throw error.withDetail(error.detail() == null ? place : error.detail() + " " + place);
        }
    }

    private static SqlError malformed(CsvParseException failure) {
        if (failure.getCause() instanceof Error error) {
            throw error;
        }
        return new SqlError(SqlState.BAD_COPY_FILE_FORMAT, "malformed CSV: text follows a closing quote", failure)
                .withHint(
                        "A quote inside a quoted field must be doubled. The option quote names another character for it.");
    }

    private void parseChunk() {
        headerRecords = chunk.offset == chunks.start ? headerSize : 0;
        InputStream bytes = new ByteArrayInputStream(chunk.bytes, 0, chunk.length);
        records = chunks.dialect
                .parser()
                .build(this, new InputStreamReader(bytes, StandardCharsets.ISO_8859_1))
                .iterator();
    }

    @Override
    protected final RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected final int getFieldCount() {
        return field;
    }

    @Override
    protected final void beginRecord(long startingLine) {
        lineInChunk = startingLine;
        field = 0;
    }

    @Override
    protected final void addField(char[] text, int from, int length, boolean quoted) {
        read(text, from, from + length, quoted);
        field++;
    }

    @Override
    protected final void setComment(char[] text, int from, int length) {
        throw new IllegalStateException("comments are switched off");
    }

    @Override
    protected void setEmpty() {
        addField(new char[0], 0, 0, false);
    }

    @Override
    protected final Boolean buildRecord() {
        return endRecord();
    }
}
