package io.colonnade.storage.table;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.transaction.Coordinator;
import io.colonnade.storage.transaction.Lock;
import io.colonnade.storage.transaction.LogEntry;
import io.colonnade.storage.transaction.Transaction;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The stored rows of one table: closed segments and a growing tail. A row is never changed in place: an update ends one
 * version and appends another. Rows are arrays of physical values. Every method needs the latch unless it says not.
 */
public final class Table implements Transaction.Read {

    final int id;
    private static final int BULK_ROWS = 1 << 14;
    private static final int ROWS_REBUILT_PER_ROW_UNDONE = 16;

    final Kind[] kinds;
    final int segmentRows;
    final Coordinator coordinator;
    final Packer packer;
    final RowHistory history = new RowHistory(this);
    final TableMemory memory = new TableMemory(this);
    List<Segment> segments = new ArrayList<>();
    TableIndex[] indexes = {};
    long storedRows;
    long deadRows;
    /** False while its creation is uncommitted, and once its removal is committed. */
    boolean committed;

    /** Whether a file keeps it. */
    boolean durable;

    /** The numbers of the segments that compaction has replaced, until the file knows of it. */
    Set<Long> replacedSegments = Set.of();

    /** The table's creation, until every snapshot sees it. */
    @Nullable
    LogEntry birth;

    private final Lock lock = new Lock();

    private final Compactor compactor = new Compactor(this);
    private long nextSegmentNumber;
    private long lastCommitTime;

    Table(int id, Coordinator coordinator, Kind[] kinds, int segmentRows, @Nullable Table origin) {
        this.id = id;
        this.coordinator = coordinator;
        this.kinds = kinds;
        this.segmentRows = segmentRows;
        this.packer = new Packer(this, origin == null ? null : origin.packer);
    }

    /** Writers hold it in WRITE mode, and whoever changes the table's definition holds it exclusively. */
    public Lock lock() {
        return lock;
    }

    public List<Kind> kinds() {
        return List.of(kinds);
    }

    public RowHistory history() {
        return history;
    }

    public Packer packer() {
        return packer;
    }

    public TableIndex index(int id) {
        for (TableIndex index : indexes) {
            if (index.id == id) {
                return index;
            }
        }
        throw new IllegalArgumentException("no index " + id);
    }

    /** Whether the table was made after the reader took its snapshot. */
    public boolean isNewerThanSnapshot(Transaction reader) {
        return birth != null && !reader.sees(birth);
    }

    /** About how many rows there are. */
    public long estimatedRows() {
        return storedRows - deadRows;
    }

    /** The rows that {@code reader} sees now. The result needs no latch, and holds back neither pruning nor compaction. */
    public TableSnapshot snapshot(Transaction reader) {
        if (reader.tracksReads()) {
            reader.noteRead(this);
        }
        List<SegmentView> views = new ArrayList<>(segments.size());
        for (Segment segment : segments) {
            memory.noteAdded(segment.takeBytesRead());
            if (segment.liveCount() > 0) {
                views.add(segment.viewFor(reader));
            }
        }
        return new FixedSnapshot(views, estimatedRows(), packer.encoders());
    }

    /** Just the version at {@code position}, visible or not. */
    public TableSnapshot snapshotOf(long position) {
        return new FixedSnapshot(List.of(segmentAt(position).viewOf(Segment.rowOf(position))), 1);
    }

    /** Where the rows that {@code reader} sees are, in order. */
    public long[] visiblePositions(Transaction reader) {
        if (reader.tracksReads()) {
            reader.noteRead(this);
        }
        long[] positions = new long[Math.toIntExact(estimatedRows())];
        int count = 0;
        for (Segment segment : segments) {
            for (int row = 0; row < segment.rowCount; row++) {
                if (!segment.isDead(row) && segment.isVisible(row, reader)) {
                    positions[count++] = segment.position(row);
                }
            }
        }
        return count == positions.length ? positions : Arrays.copyOf(positions, count);
    }

    @Override
    public boolean isStale(Transaction reader) {
        return lastCommitTime > reader.snapshotTime();
    }

    public boolean isVisible(Transaction reader, long position) {
        return segmentAt(position).isVisible(Segment.rowOf(position), reader);
    }

    public @Nullable Object value(long position, int column) {
        return segmentAt(position).value(column, Segment.rowOf(position));
    }

    public @Nullable Object[] row(long position) {
        Segment segment = segmentAt(position);
        @Nullable Object[] values = new Object[kinds.length];
        for (int column = 0; column < values.length; column++) {
            values[column] = segment.value(column, Segment.rowOf(position));
        }
        return values;
    }

    /** The chunks that hold a position, at {@link #rowInChunk}. They need no latch. */
    public ColumnChunk[] chunksAt(long position) {
        return segmentAt(position).chunksThrough(Segment.rowOf(position));
    }

    /** The most rows that a segment takes. Needs no latch. */
    public int segmentRows() {
        return segmentRows;
    }

    public int rowsInSegmentAt(long position) {
        return segmentAt(position).rowCount;
    }

    public static int rowInChunk(long position) {
        return Segment.rowOf(position);
    }

    /** Every row that is stored from now on has at least this position. */
    public long nextPosition() {
        Segment tail = openTail();
        return tail == null ? nextSegmentNumber << Segment.ROW_BITS : tail.position(tail.rowCount);
    }

    /** Appends a row, checking nothing, and returns its position. */
    public long insert(Transaction writer, @Nullable Object[] row) {
        Segment tail = tailWithRoom();
        VectorBuilder[] builders = tail.builders();
        tail.torn = true;
        for (int column = 0; column < builders.length; column++) {
            builders[column].append(row[column]);
        }
        long position = tail.position(tail.rowCount);
        noteAppended(writer, tail, 1);
        try {
            for (TableIndex index : indexes) {
                index.add(row, position);
            }
        } catch (OutOfMemoryError | SqlError e) {
            discardIndexes();
            throw e;
        }
        memory.noteAdded(row);
        return position;
    }

    /** Takes back the row that was inserted last, with the latch held since. */
    public void retract(long position) {
        Segment segment = segmentAt(position);
        requireNonNull(segment.versions().lastCreation()).to--;
        bury(segment, Segment.rowOf(position));
    }

    void noteCommit() {
        lastCommitTime = coordinator.clock();
    }

    /** Forgets a version that no snapshot can see. */
    void bury(Segment segment, int row) {
        bury(segment, row >>> 6, 1L << row);
    }

    /** The same for those of the 64 rows from {@code 64 * word} whose bits are set. */
    void bury(Segment segment, int word, long rows) {
        try {
            for (TableIndex index : indexes) {
                for (long rest = rows; rest != 0; rest &= rest - 1) {
                    index.remove(segment, (word << 6) + Long.numberOfTrailingZeros(rest));
                }
            }
        } catch (OutOfMemoryError | SqlError e) {
            discardIndexes();
        }
        segment.markDead(word, rows);
        deadRows += Long.bitCount(rows);
        compactor.scheduleIfDue();
    }

    /** The committed state, sharing all data with this table. */
    Table fork(Coordinator forkCoordinator) {
        Table fork = new Table(id, forkCoordinator, kinds, segmentRows, this);
        fork.committed = true;
        fork.nextSegmentNumber = nextSegmentNumber;
        fork.storedRows = storedRows;
        fork.deadRows = deadRows;
        for (TableIndex index : indexes) {
            if (index.committed) {
                fork.addIndex(index.fork(fork));
            }
        }
        for (Segment segment : segments) {
            Segment copy = segment.fork();
            fork.segments.add(copy);
            if (segment.hasChanges()) {
                long[] kept = segment.committedRows();
                for (int row = 0; row < copy.rowCount; row++) {
                    if (!Bits.get(kept, row) && !copy.isDead(row)) {
                        fork.bury(copy, row);
                    }
                }
            }
        }
        fork.memory.inherit(memory);
        return fork;
    }

    /** Adds a closed segment from a file. They come in order. */
    void adopt(Segment segment) {
        segments.add(segment);
        nextSegmentNumber = segment.number + 1;
        storedRows += segment.rowCount;
        deadRows += segment.deadCount;
    }

    /** Undoing a bulk load entry by entry would hold up a cancel; the indexes are built again when they are next used. */
    void beforeUndoing(int insertedRows) {
        if (insertedRows >= BULK_ROWS) {
            long unsettled = 0;
            for (Segment segment : segments) {
                unsettled += segment.hasChanges() ? segment.rowCount : 0;
            }
            if (unsettled * ROWS_REBUILT_PER_ROW_UNDONE > storedRows) {
                discardIndexes();
            }
        }
    }

    boolean hasBuiltIndex() {
        for (TableIndex index : indexes) {
            if (index.isBuilt()) {
                return true;
            }
        }
        return false;
    }

    void discardIndexes() {
        for (TableIndex index : indexes) {
            index.discard();
        }
    }

    void addIndex(TableIndex index) {
        indexes = Arrays.copyOf(indexes, indexes.length + 1);
        indexes[indexes.length - 1] = index;
    }

    void removeIndex(TableIndex index) {
        List<TableIndex> remaining = new ArrayList<>(Arrays.asList(indexes));
        remaining.remove(index);
        indexes = remaining.toArray(new TableIndex[0]);
        memory.noteRewritten();
    }

    @Nullable
    Segment openTail() {
        Segment last = segments.isEmpty() ? null : segments.get(segments.size() - 1);
        return last != null && last.isOpen() ? last : null;
    }

    VectorBuilder[] newBuilders(int capacity) {
        VectorBuilder[] builders = new VectorBuilder[kinds.length];
        for (int column = 0; column < kinds.length; column++) {
            builders[column] = VectorBuilder.of(kinds[column], capacity);
        }
        return builders;
    }

    Segment tailWithRoom() {
        Segment tail = openTail();
        if (tail != null && !tail.torn && !packer.isFull(tail)) {
            return tail;
        }
        if (tail != null) {
            packer.close(tail);
        }
        Segment fresh = new Segment(nextSegmentNumber++, newBuilders(tail == null ? 4 : tail.rowCount), 0);
        segments.add(fresh);
        compactor.scheduleIfDue();
        return fresh;
    }

    /** Adds a segment of new rows after the tail, which is closed. */
    Segment appendClosed(Transaction writer, ColumnChunk[] chunks, int count) {
        Segment tail = openTail();
        if (tail != null) {
            packer.close(tail);
        }
        Segment segment = new Segment(nextSegmentNumber++, chunks, 0);
        segments.add(segment);
        noteAppended(writer, segment, count);
        return segment;
    }

    void noteAppended(Transaction writer, Segment tail, int count) {
        RowChange creation = tail.versions().lastCreation();
        if (creation != null && creation.continuesAt(writer, tail.rowCount)) {
            creation.to += count;
        } else {
            tail.versions().addCreation(new RowChange(writer, this, tail, tail.rowCount, tail.rowCount + count, true));
        }
        tail.torn = false;
        tail.rowCount += count;
        storedRows += count;
    }

    Segment segmentAt(long position) {
        long number = position >>> Segment.ROW_BITS;
        int low = 0;
        int high = segments.size() - 1;
        for (int probe = high; low <= high; probe = (low + high) >>> 1) {
            Segment segment = segments.get(probe);
            if (segment.number == number) {
                return segment;
            }
            if (segment.number < number) {
                low = probe + 1;
            } else {
                high = probe - 1;
            }
        }
        throw new IllegalArgumentException("no row at position " + position);
    }
}
