package io.colonnade.storage.table;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.storage.transaction.Isolation;
import io.colonnade.storage.transaction.LockMode;
import io.colonnade.storage.transaction.LogEntry;
import io.colonnade.storage.transaction.Transaction;
import org.jspecify.annotations.Nullable;

/** Which transactions made, ended or locked the versions of a table's rows, and where an update took each. Used under the latch. */
public final class RowHistory {
    /** From {@link #claim}: another transaction deleted the row. */
    public static final long DELETED = -1;

    /** From {@link #claim}: this transaction has already updated or deleted the version. */
    public static final long ALREADY_CHANGED = -2;

    /** From {@link #claim}: the row is locked, and the caller would not wait. */
    public static final long LOCKED = -3;

    /** Kept so that the next row to end can join it. */
    @Nullable
    RowChange lastEnding;

    private final Table table;

    RowHistory(Table table) {
        this.table = table;
    }

    /**
     * Waits until a row can be changed or locked, and returns the position of its latest version, or a negative reason
     * why there is none. The claim holds until the latch is let go; {@link #end} or {@link #lockRow} makes it last.
     */
    public long claim(Transaction writer, long start, LockMode mode, boolean wait) {
        long position = start;
        while (true) {
            Segment segment = table.segmentAt(position);
            if (segment.isMovable()) {
                return position;
            }
            int row = Segment.rowOf(position);
            RowChange ending = segment.versions().ending(row);
            if (ending != null && ending.isCommitted()) {
                position = ending.successor(row);
                if (writer.isolation() != Isolation.READ_COMMITTED) {
                    throw concurrentChange(position == RowChange.NO_SUCCESSOR ? "delete" : "update");
                }
                if (position == RowChange.NO_SUCCESSOR) {
                    return DELETED;
                }
                continue;
            }
            Transaction blocker =
                    ending != null ? ending.owner() : segment.versions().lockBlocker(row, writer, mode);
            if (blocker == null || blocker == writer) {
                return blocker == null ? position : ALREADY_CHANGED;
            }
            if (!wait) {
                return LOCKED;
            }
            writer.waitFor(blocker);
        }
    }

    public static SqlError concurrentChange(String kind) {
        return new SqlError(SqlState.SERIALIZATION_FAILURE, "could not serialize access due to concurrent " + kind);
    }

    public void lockRow(Transaction holder, long position, LockMode mode) {
        table.segmentAt(position).versions().lock(Segment.rowOf(position), holder, mode);
    }

    /** Ends a claimed version: a delete, or the first half of an update. */
    public void end(Transaction writer, long position) {
        int row = Segment.rowOf(position);
        end(writer, table.segmentAt(position), row >>> 6, 1L << row);
    }

    /** Ends those of the 64 rows from {@code 64 * word} whose bits are set. */
    void end(Transaction writer, Segment segment, int word, long rows) {
        int first = (word << 6) + Long.numberOfTrailingZeros(rows);
        int end = (word << 6) + Long.SIZE - Long.numberOfLeadingZeros(rows);
        RowChange ending = lastEnding;
        if (ending != null && ending.canAlsoEnd(writer, segment, first)) {
            ending.to = end;
        } else {
            ending = new RowChange(writer, table, segment, first, end, false);
            lastEnding = ending;
        }
        segment.versions().addEndings(word, rows, ending);
    }

    /** Tells those who wait for an ended version where its row went. */
    public void link(long ended, long successor) {
        int row = Segment.rowOf(ended);
        requireNonNull(table.segmentAt(ended).versions().ending(row)).setSuccessor(row, successor);
    }

    /** Where an update moved the row of an ended version; negative if it was deleted. */
    public long successor(long ended) {
        int row = Segment.rowOf(ended);
        return requireNonNull(table.segmentAt(ended).versions().ending(row)).successor(row);
    }

    /** The unsettled change that created a version. */
    public @Nullable LogEntry creation(long position) {
        Segment segment = table.segmentAt(position);
        return segment.hasChanges() ? segment.versions().creation(Segment.rowOf(position)) : null;
    }

    /** The unsettled change that ended a version. */
    public @Nullable LogEntry ending(long position) {
        Segment segment = table.segmentAt(position);
        return segment.hasChanges() ? segment.versions().ending(Segment.rowOf(position)) : null;
    }

    boolean changedAfterSnapshot(Transaction reader, long position) {
        LogEntry creation = creation(position);
        LogEntry ending = ending(position);
        return (creation != null && creation.isCommitted() && !reader.sees(creation))
                || (ending != null && ending.isCommitted() && !reader.sees(ending));
    }
}
