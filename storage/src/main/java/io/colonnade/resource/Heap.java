package io.colonnade.resource;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.ref.WeakReference;
import java.util.List;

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
            // An array needs one unbroken stretch, and the fuller the heap, the more broken up is what is free.
            requireRoom((bytes <= SIZE / 64 ? 2 : mayBeOver(SIZE / 2) ? 6 : 4) * bytes, "column of values");
        }
    }

    /** Fails unless so many more bytes leave the host some room. {@code purpose} names what needs them. */
    public static void requireRoom(long bytes, String purpose) {
        if (bytes > REFUSE_ABOVE || (mayBeOver(COLLECT_ABOVE - bytes) && collect() && used() + bytes > REFUSE_ABOVE)) {
            throw new SqlError(SqlState.OUT_OF_MEMORY, "out of memory")
                    .withDetail("The " + purpose + " does not fit in what is left of the Java heap of " + (SIZE >> 20)
                            + " MB.");
        }
    }

    /** Only a collection tells garbage from data. Returns false if the JVM is set to ignore the request. */
    static boolean collect() {
        SoftCache.clearAll();
        WeakReference<Object> garbage = new WeakReference<>(new Object());
        System.gc();
        return garbage.refersTo(null);
    }

    private static boolean mayBeOver(long bytes) {
        return used() > bytes && used() - Generations.youngBytesWithRoomToAge() > bytes;
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    /** A class of its own, since looking the pools up is slow and only a full heap needs them. */
    private static final class Generations {
        private static final List<MemoryPoolMXBean> POOLS = ManagementFactory.getMemoryPoolMXBeans();

        /** New objects are mostly garbage. While the collector has room to keep them all, they are no reason to act. */
        static long youngBytesWithRoomToAge() {
            long young = 0;
            long room = 0;
            for (MemoryPoolMXBean pool : POOLS) {
                if (pool.getName().contains("Eden") || pool.getName().contains("Young")) {
                    young = pool.getUsage().getUsed();
                } else if (pool.getName().contains("Old") || pool.getName().contains("Tenured")) {
                    room = pool.getUsage().getMax() - pool.getUsage().getUsed();
                }
            }
            return Math.max(0, Math.min(young, room));
        }
    }
}
