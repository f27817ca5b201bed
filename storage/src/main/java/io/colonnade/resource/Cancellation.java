package io.colonnade.resource;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;

/** Polled by every loop that can run long, so that another thread or a deadline can stop a statement. */
public final class Cancellation {
    private volatile boolean requested;
    private boolean timed;
    private long deadlineNanos;

    /** Prepares for the next statement; zero means no time limit. */
    public void reset(long timeoutMillis) {
        if (requested) {
            requested = false;
        }
        timed = timeoutMillis > 0;
        if (timed) {
            deadlineNanos = System.nanoTime() + timeoutMillis * 1_000_000;
        }
    }

    /** Lifts the time limit, for work that goes on after its statement has returned. */
    public void stopClock() {
        timed = false;
    }

    public void cancel() {
        requested = true;
    }

    public void check() {
        if (requested) {
            throw new SqlError(SqlState.QUERY_CANCELED, "canceling statement due to user request");
        }
        if (timed && System.nanoTime() - deadlineNanos > 0) {
            throw new SqlError(SqlState.QUERY_CANCELED, "canceling statement due to statement timeout");
        }
    }
}
