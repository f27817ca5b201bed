package io.colonnade.storage.table;

import io.colonnade.storage.transaction.LogEntry;
import io.colonnade.storage.transaction.Transaction;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The creation, or the end, of some consecutive row versions. It stays attached to them until it settles. */
final class RowChange extends LogEntry {
    static final long NO_SUCCESSOR = -1;

    final int from;
    int to;
    boolean detached;

    private final Table table;
    private final Segment segment;
    private final boolean creation;
    private long @Nullable [] successors;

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

    /** The position of the version that an UPDATE made of this row. */
    long successor(int row) {
        return successors == null || row - from >= successors.length ? NO_SUCCESSOR : successors[row - from] - 1;
    }

    void setSuccessor(int row, long position) {
        if (successors == null) {
            successors = new long[to - from];
        } else if (successors.length <= row - from) {
            successors = Arrays.copyOf(successors, 2 * (to - from));
        }
        successors[row - from] = position + 1;
    }

    @Override
    protected void commit() {
        table.noteCommit();
    }

    @Override
    protected void rollBack() {
        finish(creation);
    }

    @Override
    protected void settle() {
        finish(!creation);
    }

    private void finish(boolean rowsDie) {
        segment.versions().detach(this, creation);
        if (rowsDie) {
            table.bury(segment, from, to);
        }
    }
}
