package io.colonnade.storage.table;

import static java.util.Objects.requireNonNull;

import io.colonnade.storage.transaction.Transaction;
import io.colonnade.storage.vector.ObjectVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Inserts, deletes and updates many rows of a table at once, as vectors, checking nothing. Used under the latch. */
public final class BulkRows {
    private final Table table;
    private final Transaction writer;
    private final Segment segment;
    private final int[] rows;

    private BulkRows(Table table, Transaction writer, Segment segment, int[] rows) {
        this.table = table;
        this.writer = writer;
        this.segment = segment;
        this.rows = rows;
    }

    /** The rows at these positions, if they ascend within one segment and none is locked or ended; otherwise null. */
    public static @Nullable BulkRows claim(Table table, Transaction writer, Vector positions, int count) {
        Segment segment = table.segmentAt(positions.getLong(0));
        long[] values = positions.asLongs(new Scratch()).values();
        Versions versions = segment.versions();
        int[] rows = new int[count];
        for (int i = 0; i < count; i++) {
            long row = values[i] - segment.position(0);
            if (row >= segment.rowCount || (i > 0 && row <= rows[i - 1]) || versions.isContested((int) row, writer)) {
                return null;
            }
            rows[i] = (int) row;
        }
        return new BulkRows(table, writer, segment, rows);
    }

    /** Appends rows. The vectors may be borrowed. */
    public static void append(Table table, Transaction writer, Vector[] columns, int count) {
        append(table, writer, columns, count, null);
    }

    private static void append(
            Table table, Transaction writer, Vector[] columns, int count, @Nullable BulkRows replaced) {
        boolean indexed = false;
        for (TableIndex index : table.indexes) {
            indexed |= index.isBuilt();
        }
        for (int done = 0, taken; done < count; done += taken) {
            long first;
            if (indexed) {
                taken = 1;
                first = table.insert(writer, rowOf(columns, done));
            } else {
                Segment tail = table.tailWithRoom();
                taken = Math.min(count - done, table.segmentRows - tail.rowCount);
                first = tail.position(tail.rowCount);
                tail.torn = true;
                for (int column = 0; column < columns.length; column++) {
                    tail.builders()[column].appendAll(columns[column].slice(done, taken));
                }
                table.noteAppended(writer, tail, taken);
                for (Vector column : columns) {
                    // Coded and constant text is spelled out in the tail.
                    table.memory.noteAdded(Math.max(
                            column.footprint() * taken / count, taken * ObjectVector.footprintOf(column.get(done))));
                }
            }
            for (int i = 0; replaced != null && i < taken; i++) {
                int row = replaced.rows[done + i];
                requireNonNull(replaced.segment.versions().ending(row)).setSuccessor(row, first + i);
            }
        }
    }

    /** One row of some columns, as physical values. */
    public static @Nullable Object[] rowOf(Vector[] columns, int row) {
        @Nullable Object[] values = new Object[columns.length];
        for (int column = 0; column < values.length; column++) {
            values[column] = columns[column].get(row);
        }
        return values;
    }

    public Vector column(int ordinal) {
        return segment.chunks()[ordinal].gather(rows, rows.length, new Scratch());
    }

    public void delete() {
        long pending = 0;
        for (int i = 0; i < rows.length; i++) {
            pending |= 1L << rows[i];
            if (i + 1 == rows.length || rows[i + 1] >>> 6 != rows[i] >>> 6) {
                table.end(writer, segment, rows[i] >>> 6, pending);
                pending = 0;
            }
        }
    }

    /** Gives each row a new version. */
    public void replace(Vector[] columns) {
        delete();
        append(table, writer, columns, rows.length, this);
    }
}
