package io.colonnade.planner.files.csv;

import io.colonnade.storage.vector.Hashing;
import io.colonnade.storage.vector.Words;

/**
 * Remembers how short numbers were spelled: their length, their marks and signs, and whether they start with a zero.
 * Another of the same shape says nothing new about its column.
 */
final class NumberShapes {
    static final long NONE = 0;

    private static final int SLOT_BITS = 6;

    private final long[] seen = new long[1 << SLOT_BITS];

    /** The text with each digit as a one, except a zero in the first two places; or {@link #NONE} if it is too long. */
    static long of(byte[] text, int from, int to) {
        long word = to - from > Long.BYTES ? NONE : Words.prefix(text, from, to);
        long values = word ^ '0' * Words.LOW_BITS;
        long fromTen = values + 0x76 * Words.LOW_BITS | values;
        long nonZero = values + 0x7F * Words.LOW_BITS | -1L << Short.SIZE;
        long replaced = ((~fromTen & nonZero) >>> 7 & Words.LOW_BITS) * 0xFF;
        // A zero byte at the end would look like no byte at all.
        return text[to - 1] == 0 ? NONE : (word & ~replaced) | ('1' * Words.LOW_BITS & replaced);
    }

    boolean has(long shape) {
        return shape != NONE && seen[slotOf(shape)] == shape;
    }

    void add(long shape) {
        seen[slotOf(shape)] = shape;
    }

    private static int slotOf(long shape) {
        return (int) (Hashing.combine(0, shape) >>> -SLOT_BITS);
    }
}
