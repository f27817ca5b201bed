package io.colonnade.planner.files.csv;

import io.colonnade.error.SqlError;
import io.colonnade.planner.files.StoredText;
import java.util.function.LongSupplier;

/**
 * One thread's way through the records of some chunks. It hands each field to a subclass, and says where errors lie.
 * FastCSV parses the records that have quotes; the others need only be split.
 */
abstract class Records {
    final Chunks chunks;
    /** The number of the field that is being read. */
    int field;
    /** How many records of the header are still to come. */
    int headerRecords;
    /** Whether the whole chunk is known to be {@link StoredText#isPlain}. */
    boolean plain;

    boolean recordHasQuote;

    private final Chunks.Chunk chunk = new Chunks.Chunk();
    private final int headerSize;
    private final Separators separators;
    private final QuotedRecords quotedRecords;
    /** Where the current record starts in the chunk. */
    private int position;

    Records(Chunks chunks, int headerSize) {
        this.chunks = chunks;
        this.headerSize = headerSize;
        separators = new Separators(chunks.dialect.delimiter());
        quotedRecords = new QuotedRecords(this, chunks.dialect);
    }

    /** False if the current field need not be {@link #read}. */
    boolean wantsField() {
        return true;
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
        long offset = chunk.offset + position;
        return () -> text.lineAt(offset);
    }

    /** How far into the text the current chunk reaches. */
    final long chunkEnd() {
        return chunk.offset + chunk.length;
    }

    private void startChunk() {
        headerRecords = chunk.offset == chunks.start ? headerSize : 0;
        plain = StoredText.isPlain(chunk.bytes, 0, chunk.length);
        position = 0;
        separators.start(chunk.bytes, chunk.length);
        quotedRecords.gather(chunk.bytes, chunk.length);
    }

    private int readFromChunk(int limit) {
        int count = 0;
        try {
            while (count < limit && position < chunk.length) {
                field = 0;
                recordHasQuote = quotedRecords.startsAt(position);
                int end = recordHasQuote ? separators.skipTo(quotedRecords.readNext()) : splitLine();
                count += endRecord() ? 1 : 0;
                position = end;
            }
        } catch (SqlError e) {
            String place = place(line().getAsLong());
            throw e.withDetail(e.detail() == null ? place : e.detail() + " " + place);
        }
        return count;
    }

    /** Returns where the line ends. */
    private int splitLine() {
        byte[] text = chunk.bytes;
        int length = chunk.length;
        char delimiter = chunks.dialect.delimiter();
        int from = position;
        int to;
        for (boolean more = true; more; from = to + 1, field++) {
            to = separators.next();
            more = to < length && text[to] == delimiter;
            if (!more && to == position) {
                readEmptyLine();
            } else if (wantsField()) {
                read(text, from, to, false);
            }
        }
        return from < length && text[from - 1] == '\r' && text[from] == '\n' ? separators.next() + 1 : from;
    }
}
