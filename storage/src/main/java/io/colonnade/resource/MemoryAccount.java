package io.colonnade.resource;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One statement's share of the JVM-wide budget for working memory. Closing it gives everything back. */
public final class MemoryAccount implements AutoCloseable {
    private static final long DEFAULT_BUDGET = Runtime.getRuntime().maxMemory() / 10 * 6;
    private static final AtomicLong IN_USE = new AtomicLong();

    private final long budget;
    private final AtomicLong charged = new AtomicLong();
    private @Nullable List<MemoryAccount> parts;

    public MemoryAccount() {
        this(DEFAULT_BUDGET);
    }

    /** An account that refuses a charge once all the JVM's statements together would hold over {@code budget}. */
    public MemoryAccount(long budget) {
        this.budget = budget;
    }

    /** Charges {@code bytes}, or gives them back if negative. {@code purpose} names the structure in the error. */
    public void charge(long bytes, String purpose) {
        charged.addAndGet(bytes);
        if (IN_USE.addAndGet(bytes) > budget && bytes > 0) {
            throw new SqlError(SqlState.OUT_OF_MEMORY, "out of memory")
                    .withDetail("The " + purpose + " does not fit in the budget of " + (budget >> 20) + " MB.");
        }
    }

    /** An account that can be closed on its own, and is closed with this one. */
    public synchronized MemoryAccount part() {
        if (parts == null) {
            parts = new ArrayList<>();
        }
        MemoryAccount part = new MemoryAccount(budget);
        parts.add(part);
        return part;
    }

    @Override
    public void close() {
        if (parts != null) {
            parts.forEach(MemoryAccount::close);
            parts = null;
        }
        if (charged.get() != 0) {
            IN_USE.addAndGet(-charged.getAndSet(0));
        }
    }
}
