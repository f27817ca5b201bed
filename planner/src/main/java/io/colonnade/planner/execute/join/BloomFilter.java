package io.colonnade.planner.execute.join;

import io.colonnade.storage.vector.Hashing;
import io.colonnade.storage.vector.LongTest;
import io.colonnade.storage.vector.LongVector;

/** A set of longs from a wide range that may also admit a few others. Each member sets three bits of one word. */
final class BloomFilter implements LongTest {
    private final long low;
    private final long high;
    private final long[] words;
    private final int shift;

    /** {@code members} has tight bounds and no NULLs. */
    BloomFilter(LongVector members) {
        low = members.low();
        high = members.high();
        words = new long[Integer.highestOneBit(Math.max(64, members.size() / 2))];
        shift = Long.numberOfLeadingZeros(words.length - 1L);
        for (int row = 0; row < members.size(); row++) {
            long hash = Hashing.combine(0, members.getLong(row));
            words[(int) (hash >>> shift)] |= bitsOf(hash);
        }
    }

    @Override
    public int select(long[] values, int count, int[] positions) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            long hash = Hashing.combine(0, values[i]);
            long missing = bitsOf(hash) & ~words[(int) (hash >>> shift)];
            positions[found] = i;
            found += (int) ((missing - 1 & ~missing) >>> 63);
        }
        return found;
    }

    @Override
    public boolean overlaps(long least, long most) {
        return least <= high && most >= low;
    }

    private static long bitsOf(long hash) {
        return 1L << (hash >>> 20) | 1L << (hash >>> 26) | 1L << (hash >>> 32);
    }
}
