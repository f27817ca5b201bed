package io.colonnade.storage.transaction;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.resource.Cancellation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The current transaction of one connection. Every method that changes or reads shared state needs the latch. */
public final class Transaction {
    /** Something that a serializable transaction has read. */
    public interface Read {
        /** Whether a commit that the reader's snapshot does not include has changed it. */
        boolean isStale(Transaction reader);
    }

    private static final long UNPINNED = -1;
    private static final long POLL_MILLIS = 10;

    /** Advances at each savepoint and each end, which closes earlier changes to additions. */
    long generation;

    private final Coordinator coordinator;
    private final Cancellation cancellation;
    private final Set<Read> reads = new HashSet<>();
    private Isolation isolation = Isolation.READ_COMMITTED;
    private long lockTimeoutMillis;
    private long snapshot = UNPINNED;
    private boolean holdsPositions;
    private boolean seesLatest;
    private boolean wrote;
    private @Nullable LogEntry newest;

    // Advances whenever locks are given up. A wait is on one value of it.
    private long releases;
    private @Nullable Transaction awaited;
    private long awaitedReleases;

    Transaction(Coordinator coordinator, Cancellation cancellation) {
        this.coordinator = coordinator;
        this.cancellation = cancellation;
    }

    public Isolation isolation() {
        return isolation;
    }

    public void setIsolation(Isolation level) {
        isolation = level;
    }

    /** Zero means no limit. */
    public void setLockTimeout(long millis) {
        lockTimeoutMillis = millis;
    }

    /** Fixes the statement's snapshot. Without this a reader sees the latest commits, while it holds the latch. */
    public void beginStatement() {
        if (snapshot == UNPINNED) {
            snapshot = coordinator.clock;
            coordinator.pinnedSnapshots++;
        }
    }

    /** Keeps every row at its position until the statement ends. */
    public void holdPositions() {
        if (!holdsPositions) {
            holdsPositions = true;
            coordinator.positionHolders++;
        }
    }

    /** Until the statement ends, sees every commit: DDL must take in all of a table's rows. */
    public void seeLatest() {
        seesLatest = true;
    }

    public void endStatement() {
        releaseStatement(isolation == Isolation.READ_COMMITTED);
        coordinator.prune();
    }

    /** Gives up the snapshot at any isolation level; for a transaction that has read nothing. */
    public void forgetSnapshot() {
        releaseStatement(true);
    }

    /** Whether a new statement would get the same snapshot. Without the latch the answer may be a moment old. */
    public boolean isSnapshotCurrent() {
        return snapshot == coordinator.clock || isolation != Isolation.READ_COMMITTED;
    }

    public long snapshotTime() {
        return snapshot == UNPINNED ? coordinator.clock : snapshot;
    }

    public boolean sees(LogEntry change) {
        return change.isCommitted() ? seesLatest || change.committedAt <= snapshotTime() : change.owner == this;
    }

    /** Whether the change is another transaction's, and may yet commit or roll back. */
    public boolean mustAwait(LogEntry change) {
        return !change.isCommitted() && change.owner != this;
    }

    public void log(LogEntry change) {
        change.link = newest;
        newest = change;
    }

    public void noteWrite() {
        wrote = true;
    }

    public boolean hasWritten() {
        return wrote;
    }

    /** The log, oldest first. */
    public List<LogEntry> changes() {
        List<LogEntry> changes = new ArrayList<>();
        for (LogEntry entry = newest; entry != null; entry = entry.link) {
            changes.add(entry);
        }
        Collections.reverse(changes);
        return changes;
    }

    public boolean tracksReads() {
        return isolation == Isolation.SERIALIZABLE;
    }

    public void noteRead(Read read) {
        reads.add(read);
    }

    public boolean hasStaleRead() {
        for (Read read : reads) {
            if (read.isStale(this)) {
                return true;
            }
        }
        return false;
    }

    /** A point to {@link #rollBackTo}. */
    public long savepoint() {
        return ++generation;
    }

    public void rollBackTo(long savepoint) {
        while (newest != null && newest.generation >= savepoint) {
            LogEntry undone = newest;
            newest = undone.link;
            undone.link = null;
            undone.rollBack();
        }
        generation++;
        wakeWaiters();
    }

    public void rollBack() {
        rollBackTo(0);
        end();
    }

    /** Commits, or fails with 40001 and leaves the transaction to be rolled back. */
    public void commit() {
        prepareCommit();
        publish();
    }

    /** The first half of {@link #commit}, after which nothing stands in its way. */
    public void prepareCommit() {
        if (wrote && !reads.isEmpty() && hasStaleRead()) {
            throw new SqlError(
                            SqlState.SERIALIZATION_FAILURE,
                            "could not serialize access due to read/write dependencies among transactions")
                    .withHint("The transaction might succeed if retried.");
        }
        releaseStatement(true);
    }

    /** The second half of {@link #commit}: makes the changes visible, and gives up the locks. */
    public void publish() {
        LogEntry log = newest;
        if (log != null) {
            newest = null;
            generation++;
            coordinator.commit(log);
            wakeWaiters();
        }
        end();
    }

    /** Takes a lock that lives as long as what it guards, waiting if need be. */
    public void acquire(Lock lock, LockMode mode) {
        for (Transaction blocker = lock.blocker(this, mode); blocker != null; blocker = lock.blocker(this, mode)) {
            waitFor(blocker);
        }
        lock.grant(this, mode);
    }

    /** Lets go of the latch until {@code blocker} gives up some lock; the caller then looks again. */
    public void waitFor(Transaction blocker) {
        for (Transaction link = blocker; link != null; link = link.stillAwaited()) {
            if (link == this) {
                throw new SqlError(SqlState.DEADLOCK_DETECTED, "deadlock detected")
                        .withDetail("This transaction would wait for one that is waiting for it.");
            }
        }
        awaited = blocker;
        awaitedReleases = blocker.releases;
        coordinator.waiters++;
        long start = System.nanoTime();
        try {
            while (stillAwaited() != null) {
                cancellation.check();
                if (lockTimeoutMillis > 0 && (System.nanoTime() - start) / 1_000_000 >= lockTimeoutMillis) {
                    throw new SqlError(SqlState.LOCK_NOT_AVAILABLE, "canceling statement due to lock timeout");
                }
                coordinator.wait(POLL_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Cancellation.interrupted(e);
        } finally {
            awaited = null;
            coordinator.waiters--;
        }
    }

    void wakeWaiters() {
        releases++;
        if (coordinator.waiters > 0) {
            coordinator.notifyAll();
        }
    }

    private @Nullable Transaction stillAwaited() {
        return awaited != null && awaited.releases == awaitedReleases ? awaited : null;
    }

    private void releaseStatement(boolean snapshotToo) {
        seesLatest = false;
        if (holdsPositions) {
            holdsPositions = false;
            coordinator.positionHolders--;
        }
        if (snapshotToo && snapshot != UNPINNED) {
            snapshot = UNPINNED;
            coordinator.pinnedSnapshots--;
        }
    }

    private void end() {
        releaseStatement(true);
        wrote = false;
        if (!reads.isEmpty()) {
            reads.clear();
        }
        coordinator.prune();
    }
}
