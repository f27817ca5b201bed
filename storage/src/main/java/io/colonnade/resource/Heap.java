package io.colonnade.resource;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.lang.ref.WeakReference;

/**
 * The last guard before an {@link OutOfMemoryError}, which could strike any of the host's threads. It covers what no
 * {@link MemoryAccount} is charged for: single values, syntax trees and plans, and the host's own objects.
 */
public final class Heap {
    /** The most bytes in one text, binary string, JSON document or array. */
    public static final int LARGEST_VALUE = 1 << 28;

    static final long SIZE = Runtime.getRuntime().maxMemory();
    private static final int SMALL = 1 << 18;
    /** A value that a function makes exists as characters, as bytes and in a growing vector, all at once. */
    private static final int COPIES_OF_A_VALUE = 5;

    /** A collector needs some megabytes to work in, however small the heap. */
    private static final long RESERVE = Math.max(SIZE / 100 * 8, Math.min(SIZE / 4, 12 << 20));

    private static final long COLLECT_ABOVE = SIZE - RESERVE;
    // The gap between the two keeps collections apart.
    private static final long REFUSE_ABOVE = COLLECT_ABOVE - SIZE / 100 * 7;

    private Heap() {}

    /** To be called before a value of about this size is made or taken apart. */
    public static void requireValue(long bytes) {
        if (bytes > SMALL) {
            requireWithinLimit(bytes);
            requireRoom(COPIES_OF_A_VALUE * bytes, "value");
        }
    }

    public static void requireWithinLimit(long valueBytes) {
        if (valueBytes > LARGEST_VALUE) {
            throw new SqlError(SqlState.PROGRAM_LIMIT_EXCEEDED, "requested length too large")
                    .withDetail("A value can have at most " + (LARGEST_VALUE >> 20) + " MB.");
        }
    }

    /** To be called before an array is made whose size the user decides. */
    public static void requireArray(long bytes) {
        if (bytes > SMALL) {
            // An array needs one unbroken stretch, which may be half of what is free.
            requireRoom(2 * bytes, "column of values");
        }
    }

    /** Fails unless so many more bytes leave the host some room. {@code purpose} names what needs them. */
    public static void requireRoom(long bytes, String purpose) {
        if (bytes > REFUSE_ABOVE || (used() + bytes > COLLECT_ABOVE && collect() && used() + bytes > REFUSE_ABOVE)) {
            throw new SqlError(SqlState.OUT_OF_MEMORY, "out of memory")
                    .withDetail("The " + purpose + " does not fit in what is left of the Java heap of " + (SIZE >> 20)
                            + " MB.");
        }
    }

    /** Only a collection tells garbage from data. Returns false if the JVM is set to ignore the request. */
    static boolean collect() {
        WeakReference<Object> garbage = new WeakReference<>(new Object());
        System.gc();
        return garbage.refersTo(null);
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
