package io.colonnade.planner.evaluate;

import io.colonnade.storage.vector.Bits;

/** An exact set of longs from a modest range, a bit for each. Add every member before sharing it. */
public final class LongBitmap implements LongTest {
    private final long low;
    private final long span;
    private final long[] bits;

    public LongBitmap(long low, long high) {
        this.low = low;
        this.span = high - low;
        // Bit span + 1 stays clear and stands for every value outside the range.
        this.bits = new long[Bits.words((int) span + 2)];
    }

    /** Whether a bitmap for this range costs little beside {@code members} values. */
    public static boolean suits(long low, long high, long members) {
        long span = high - low;
        return span >= 0 && span < 1L << 30 && span < 2048 * members + (1 << 12);
    }

    public long low() {
        return low;
    }

    public long high() {
        return low + span;
    }

    /** The set itself: bit {@code i} stands for {@code low() + i}. */
    public long[] bits() {
        return bits;
    }

    public void add(long value) {
        Bits.set(bits, (int) (value - low));
    }

    @Override
    public int select(long[] values, int count, int[] positions) {
        long[] words = bits;
        long start = low;
        long last = span;
        int found = 0;
        for (int i = 0; i < count; i++) {
            long offset = values[i] - start;
            long outside = (offset | last - offset) >> 63;
            int bit = (int) ((offset & ~outside) | (last + 1 & outside));
            positions[found] = i;
            found += Bits.bit(words, bit);
        }
        return found;
    }

    @Override
    public boolean overlaps(long least, long most) {
        return least <= high() && most >= low;
    }
}
