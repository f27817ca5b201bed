package io.colonnade.storage.table;

import static java.util.Objects.requireNonNull;

import io.colonnade.storage.transaction.Transaction;
import io.colonnade.storage.vector.CodesBuilder;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Inserts, deletes and updates many rows of a table at once, as vectors, checking nothing. Used under the latch. */
public final class BulkRows {
    private static final int FEWEST_ROWS_TO_KEEP_CODES = 256;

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
        int[] rows = new int[count];
        long start = segment.position(0);
        long previous = -1;
        for (int i = 0; i < count; i++) {
            long row = values[i] - start;
            if (row >= segment.rowCount || row <= previous) {
                return null;
            }
            rows[i] = (int) row;
            previous = row;
        }
        return claim(table, writer, segment, rows);
    }

    /** As {@link #claim}, for positions that ascend through any number of segments: one object for each. */
    static @Nullable List<BulkRows> claimAcrossSegments(Table table, Transaction writer, LongVector positions) {
        List<BulkRows> all = new ArrayList<>();
        long[] values = positions.values();
        for (int from = 0, to; from < positions.size(); from = to) {
            to = from + 1;
            while (to < positions.size() && values[to] >>> Segment.ROW_BITS <= values[from] >>> Segment.ROW_BITS) {
                to++;
            }
            BulkRows rows = claim(table, writer, positions.slice(from, to - from), to - from);
            if (rows == null) {
                return null;
            }
            all.add(rows);
        }
        return all;
    }

    Packer.Part asPart() {
        return new Packer.Part(segment, rows);
    }

    static @Nullable BulkRows claimAll(Table table, Transaction writer, Segment segment) {
        int[] rows = new int[segment.rowCount];
        Arrays.setAll(rows, row -> row);
        return claim(table, writer, segment, rows);
    }

    private static @Nullable BulkRows claim(Table table, Transaction writer, Segment segment, int[] rows) {
        return segment.versions().isAnyContested(rows, writer) ? null : new BulkRows(table, writer, segment, rows);
    }

    /** Appends rows. The vectors may be borrowed. */
    public static void append(Table table, Transaction writer, Vector[] columns, int count) {
        append(table, writer, columns, count, null);
    }

    private static void append(
            Table table, Transaction writer, Vector[] columns, int count, @Nullable BulkRows replaced) {
        boolean indexed = table.hasBuiltIndex();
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
                    if (tail.rowCount == 0
                            && count >= FEWEST_ROWS_TO_KEEP_CODES
                            && CodesBuilder.suits(columns[column])) {
                        tail.builders()[column] = new CodesBuilder(count);
                    }
                    tail.builders()[column].appendAll(columns[column].slice(done, taken));
                }
                table.noteAppended(writer, tail, taken);
                for (Vector column : columns) {
                    table.memory.noteAdded(column.slice(done, taken).flatFootprint());
                }
            }
            if (replaced != null) {
                replaced.link(done, taken, first);
            }
        }
    }

    /** Gives {@code count} of the ended rows their new versions, which follow one another. */
    void link(int from, int count, long firstPosition) {
        RowChange ending = null;
        for (int i = 0; i < count; i++) {
            int row = rows[from + i];
            ending = ending != null && row < ending.to
                    ? ending
                    : requireNonNull(segment.versions().ending(row));
            ending.setSuccessor(row, firstPosition + i);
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
        // Without a branch for each row, which would be mispredicted at every word's end.
        int firstWord = rows[0] >>> 6;
        long[] ended = new long[(rows[rows.length - 1] >>> 6) - firstWord + 1];
        for (int row : rows) {
            ended[(row >>> 6) - firstWord] |= 1L << row;
        }
        for (int word = 0; word < ended.length; word++) {
            if (ended[word] != 0) {
                table.history.end(writer, segment, firstWord + word, ended[word]);
            }
        }
    }

    /** Gives each row a new version. */
    public void replace(Vector[] columns) {
        delete();
        append(table, writer, columns, rows.length, this);
    }
}
