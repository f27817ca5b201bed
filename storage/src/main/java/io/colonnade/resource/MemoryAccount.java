package io.colonnade.resource;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytes that a statement, a result or a part of a table holds in a {@link MemoryPool}. Closing gives all back. */
public final class MemoryAccount implements AutoCloseable {
    /** The pool hears only of whole grains, so small statements and tables never touch what threads share. */
    private static final long GRAIN = 1 << 16;
    /** An operator that can spill keeps at most this many bytes for each one that it leaves to others. */
    private static final int KEPT_PER_BYTE_LEFT = 3;

    private static final int HEAP_SHARE_KEPT_FROM_TABLES = 16;

    private enum Use {
        STORING,
        WORKING,
        YIELDING
    }

    private final MemoryPool pool;
    private final long budget;
    private volatile Use use;
    private long held;
    private long storedWhenChecked;
    private MemoryPool.@Nullable Entry entry;
    private @Nullable List<Runnable> closings;

    private MemoryAccount(MemoryPool pool, long budget, Use use) {
        this.pool = pool;
        this.budget = budget;
        this.use = use;
    }

    /** For working memory, within a connection's budget. Zero is the default budget. */
    public static MemoryAccount working(MemoryPool pool, long budget) {
        return new MemoryAccount(pool, budget, Use.WORKING);
    }

    /** For stored data, which {@link #record} notes whatever the budget. Writers call {@link #requireRoomToStore}. */
    public static MemoryAccount storing(MemoryPool pool) {
        return new MemoryAccount(pool, 0, Use.STORING);
    }

    /** Charges {@code bytes}, or gives them back if negative. {@code purpose} names the structure in the error. */
    public void charge(long bytes, String purpose) {
        long total = add(bytes);
        if (total < 0) {
            return;
        } else if (use == Use.YIELDING && free() < total / KEPT_PER_BYTE_LEFT) {
            throw refusal(purpose);
        } else if (free() < 0) {
            MemoryPool.Entry.findAbandoned();
            if (free() < 0) {
                throw refusal(purpose);
            }
        }
        Heap.requireRoom(bytes, purpose);
    }

    /** Charges arrays that have an element, of a long at most, for each row. */
    public void chargeArrays(long rows, int bytesPerRow, String purpose) {
        charge(rows * bytesPerRow, purpose);
        Heap.requireArray(rows * Math.min(bytesPerRow, Long.BYTES));
    }

    /** Charges what can be done without, such as a cache's entry, and returns whether there was room. */
    public boolean tryCharge(long bytes) {
        if (add(bytes) >= 0 && isLarge()) {
            add(-bytes);
            return false;
        }
        return true;
    }

    /** Whether the account holds much, beside what is left. */
    public synchronized boolean isLarge() {
        return held >= GRAIN && held > free() / KEPT_PER_BYTE_LEFT;
    }

    /** Sets what the account holds. */
    public synchronized void record(long bytes) {
        add(bytes - held);
    }

    /** Returns the new total if the pool's has grown, and otherwise -1. */
    private synchronized long add(long bytes) {
        held += bytes;
        long grains = held - held % GRAIN;
        long before = entry == null ? 0 : entry.bytes();
        if (grains != before) {
            entry = entry == null ? new MemoryPool.Entry(this, pool, use == Use.STORING) : entry;
            entry.set(grains);
        }
        return grains > before ? held : -1;
    }

    /** How many bytes statements may still take. */
    public long free() {
        return pool.freeToWork(budget);
    }

    public void requireRoomToStore(String table) {
        if (!pool.hasRoomToStore(budget)) {
            MemoryPool.Entry.findAbandoned();
            if (!pool.hasRoomToStore(budget)) {
                throw refusal("table \"" + table + "\"");
            }
        }
        // Tables can take more of the heap than they count for, and must leave room to be read there too.
        long stored = pool.storedBytes();
        if (stored > storedWhenChecked) {
            Heap.requireRoom(Heap.SIZE / HEAP_SHARE_KEPT_FROM_TABLES, "table \"" + table + "\"");
        }
        storedWhenChecked = stored;
    }

    private SqlError refusal(String purpose) {
        boolean own = budget > 0
                && (budget >= MemoryPool.DEFAULT_BUDGET || MemoryPool.bytesInUse() < MemoryPool.DEFAULT_BUDGET / 4 * 3);
        long limit = own ? budget : MemoryPool.DEFAULT_BUDGET;
        return new SqlError(SqlState.OUT_OF_MEMORY, "out of memory")
                .withDetail("The " + purpose + " does not fit in the budget of "
                        + (limit >= 1 << 20 ? (limit >> 20) + " MB" : (limit >> 10) + " kB") + ".")
                .withHint(
                        own
                                ? "The option memory sets the budget."
                                : "All the JVM's databases share this budget, which grows with the Java heap.");
    }

    /** An account within the same budget that lives its own life. */
    public MemoryAccount sibling() {
        return working(pool, budget);
    }

    /** An account that can be closed on its own, and is closed with this one. */
    public MemoryAccount part() {
        return adopt(sibling());
    }

    /** A {@link #part} for an operator that can spill. It is refused while there is still room for those that cannot. */
    public MemoryAccount yieldingPart() {
        return adopt(new MemoryAccount(pool, budget, Use.YIELDING));
    }

    /** For when it is too late to spill. */
    public void stopYielding() {
        use = Use.WORKING;
    }

    private MemoryAccount adopt(MemoryAccount part) {
        onClose(new Runnable() {
            @Override
            public void run() {
                part.close();
            }
        });
        return part;
    }

    /** Has something else that the statement holds, such as a file, let go of with its memory. */
    public synchronized void onClose(Runnable closing) {
        closings = closings == null ? new ArrayList<>() : closings;
        closings.add(closing);
    }

    /** The account can be used again afterwards. */
    @Override
    public synchronized void close() {
        if (closings != null) {
            for (Runnable closing : closings) {
                closing.run();
            }
            closings = null;
        }
        if (entry != null) {
            entry.close();
            entry = null;
        }
        held = 0;
    }
}
