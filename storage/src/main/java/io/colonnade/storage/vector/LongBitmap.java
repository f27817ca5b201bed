package io.colonnade.storage.vector;

/** An exact set of longs from a modest range, a bit for each. Add every member before sharing it. */
public final class LongBitmap implements LongTest {
    private final long low;
    private final long span;
    private final long[] bits;

    public LongBitmap(long low, long high) {
        this.low = low;
        this.span = high - low;
        // A power of two with room to spare: values a little outside the range wrap around onto clear bits.
        this.bits = new long[Integer.highestOneBit(Bits.words((int) (span + span / 8) + 2)) * 2];
    }

    /** Whether a bitmap for this range costs little beside {@code members} values. */
    public static boolean suits(long low, long high, long members) {
        long span = high - low;
        return span >= 0 && span < 1L << 29 && span < 2048 * members + (1 << 12);
    }

    /** Bit {@code index} modulo the size of the bitmap, which the JIT compiler reads without a bounds check. */
    public static long wrappedBit(long[] bitmap, int index) {
        return (bitmap[(index >>> 6) & (bitmap.length - 1)] >>> index) & 1;
    }

    /** The 64 bits from {@code index} on, modulo the size of the bitmap. */
    public static long wrappedWord(long[] bitmap, int index) {
        int last = bitmap.length - 1;
        return bitmap[(index >>> 6) & last] >>> index | (bitmap[((index >>> 6) + 1) & last] << 1) << ~index;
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

    public long footprint() {
        return 8L * bits.length;
    }

    public void add(long value) {
        Bits.set(bits, (int) (value - low));
    }

    /** Whether {@link #wrappedBit} of {@code value - low()} is right for every value from {@code least} to {@code most}. */
    public boolean wrapsSafely(long least, long most) {
        long both = Math.max(most, high()) - Math.min(least, low);
        return both >= 0 && both < (long) Long.SIZE * bits.length;
    }

    @Override
    public int select(LongVector vector, int[] rows) {
        long[] validity = vector.validity();
        if (validity != null && Bits.count(validity, vector.size()) < vector.size() / 2) {
            return retainMembers(vector.values(), rows, Bits.rowsOf(validity, vector.size(), rows));
        }
        if (!wrapsSafely(vector.low(), vector.high())) {
            return LongTest.super.select(vector, rows);
        }
        long[] values = vector.values();
        long[] words = bits;
        int found = 0;
        for (int row = 0; row < vector.size(); row++) {
            rows[found] = row;
            found += (int) wrappedBit(words, (int) (values[row] - low));
        }
        return Bits.retain(vector.validity(), rows, found);
    }

    @Override
    public int select(long[] values, int count, int[] positions) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            long offset = values[i] - low;
            positions[found] = i;
            found += bitAt(offset);
        }
        return found;
    }

    private int retainMembers(long[] values, int[] rows, int count) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[found] = row;
            found += bitAt(values[row] - low);
        }
        return found;
    }

    private int bitAt(long offset) {
        return (int) (wrappedBit(bits, (int) offset) & ~((offset | (span - offset)) >> 63));
    }

    /** Exact for a short range, so that a scan of sorted keys skips the stretches between members. */
    @Override
    public boolean overlaps(long least, long most) {
        if (least > high() || most < low) {
            return false;
        }
        int first = (int) (Math.max(least, low) - low);
        int last = (int) (Math.min(most, high()) - low);
        for (int word = first >>> 6; word <= last >>> 6; word++) {
            if (bits[word] != 0) {
                return true;
            }
        }
        return false;
    }
}
