package io.colonnade.storage.transaction;

import io.colonnade.resource.Cancellation;
import io.colonnade.resource.MemoryPool;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the transactions of one database share. Its monitor is the database's <em>latch</em>: it covers every change to
 * tables, indexes and locks, and is let go during a wait for a lock.
 */
public final class Coordinator {
    /** Work, such as compaction, that moves rows and so waits until no statement holds their positions. */
    public interface Upkeep {
        void tidy();
    }

    long clock;
    int pinnedSnapshots;
    int positionHolders;
    int waiters;

    private final List<Transaction> transactions = new ArrayList<>();
    private final NamedLocks namedLocks = new NamedLocks(this);
    private final MemoryPool memory = new MemoryPool();
    private final List<Upkeep> upkeep = new ArrayList<>();
    private @Nullable LogEntry oldestUnsettled;
    private @Nullable LogEntry newestUnsettled;

    /** A connection's transaction object, which serves all its transactions in turn. */
    public synchronized Transaction connect(Cancellation cancellation) {
        Transaction transaction = new Transaction(this, cancellation);
        transactions.add(transaction);
        return transaction;
    }

    public synchronized void disconnect(Transaction transaction) {
        transaction.rollBack();
        namedLocks.releaseAll(transaction);
        transactions.remove(transaction);
    }

    public MemoryPool memory() {
        return memory;
    }

    public NamedLocks namedLocks() {
        return namedLocks;
    }

    /** The time of the latest commit. */
    public long clock() {
        return clock;
    }

    public void schedule(Upkeep work) {
        upkeep.add(work);
    }

    /** Commits a log, given by its newest entry. */
    void commit(LogEntry newest) {
        long time = ++clock;
        LogEntry oldest = null;
        for (LogEntry entry = newest; entry != null; ) {
            LogEntry earlier = entry.link;
            entry.link = oldest;
            oldest = entry;
            entry = earlier;
        }
        for (LogEntry entry = oldest; entry != null; entry = entry.link) {
            entry.committedAt = time;
            entry.commit();
        }
        if (newestUnsettled != null) {
            newestUnsettled.link = oldest;
            newestUnsettled = newest;
        } else if (pinnedSnapshots > 0) {
            oldestUnsettled = oldest;
            newestUnsettled = newest;
        } else {
            settle(oldest, time);
        }
    }

    /** Forgets the versions that no snapshot needs any more, and does the upkeep that is due. */
    void prune() {
        if (oldestUnsettled != null) {
            long horizon = clock;
            for (int i = 0; pinnedSnapshots > 0 && i < transactions.size(); i++) {
                horizon = Math.min(horizon, transactions.get(i).snapshotTime());
            }
            oldestUnsettled = settle(oldestUnsettled, horizon);
            if (oldestUnsettled == null) {
                newestUnsettled = null;
            }
        }
        while (positionHolders == 0 && !upkeep.isEmpty()) {
            upkeep.remove(upkeep.size() - 1).tidy();
        }
    }

    private static @Nullable LogEntry settle(@Nullable LogEntry oldest, long horizon) {
        LogEntry entry = oldest;
        while (entry != null && entry.committedAt <= horizon) {
            LogEntry next = entry.link;
            entry.link = null;
            entry.settle();
            entry = next;
        }
        return entry;
    }
}
