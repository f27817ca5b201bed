package io.colonnade.planner.files.csv;

import io.colonnade.error.SqlError;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's way through some chunks, a batch of rows at a time. A subclass says which records are rows, and their
 * values are then read a column at a time. Of several errors, the first in the file is the one reported.
 */
abstract class Records {
    static final int MISSING = -1;

    final Chunks chunks;
    final Cells cells;

    private final Chunks.Chunk chunk = new Chunks.Chunk();
    private final int headerSize;
    private final int[] firstFields = new int[Batch.CAPACITY];
    private final int[] widths = new int[Batch.CAPACITY];
    private int headerRecords;
    private int nextRecord;

    Records(Chunks chunks, int headerSize) {
        this.chunks = chunks;
        this.headerSize = headerSize;
        cells = new Cells(chunks.dialect);
    }

    /** Judges a record by its first field and its number of fields. Its errors must have been {@link #located}. */
    abstract boolean isRow(int first, int width);

    void checkHeader(int first, int width) {}

    /** Names a line, and a column if there is such a one. */
    abstract String place(long line, int column);

    public final void seek(int piece) {
        chunks.seek(piece, chunk);
        startChunk();
    }

    /** Moves on to the piece's next rows, and returns how many they are; zero at its end. */
    final int nextRows() {
        int count = rowsFromChunk();
        while (count == 0 && chunks.advance(chunk)) {
            startChunk();
            count = rowsFromChunk();
        }
        return count;
    }

    /** Some columns of the piece's next rows. */
    final @Nullable Batch nextBatch(List<FieldReader> readers) {
        int count = nextRows();
        SqlError failure = null;
        int failedColumn = 0;
        Vector[] vectors = new Vector[readers.size()];
        for (int i = 0; i < vectors.length; i++) {
            FieldReader reader = readers.get(i);
            try {
                vectors[i] = reader.read(this, count);
            } catch (SqlError e) {
                count = reader.values.size();
                failure = e;
                failedColumn = reader.column;
            }
        }
        if (failure != null) {
            throw located(failure, firstFields[count], failedColumn);
        }
        return count == 0 ? null : Batch.of(count, vectors);
    }

    /** The number in {@link #cells} of a field of the current rows, or {@link #MISSING} if its row is too short. */
    final int field(int row, int column) {
        return column < widths[row] ? firstFields[row] + column : MISSING;
    }

    /** Writes where a column's fields start and end in the current rows. A missing one is empty. */
    final void locate(int column, int count, int[] starts, int[] ends) {
        for (int row = 0; row < count; row++) {
            int field = firstFields[row] + column;
            boolean present = column < widths[row];
            starts[row] = present ? cells.from(field) : 0;
            ends[row] = present ? cells.to(field) : 0;
        }
    }

    /** The line of the record that starts with a field; slow, see {@link CsvText#lineAt}. */
    final LongSupplier line(int first) {
        CsvText text = chunks.text;
        long offset = chunk.offset + cells.from(first);
        return () -> text.lineAt(offset);
    }

    final SqlError located(SqlError error, int first, int column) {
        String place = place(line(first).getAsLong(), column);
        return error.withDetail(error.detail() == null ? place : error.detail() + " " + place);
    }

    /** How far into the text the current chunk reaches. */
    final long chunkEnd() {
        return chunk.offset + chunk.length;
    }

    private void startChunk() {
        headerRecords = chunk.offset == chunks.start ? headerSize : 0;
        nextRecord = 0;
        cells.index(chunk);
    }

    private int rowsFromChunk() {
        int count = 0;
        try {
            for (; count < Batch.CAPACITY && nextRecord < cells.recordCount; nextRecord++) {
                int first = cells.firstField(nextRecord);
                int width = cells.width(nextRecord);
                if (cells.fault != null && nextRecord == cells.recordCount - 1) {
                    if (count > 0) {
                        break;
                    }
                    throw located(cells.fault, first, width);
                } else if (headerRecords > 0) {
                    headerRecords--;
                    checkHeader(first, width);
                } else if (isRow(first, width)) {
                    firstFields[count] = first;
                    widths[count++] = width;
                }
            }
        } catch (SqlError e) {
            // The rows before it are read first, and then the same record fails again.
            if (count == 0) {
                throw e;
            }
        }
        return count;
    }
}
