package io.colonnade.storage.table;

import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.transaction.Transaction;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Appends a whole segment that has another's packed columns, but for some new ones. Each method returns false, having
 * done nothing, where the rows need to be appended in the ordinary way. Used under the latch.
 */
public final class SharedColumns {
    private SharedColumns() {}

    /** Gives a new version to each row of the segment that starts at a position. {@code newColumns} has gaps for those that stay. */
    public static boolean update(
            Table table, Transaction writer, long firstPosition, @Nullable Vector[] newColumns, int count) {
        Segment segment = table.segmentAt(firstPosition);
        BulkRows rows = suits(table, segment.rowCount, count) ? BulkRows.claimAll(table, writer, segment) : null;
        if (rows == null) {
            return false;
        }
        ColumnChunk[] old = segment.chunks();
        rows.delete();
        rows.link(0, count, append(table, writer, ordinal -> old[ordinal], newColumns, count));
        return true;
    }

    /** Copies a segment of another table. */
    public static boolean copy(
            Table table, Transaction writer, SegmentView segment, @Nullable Vector[] newColumns, int count) {
        boolean suits = suits(table, segment.rowCount(), count);
        if (suits) {
            append(table, writer, segment::column, newColumns, count);
        }
        return suits;
    }

    private static boolean suits(Table table, int segmentRows, int count) {
        return count == segmentRows
                && count >= table.packer.fewestRows()
                && count <= table.segmentRows
                && !table.hasBuiltIndex();
    }

    private static long append(
            Table table, Transaction writer, IntFunction<ColumnChunk> old, @Nullable Vector[] newColumns, int count) {
        ColumnChunk[] chunks = new ColumnChunk[newColumns.length];
        @Nullable Vector[] unpacked = newColumns.clone();
        for (int ordinal = 0; ordinal < chunks.length; ordinal++) {
            Vector values = newColumns[ordinal];
            chunks[ordinal] = values == null ? old.apply(ordinal) : ColumnChunk.plain(values);
            if (values == null && chunks[ordinal].isPlain()) {
                // It may come from a tail, and never have been packed.
                unpacked[ordinal] = chunks[ordinal].read(0, count, new Scratch());
            }
        }
        Segment segment = table.appendClosed(writer, chunks, count);
        table.packer.enqueue(segment, unpacked);
        table.memory.noteAdded(segment.footprint());
        return segment.position(0);
    }
}
