package io.colonnade.storage.table;

import io.colonnade.storage.transaction.LogEntry;
import io.colonnade.storage.transaction.Transaction;
import io.colonnade.storage.vector.Bits;
import java.util.Arrays;

/**
 * The creation of some consecutive row versions, or the end of some that lie close together. It stays attached to them
 * until it settles.
 */
final class RowChange extends LogEntry {
    static final long NO_SUCCESSOR = -1;

    private static final int WIDEST_GAP = 64;
    private static final long[] NO_MOVES = {};

    final int from;
    int to;
    boolean detached;

    final Table table;
    final Segment segment;
    final boolean creation;
    // The rows that an UPDATE moved, in order, each followed by the position of its new version.
    private long[] moves = NO_MOVES;
    private int moveCount;

    RowChange(Transaction owner, Table table, Segment segment, int from, int to, boolean creation) {
        super(owner);
        this.table = table;
        this.segment = segment;
        this.from = from;
        this.to = to;
        this.creation = creation;
        owner.log(this);
        owner.noteWrite();
    }

    boolean continuesAt(Transaction transaction, int row) {
        return to == row && isOpenTo(transaction);
    }

    boolean canAlsoEnd(Transaction transaction, Segment other, int row) {
        return other == segment && row >= to && row - to < WIDEST_GAP && isOpenTo(transaction);
    }

    /** For an ending: a bit for each row from {@link #from} on, set if this change ended it. */
    long[] endedRows() {
        long[] ended = new long[Bits.words(to - from)];
        for (int row = from; row < to; row++) {
            if (segment.versions().ending(row) == this) {
                Bits.set(ended, row - from);
            }
        }
        return ended;
    }

    /** The position of the version that an UPDATE made of this row. */
    long successor(int row) {
        int low = 0;
        for (int high = moveCount; low < high; ) {
            int middle = (low + high) >>> 1;
            if (moves[2 * middle] < row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < moveCount && moves[2 * low] == row ? moves[2 * low + 1] : NO_SUCCESSOR;
    }

    /** To be called for the rows in order. */
    void setSuccessor(int row, long position) {
        if (moves.length == 2 * moveCount) {
            moves = Arrays.copyOf(moves, Math.max(2, 2 * moves.length));
        }
        moves[2 * moveCount] = row;
        moves[2 * moveCount++ + 1] = position;
    }

    @Override
    protected void commit() {
        table.noteCommit();
    }

    @Override
    protected void rollBack() {
        if (creation) {
            table.beforeUndoing(to - from);
        }
        finish(creation);
    }

    @Override
    protected void settle() {
        finish(!creation);
    }

    private void finish(boolean rowsDie) {
        Versions versions = segment.versions();
        if (creation) {
            versions.detachCreation(this);
        } else if (table.history.lastEnding == this) {
            table.history.lastEnding = null;
        }
        for (int word = from >>> 6; word < Bits.words(to) && (rowsDie || !creation); word++) {
            long rows = creation
                    ? Bits.firstBits(to - (word << 6)) & (-1L << Math.max(0, from - (word << 6)))
                    : versions.removeEndings(word, this);
            if (rowsDie && rows != 0) {
                table.bury(segment, word, rows);
            }
        }
    }
}
