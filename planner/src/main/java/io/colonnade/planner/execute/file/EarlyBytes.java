package io.colonnade.planner.execute.file;

import io.colonnade.resource.MemoryAccount;

/** Counts what has been decoded ahead of its reader, within the statement's budget. */
final class EarlyBytes {
    // Not a part of the statement's account, since a helper may outlive the statement.
    private final MemoryAccount memory;
    private long held;
    private boolean closed;

    EarlyBytes(MemoryAccount statement) {
        memory = statement.sibling();
        statement.onClose(this::close);
    }

    /** Also false if memory is short, or the statement has ended. */
    synchronized boolean areFewerThan(long bytes) {
        return !closed && held < bytes && !memory.isLarge();
    }

    synchronized void add(long bytes) {
        held += bytes;
        if (!closed) {
            memory.record(held);
        }
    }

    private synchronized void close() {
        closed = true;
        memory.close();
    }
}
