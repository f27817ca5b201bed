package io.colonnade.storage.transaction;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;

/** Locks on arbitrary names: advisory locks, and what uncommitted DDL has claimed. Each method takes the latch. */
public final class NamedLocks {
    private final Coordinator coordinator;
    private final Map<String, Lock> locks = new HashMap<>();

    NamedLocks(Coordinator coordinator) {
        this.coordinator = coordinator;
    }

    /**
     * Takes a lock, or returns false if that needs a wait that is not allowed.
     *
     * @param lasting whether the lock outlasts the transaction, until it is released as often as it was taken
     */
    public boolean acquire(Transaction holder, String name, LockMode mode, boolean lasting, boolean wait) {
        synchronized (coordinator) {
            for (Lock held = locks.get(name); held != null; held = locks.get(name)) {
                Transaction blocker = held.blocker(holder, mode);
                if (blocker == null) {
                    break;
                }
                if (!wait) {
                    return false;
                }
                holder.waitFor(blocker);
            }
            Lock lock = lockOn(name);
            if (lasting) {
                lock.grantLasting(holder, mode);
            } else {
                lock.grant(holder, mode);
            }
            return true;
        }
    }

    /** Releases one lasting hold, and tells whether there was one. */
    public boolean release(Transaction holder, String name, LockMode mode) {
        synchronized (coordinator) {
            Lock lock = locks.get(name);
            holder.wakeWaiters();
            return lock != null && lock.releaseLasting(holder, mode);
        }
    }

    /** Releases every lasting hold. */
    public void releaseAll(Transaction holder) {
        synchronized (coordinator) {
            for (Lock lock : new ArrayList<>(locks.values())) {
                while (lock.releaseLasting(holder, null)) {
                    holder.wakeWaiters();
                }
            }
        }
    }

    private Lock lockOn(String name) {
        Lock lock = locks.get(name);
        if (lock == null) {
            lock = new Lock() {
                @Override
                protected void freed() {
                    locks.remove(name);
                }
            };
            locks.put(name, lock);
        }
        return lock;
    }
}
