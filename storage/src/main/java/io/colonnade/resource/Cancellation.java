package io.colonnade.resource;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Polled by every loop that can run long, so that another thread, an interrupt or a deadline can stop a statement. */
public final class Cancellation {
    /** Lets the short statements with which an interrupted thread cleans up run to their end. */
    private static final long INTERRUPT_GRACE_NANOS = 50_000_000;

    private static final int POLLS_PER_CHECK = 256;
    private static final int ROWS_PER_CHECK = 1 << 14;
    /**
     * A helper thread's statement; or, weakly, the cancellation that a host's thread last used. That one can stay there
     * between statements, which spares small ones the writes, and holds on to no class of ours.
     */
    private static final ThreadLocal<AtomicReference<@Nullable Object>> SLOT = new ThreadLocal<>();
    // Shared without a lock: a lost count only puts the next check off.
    private static int polls;

    private final WeakReference<Cancellation> self = new WeakReference<>(this);
    private AtomicReference<@Nullable Object> callersSlot = slot();
    private boolean running;
    private volatile boolean requested;
    private boolean timed;
    private long deadlineNanos;
    private @Nullable Thread caller;
    private long interruptedAtNanos;

    /** The statement that this thread works for, if any. */
    public static @Nullable Cancellation current() {
        Object held = slot().getPlain();
        if (held instanceof WeakReference<?> last) {
            return last.get() instanceof Cancellation own && own.running && own.caller == Thread.currentThread()
                    ? own
                    : null;
        }
        return (Cancellation) held;
    }

    private static AtomicReference<@Nullable Object> slot() {
        AtomicReference<@Nullable Object> slot = SLOT.get();
        if (slot == null) {
            slot = new AtomicReference<>();
            SLOT.set(slot);
        }
        return slot;
    }

    /** Has a helper thread work for a statement, or for none. */
    public static void setCurrent(@Nullable Cancellation statement) {
        slot().setPlain(statement);
    }

    /**
     * For code that has no context at hand, such as a walk over a tree or a function's inner loop. Now and then it checks
     * the statement that this thread works for, and that the heap is not about to run out.
     */
    public static void poll() {
        if (++polls % POLLS_PER_CHECK == 0) {
            Cancellation statement = current();
            if (statement != null) {
                statement.check();
                Heap.requireRoom(0, "statement");
            }
        }
    }

    /** For a loop over more rows than a batch has: checks this thread's statement at every so many. */
    public static void pollAt(int row) {
        if ((row + 1) % ROWS_PER_CHECK == 0) {
            checkCurrent();
        }
    }

    /** For between passes whose loops are too tight to poll in. */
    public static void checkCurrent() {
        Cancellation statement = current();
        if (statement != null) {
            statement.check();
        }
    }

    /** Starts a statement on this thread, until {@link #leave}. Zero means no time limit. */
    public void start(long timeoutMillis) {
        forgetRequest();
        timed = timeoutMillis > 0;
        if (timed) {
            deadlineNanos = System.nanoTime() + timeoutMillis * 1_000_000;
        }
        resume();
    }

    /** Goes on, without a time limit, with a statement that has returned; until {@link #leave}. */
    public void resume() {
        if (caller != Thread.currentThread()) {
            caller = Thread.currentThread();
            callersSlot = slot();
        }
        if (callersSlot.getPlain() != self) {
            callersSlot.setPlain(self);
        }
        interruptedAtNanos = 0;
        running = true;
    }

    public void leave() {
        timed = false;
        running = false;
    }

    public void cancel() {
        requested = true;
    }

    public void forgetRequest() {
        if (requested) {
            requested = false;
        }
    }

    public void check() {
        if (requested) {
            throw new SqlError(SqlState.QUERY_CANCELED, "canceling statement due to user request");
        }
        if (timed && System.nanoTime() - deadlineNanos > 0) {
            throw new SqlError(SqlState.QUERY_CANCELED, "canceling statement due to statement timeout");
        }
        if (caller != null && caller.isInterrupted()) {
            long now = System.nanoTime();
            if (interruptedAtNanos == 0) {
                interruptedAtNanos = now;
            } else if (now - interruptedAtNanos > INTERRUPT_GRACE_NANOS) {
                throw interrupted(null);
            }
        }
    }

    public static SqlError interrupted(@Nullable Throwable cause) {
        return new SqlError(SqlState.QUERY_CANCELED, "canceling statement because its thread was interrupted", cause);
    }
}
