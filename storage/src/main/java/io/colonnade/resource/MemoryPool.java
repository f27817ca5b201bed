package io.colonnade.resource;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The bytes that one database holds, in its tables and for its statements. All pools add up to that of the JVM. */
public final class MemoryPool {
    /** For all databases together, unless a connection asks for more. */
    static final long DEFAULT_BUDGET = Heap.SIZE / 10 * 7;

    private static final MemoryPool JVM = new MemoryPool();
    /** This share of a budget is kept from tables, so that a full database can still be read. */
    private static final int WORKING_SHARE = 8;

    private final AtomicLong stored = new AtomicLong();
    private final AtomicLong working = new AtomicLong();

    /** What all the JVM's databases hold. */
    public static long bytesInUse() {
        Entry.settleAbandoned();
        return JVM.stored.getOpaque() + JVM.working.getOpaque();
    }

    /** What statements may still take, which is negative if they have too much. A budget of zero is the default. */
    long freeToWork(long budget) {
        long free = JVM.ownFreeToWork(Math.max(budget, DEFAULT_BUDGET));
        return budget == 0 ? free : Math.min(free, ownFreeToWork(budget));
    }

    long storedBytes() {
        return stored.getOpaque();
    }

    boolean hasRoomToStore(long budget) {
        return JVM.hasOwnRoomToStore(Math.max(budget, DEFAULT_BUDGET)) && (budget == 0 || hasOwnRoomToStore(budget));
    }

    private long ownFreeToWork(long budget) {
        return Math.max(budget - stored.getOpaque(), budget / WORKING_SHARE) - working.getOpaque();
    }

    private boolean hasOwnRoomToStore(long budget) {
        return stored.getOpaque() + Math.max(working.getOpaque(), budget / WORKING_SHARE) <= budget;
    }

    /** One account's bytes. They are given back when the account is closed, or else when it is found to be garbage. */
    static final class Entry extends WeakReference<MemoryAccount> {
        private static final long NANOS_BETWEEN_COLLECTIONS = 5_000_000_000L;
        private static final ReferenceQueue<MemoryAccount> ABANDONED = new ReferenceQueue<>();
        private static final Set<Entry> OPEN = ConcurrentHashMap.newKeySet();
        private static long lastCollectionNanos = System.nanoTime() - NANOS_BETWEEN_COLLECTIONS;

        private final AtomicLong ofPool;
        private final AtomicLong ofJvm;
        private final AtomicLong bytes = new AtomicLong();

        Entry(MemoryAccount account, MemoryPool pool, boolean stores) {
            super(account, ABANDONED);
            ofPool = stores ? pool.stored : pool.working;
            ofJvm = stores ? JVM.stored : JVM.working;
            OPEN.add(this);
            settleAbandoned();
        }

        long bytes() {
            return bytes.get();
        }

        void set(long total) {
            long change = total - bytes.getAndSet(total);
            ofPool.addAndGet(change);
            ofJvm.addAndGet(change);
        }

        void close() {
            set(0);
            OPEN.remove(this);
        }

        static void settleAbandoned() {
            for (Reference<?> next = ABANDONED.poll(); next != null; next = ABANDONED.poll()) {
                ((Entry) next).close();
            }
        }

        /** Before a refusal: finds the results and databases that were never closed, but does not keep the JVM at it. */
        static synchronized void findAbandoned() {
            if (System.nanoTime() - lastCollectionNanos > NANOS_BETWEEN_COLLECTIONS) {
                Heap.collect();
                lastCollectionNanos = System.nanoTime();
            }
            for (Entry entry : OPEN) {
                if (entry.refersTo(null)) {
                    entry.close();
                }
            }
        }
    }
}
