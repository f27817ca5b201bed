package io.colonnade.storage.transaction;

import org.jspecify.annotations.Nullable;

/** One change in a transaction's log. Its methods run under the latch. */
public abstract class LogEntry {
    static final long UNCOMMITTED = Long.MAX_VALUE;

    final Transaction owner;
    final long generation;
    long committedAt = UNCOMMITTED;

    /** The entry before this one in an open transaction; the one after it once committed. */
    @Nullable
    LogEntry link;

    protected LogEntry(Transaction owner) {
        this.owner = owner;
        this.generation = owner.generation;
    }

    public final Transaction owner() {
        return owner;
    }

    public final boolean isCommitted() {
        return committedAt != UNCOMMITTED;
    }

    /** Whether {@code transaction} made this change since its latest savepoint, and so may still add to it. */
    public final boolean isOpenTo(Transaction transaction) {
        return owner == transaction && generation == transaction.generation;
    }

    protected void commit() {}

    protected abstract void rollBack();

    /** Called after {@link #commit}, once every snapshot sees the change. */
    protected void settle() {}
}
