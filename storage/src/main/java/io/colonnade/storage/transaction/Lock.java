package io.colonnade.storage.transaction;

import org.jspecify.annotations.Nullable;

/** A lock on a table, a row or a name. Used under the latch. */
public class Lock {
    private @Nullable Hold first;

    /** A transaction other than {@code asker} that holds the lock in a way that excludes {@code mode}. */
    public final @Nullable Transaction blocker(Transaction asker, LockMode mode) {
        for (Hold hold = first; hold != null; hold = hold.next) {
            if (hold.owner != asker && hold.mode.conflictsWith(mode)) {
                return hold.owner;
            }
        }
        return null;
    }

    /** Takes the lock, which has no {@link #blocker}, until the transaction ends or rolls back past this point. */
    public final void grant(Transaction holder, LockMode mode) {
        for (Hold hold = first; hold != null; hold = hold.next) {
            if (hold.owner == holder && hold.mode == mode && !hold.lasting) {
                return;
            }
        }
        first = new Hold(holder, mode, false, first);
        holder.log(first);
    }

    /** Called when the last holder has let go. */
    protected void freed() {}

    final void grantLasting(Transaction holder, LockMode mode) {
        first = new Hold(holder, mode, true, first);
    }

    /** Gives up one hold that outlasts transactions: of {@code mode}, or of any if that is null. */
    final boolean releaseLasting(Transaction holder, @Nullable LockMode mode) {
        for (Hold hold = first; hold != null; hold = hold.next) {
            if (hold.owner == holder && hold.lasting && (mode == null || hold.mode == mode)) {
                hold.release();
                return true;
            }
        }
        return false;
    }

    private final class Hold extends LogEntry {
        private final LockMode mode;
        private final boolean lasting;
        private @Nullable Hold next;

        Hold(Transaction holder, LockMode mode, boolean lasting, @Nullable Hold next) {
            super(holder);
            this.mode = mode;
            this.lasting = lasting;
            this.next = next;
        }

        @Override
        protected void commit() {
            release();
        }

        @Override
        protected void rollBack() {
            release();
        }

        void release() {
            if (first == this) {
                first = next;
            }
            for (Hold hold = first; hold != null; hold = hold.next) {
                if (hold.next == this) {
                    hold.next = next;
                }
            }
            if (first == null) {
                freed();
            }
        }
    }
}
