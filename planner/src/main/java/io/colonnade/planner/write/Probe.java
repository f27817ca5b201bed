package io.colonnade.planner.write;

import io.colonnade.storage.index.IndexCursor;
import io.colonnade.storage.table.Table;
import io.colonnade.storage.transaction.LogEntry;
import io.colonnade.storage.transaction.Transaction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that hold a key now, whatever the snapshot: constraints are about the latest state. Where that depends
 * on an open transaction, the probe names it, and the caller waits and probes again. Used under the latch.
 */
final class Probe {
    static final long NONE = -1;

    private final Transaction transaction;
    private @Nullable Transaction blocker;

    Probe(Transaction transaction) {
        this.transaction = transaction;
    }

    boolean isBlocked() {
        return blocker != null;
    }

    void blockOn(Transaction other) {
        blocker = other;
    }

    /** Waits if a probe has met an open transaction, and tells whether it did; if so, all findings are stale. */
    boolean waited() {
        Transaction awaited = blocker;
        if (awaited == null) {
            return false;
        }
        blocker = null;
        transaction.waitFor(awaited);
        return true;
    }

    /** The next live row of a cursor, or {@link #NONE} at its end or when blocked. */
    long nextLive(Table table, IndexCursor cursor) {
        while (blocker == null && cursor.next()) {
            long position = cursor.position();
            LogEntry ending = table.history().ending(position);
            LogEntry latest = ending != null ? ending : table.history().creation(position);
            if (latest != null && transaction.mustAwait(latest)) {
                blocker = latest.owner();
            } else if (ending == null) {
                return position;
            }
        }
        return NONE;
    }
}
