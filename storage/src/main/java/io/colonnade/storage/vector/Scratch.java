package io.colonnade.storage.vector;

import io.colonnade.resource.Heap;
import org.jspecify.annotations.Nullable;

/**
 * Buffers that one owner reuses from batch to batch. A vector made on them is <em>borrowed</em>: it holds until the
 * owner uses the scratch again, so whoever keeps its values copies them into a builder. Contents start undefined.
 */
public final class Scratch {
    private static final long[] NO_LONGS = {};
    private static final int[] NO_INTS = {};
    private static final byte[] NO_BYTES = {};
    private static final Object[] NO_OBJECTS = {};

    private long[] longs = NO_LONGS;
    private long[] bits = NO_LONGS;
    private int[] ints = NO_INTS;
    private byte[] bytes = NO_BYTES;
    private @Nullable Object[] objects = NO_OBJECTS;

    public long[] longs(int count) {
        if (longs.length < count) {
            Heap.requireArray((long) Long.BYTES * count);
            longs = new long[capacityFor(count)];
        }
        return longs;
    }

    public long[] bits(int count) {
        if (bits.length < Bits.words(count)) {
            bits = new long[Bits.words(capacityFor(count))];
        }
        return bits;
    }

    public int[] ints(int count) {
        if (ints.length < count) {
            ints = new int[capacityFor(count)];
        }
        return ints;
    }

    public byte[] bytes(int count) {
        if (bytes.length < count) {
            Heap.requireArray(count + count / 2);
            bytes = new byte[count + count / 2];
        }
        return bytes;
    }

    public @Nullable Object[] objects(int count) {
        if (objects.length < count) {
            objects = new Object[capacityFor(count)];
        }
        return objects;
    }

    private static int capacityFor(int count) {
        return count <= 2 || count > 1 << 16 ? count : Integer.highestOneBit(count - 1) << 1;
    }
}
