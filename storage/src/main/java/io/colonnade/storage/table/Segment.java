package io.colonnade.storage.table;

import static java.util.Objects.requireNonNull;

import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.transaction.Transaction;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some consecutive row versions of a table. It is <em>open</em> while it is the table's growing tail, then closed, then
 * packed. A row's position is its segment's number above its row number, so positions ascend through the table.
 */
final class Segment {
    static final int ROW_BITS = 20;

    final long number;
    int rowCount;
    int deadCount;
    /** Set while columns are appended to. If memory runs out they are left uneven, and no more rows may follow. */
    boolean torn;

    /** How many rows compaction gave it. */
    int mergedRows;

    /** What the database's file holds of it. */
    @Nullable
    StoredSegment stored;

    TableMemory.@Nullable Share share;
    /** Whether the values are another database's, of which this one is a fork. */
    boolean isInherited;

    private long closedFootprint;
    private long bytesReadBefore;
    // Stands in for the chunks of a segment from a file, until all of them are needed.
    private @Nullable UnreadColumns unread;
    private VectorBuilder @Nullable [] builders;
    private ColumnChunk[] chunks;
    // While the segment is open, its chunks are views that may lag behind the builders.
    private int rowsInChunks;

    // Rows that no snapshot can see. They have no index entries.
    private long[] dead = {};
    private boolean deadIsShared;
    private @Nullable Versions versions;
    private @Nullable View settledView;

    /** An open segment that holds what the builders hold. */
    Segment(long number, VectorBuilder[] builders, int rowCount) {
        this(number, new ColumnChunk[0], rowCount);
        this.builders = builders;
    }

    Segment(long number, ColumnChunk[] chunks, int rowCount) {
        this.number = number;
        this.chunks = chunks;
        this.rowCount = rowCount;
    }

    Segment(long number, UnreadColumns columns) {
        this(number, new ColumnChunk[0], columns.stored.rows);
        unread = columns;
        stored = columns.stored;
    }

    static int rowOf(long position) {
        return (int) position & ((1 << ROW_BITS) - 1);
    }

    long position(int row) {
        return number << ROW_BITS | row;
    }

    int liveCount() {
        return rowCount - deadCount;
    }

    boolean isOpen() {
        return builders != null;
    }

    VectorBuilder[] builders() {
        return requireNonNull(builders);
    }

    /** Stops growing, and returns the values, for packing. */
    Vector[] close() {
        Vector[] values = new Vector[builders().length];
        for (int column = 0; column < values.length; column++) {
            values[column] = builders()[column].view();
            if (torn) {
                VectorBuilder even = VectorBuilder.of(values[column].kind(), rowCount);
                even.appendAll(values[column].slice(0, rowCount));
                values[column] = even.view();
            }
        }
        chunks = chunks();
        builders = null;
        return values;
    }

    void replaceChunks(ColumnChunk[] packed) {
        if (stored != null) {
            stored.outdated = true;
        }
        chunks = packed;
        closedFootprint = 0;
        settledView = null;
    }

    /** Every row so far. The array is never changed. */
    ColumnChunk[] chunks() {
        return chunksThrough(rowCount - 1);
    }

    ColumnChunk[] chunksThrough(int row) {
        if (builders != null && (chunks.length == 0 || rowsInChunks <= row)) {
            ColumnChunk[] current = new ColumnChunk[builders.length];
            for (int column = 0; column < current.length; column++) {
                current[column] = ColumnChunk.plain(builders[column].view());
            }
            chunks = current;
            rowsInChunks = rowCount;
        } else if (unread != null) {
            chunks = unread.all();
            unread = null;
        }
        return chunks;
    }

    /** One of {@link #chunks}, leaving the others in the file if they are there. */
    ColumnChunk chunk(int column) {
        return unread != null ? unread.column(column) : chunks()[column];
    }

    @Nullable
    Object value(int column, int row) {
        if (unread != null) {
            return unread.column(column).get(row);
        }
        return builders != null && row >= rowsInChunks ? builders[column].view().get(row) : chunks[column].get(row);
    }

    /** The bytes that the values take on the heap. */
    long footprint() {
        if (unread != null) {
            return unread.bytesRead;
        } else if (closedFootprint > 0) {
            return closedFootprint;
        }
        long bytes = 0;
        for (ColumnChunk chunk : chunks()) {
            bytes += chunk.footprint();
        }
        closedFootprint = isOpen() ? 0 : bytes;
        return bytes;
    }

    /** The bytes that have come from the file since the last call. */
    long takeBytesRead() {
        if (unread == null) {
            return 0;
        }
        long before = bytesReadBefore;
        bytesReadBefore = unread.bytesRead;
        return bytesReadBefore - before;
    }

    Versions versions() {
        if (versions == null) {
            versions = new Versions();
        }
        return versions;
    }

    boolean hasChanges() {
        return versions != null && versions.hasChanges();
    }

    /** Whether no change or lock refers to a row by its position. */
    boolean isMovable() {
        return versions == null || versions.isIdle();
    }

    boolean isDead(int row) {
        return row >> 6 < dead.length && Bits.get(dead, row);
    }

    void markDead(int word, long rows) {
        if (deadIsShared || word >= dead.length) {
            dead = Arrays.copyOf(dead, Math.max(dead.length, Bits.words(isOpen() ? 2 * rowCount : rowCount)));
            deadIsShared = false;
        }
        dead[word] |= rows;
        deadCount += Long.bitCount(rows);
        settledView = null;
    }

    /** For a row that is not dead. */
    boolean isVisible(int row, Transaction reader) {
        return !hasChanges() || versions().isVisible(row, reader);
    }

    long[] liveRows() {
        long[] live = new long[Bits.words(rowCount)];
        for (int word = 0; word < live.length; word++) {
            live[word] = word < dead.length ? ~dead[word] : -1L;
        }
        if ((rowCount & 63) != 0) {
            live[live.length - 1] &= (1L << rowCount) - 1;
        }
        return live;
    }

    /** The rows that the latest commit left. */
    long[] committedRows() {
        long[] rows = liveRows();
        if (hasChanges()) {
            versions().hideFrom(null, rows);
        }
        return rows;
    }

    SegmentView viewFor(Transaction reader) {
        if (hasChanges()) {
            long[] visible = liveRows();
            versions().hideFrom(reader, visible);
            return view(Bits.count(visible, rowCount) == rowCount ? null : visible);
        }
        if (settledView == null || settledView.rowCount != rowCount) {
            settledView = view(deadCount == 0 ? null : liveRows());
        }
        return settledView;
    }

    SegmentView viewOf(int row) {
        long[] only = new long[Bits.words(rowCount)];
        Bits.set(only, row);
        return view(only);
    }

    private View view(long @Nullable [] visibleRows) {
        if (unread == null) {
            return new View(position(0), rowCount, chunks(), null, visibleRows);
        }
        unread.viewed = true;
        return new View(position(0), rowCount, chunks, unread, visibleRows);
    }

    /** A closed segment with the same rows and no unsettled changes. */
    Segment fork() {
        Segment fork = new Segment(number, chunks(), rowCount);
        fork.share = share;
        fork.isInherited = true;
        fork.closedFootprint = closedFootprint;
        fork.dead = dead;
        fork.deadCount = deadCount;
        fork.deadIsShared = true;
        deadIsShared = true;
        return fork;
    }

    private static final class View implements SegmentView {
        private final long firstPosition;
        private final int rowCount;
        private final ColumnChunk[] chunks;
        private final @Nullable UnreadColumns unread;
        private final long @Nullable [] visibleRows;

        View(
                long firstPosition,
                int rowCount,
                ColumnChunk[] chunks,
                @Nullable UnreadColumns unread,
                long @Nullable [] visibleRows) {
            this.unread = unread;
            this.firstPosition = firstPosition;
            this.rowCount = rowCount;
            this.chunks = chunks;
            this.visibleRows = visibleRows;
        }

        @Override
        public int rowCount() {
            return rowCount;
        }

        @Override
        public ColumnChunk column(int ordinal) {
            if (ordinal == ROW_POSITION) {
                return ColumnChunk.counting(firstPosition, rowCount);
            }
            return unread == null ? chunks[ordinal] : unread.column(ordinal);
        }

        @Override
        public long @Nullable [] visibleRows() {
            return visibleRows;
        }
    }
}
