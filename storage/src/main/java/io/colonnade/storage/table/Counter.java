package io.colonnade.storage.table;

import org.jspecify.annotations.Nullable;

/** The state of a sequence. It moves outside transactions, under its own monitor. */
public final class Counter {
    /** False while its creation is uncommitted, and once its removal is committed. */
    boolean committed;

    final boolean durable;
    private long value;
    private boolean used;

    Counter(long value, boolean used, boolean durable) {
        this.durable = durable;
        this.value = value;
        this.used = used;
    }

    public synchronized long value() {
        return value;
    }

    /** Whether {@link #value} has been handed out, or is still to come. */
    public synchronized boolean isUsed() {
        return used;
    }

    public synchronized void set(long newValue, boolean isUsed) {
        value = newValue;
        used = isUsed;
    }

    /** Hands out the next value, or returns null at the end of a range that does not cycle. */
    public synchronized @Nullable Long advance(long increment, long minimum, long maximum, boolean cycle) {
        if (used) {
            long next = value + increment;
            boolean overflowed = ((value ^ next) & (increment ^ next)) < 0;
            if (overflowed || next < minimum || next > maximum) {
                if (!cycle) {
                    return null;
                }
                next = increment > 0 ? minimum : maximum;
            }
            value = next;
        }
        used = true;
        return value;
    }

    synchronized Counter fork() {
        Counter fork = new Counter(value, used, false);
        fork.committed = true;
        return fork;
    }
}
