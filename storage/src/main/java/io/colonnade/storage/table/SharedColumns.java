package io.colonnade.storage.table;

import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.transaction.Transaction;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Vector;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Appends a whole segment that has the packed columns of stored rows, but for some new ones. Each method returns false, having
 * done nothing, where the rows need to be appended in the ordinary way. Used under the latch.
 */
public final class SharedColumns {
    private static final long MOST_BYTES_COPIED = 1L << 25;

    private SharedColumns() {}

    /** Gives a new version to each row of the segment that starts at a position. {@code newColumns} has gaps for those that stay. */
    public static boolean update(
            Table table, Transaction writer, long firstPosition, @Nullable Vector[] newColumns, int count) {
        Segment segment = table.segmentAt(firstPosition);
        BulkRows rows =
                count == segment.rowCount && suits(table, count) ? BulkRows.claimAll(table, writer, segment) : null;
        if (rows == null) {
            return false;
        }
        ColumnChunk[] chunks = combined(ordinal -> segment.chunks()[ordinal], newColumns);
        rows.delete();
        rows.link(0, count, append(table, writer, chunks, count));
        return true;
    }

    /** The same for the rows at any ascending positions. Their other columns are copied in their packed form. */
    public static boolean update(Table table, Transaction writer, LongVector positions, @Nullable Vector[] newColumns) {
        int count = positions.size();
        List<BulkRows> claimed = suits(table, count) ? BulkRows.claimAcrossSegments(table, writer, positions) : null;
        if (claimed == null) {
            return false;
        }
        List<Packer.Part> parts = claimed.stream().map(BulkRows::asPart).toList();
        if (parts.stream().mapToLong(Packer.Part::footprint).sum() > MOST_BYTES_COPIED) {
            return false;
        }
        ColumnChunk[] chunks = table.packer.join(parts, newColumns, count, true);
        claimed.forEach(BulkRows::delete);
        long next = append(table, writer, chunks, count);
        for (int part = 0; part < parts.size(); part++) {
            claimed.get(part).link(0, parts.get(part).rows().length, next);
            next += parts.get(part).rows().length;
        }
        return true;
    }

    /** Copies a segment of another table. */
    public static boolean copy(
            Table table, Transaction writer, SegmentView segment, @Nullable Vector[] newColumns, int count) {
        boolean suits = count == segment.rowCount() && suits(table, count);
        if (suits) {
            append(table, writer, combined(segment::column, newColumns), count);
        }
        return suits;
    }

    private static boolean suits(Table table, int count) {
        return count >= table.packer.fewestRows() && count <= table.segmentRows && !table.hasBuiltIndex();
    }

    private static ColumnChunk[] combined(IntFunction<ColumnChunk> old, @Nullable Vector[] newColumns) {
        ColumnChunk[] chunks = new ColumnChunk[newColumns.length];
        for (int ordinal = 0; ordinal < chunks.length; ordinal++) {
            Vector values = newColumns[ordinal];
            chunks[ordinal] = values == null ? old.apply(ordinal) : ColumnChunk.plain(values);
        }
        return chunks;
    }

    private static long append(Table table, Transaction writer, ColumnChunk[] chunks, int count) {
        Segment segment = table.appendClosed(writer, chunks, count);
        // An old column too is plain if it comes from a tail.
        table.packer.enqueue(segment, Packer.plainValues(chunks));
        table.memory.noteAdded(segment.footprint());
        return segment.position(0);
    }
}
