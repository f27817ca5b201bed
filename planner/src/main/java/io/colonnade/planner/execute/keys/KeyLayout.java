package io.colonnade.planner.execute.keys;

import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import java.util.Arrays;

/** Where each key column's bits lie in the words of a packed key. Fields are as narrow as the values seen allow. */
final class KeyLayout {
    private final Range[] ranges;
    private final Place[] values;
    private final Place[] nullFlags;
    private int words = 1;
    private int bitsInLastWord;

    /** The {@code 2^bits} longs from {@code low} on, and perhaps NULL. */
    record Range(long low, int bits, boolean nullable) {
        static Range covering(long low, long high, boolean nullable) {
            int bits = Long.SIZE - Long.numberOfLeadingZeros(high - low);
            // A range must not run past the greatest long.
            return new Range(
                    bits == Long.SIZE ? Long.MIN_VALUE : Math.min(low, Long.MAX_VALUE - maskOf(bits)), bits, nullable);
        }

        long high() {
            return low + maskOf(bits);
        }

        boolean holds(LongVector vector) {
            return vector.low() >= low && vector.high() <= high() && (nullable || vector.validity() == null);
        }

        /** A range that holds the vector too. It at least doubles when it grows, so that keys are seldom repacked. */
        Range widenedFor(LongVector vector) {
            boolean nulls = nullable || vector.validity() != null;
            Range tight = covering(Math.min(low, vector.low()), Math.max(high(), vector.high()), nulls);
            long top = Math.max(high(), vector.high());
            boolean growsDownwards = vector.low() < low && tight.bits < Long.SIZE && top - maskOf(tight.bits) <= top;
            return growsDownwards ? new Range(top - maskOf(tight.bits), tight.bits, nulls) : tight;
        }
    }

    private record Place(int word, int shift) {}

    KeyLayout(Range[] ranges) {
        this.ranges = ranges;
        this.values = new Place[ranges.length];
        this.nullFlags = new Place[ranges.length];
        for (int key = 0; key < ranges.length; key++) {
            values[key] = allot(ranges[key].bits);
            nullFlags[key] = allot(ranges[key].nullable ? 1 : 0);
        }
    }

    int words() {
        return words;
    }

    int bits() {
        return (words - 1) * Long.SIZE + bitsInLastWord;
    }

    Range range(int key) {
        return ranges[key];
    }

    /** Packs keys into {@code out[word][row]}. A value outside its range gives some other key. */
    void pack(LongVector[] keys, int count, long[][] out) {
        boolean firstOverwrites = keys.length > 0 && (keys[0].validity() == null || !ranges[0].nullable);
        for (int word = firstOverwrites ? 1 : 0; word < words; word++) {
            Arrays.fill(out[word], 0, count, 0);
        }
        for (int key = 0; key < keys.length; key++) {
            long[] in = keys[key].values();
            long[] validity = keys[key].validity();
            long[] word = out[values[key].word];
            long low = ranges[key].low;
            long mask = maskOf(ranges[key].bits);
            int shift = values[key].shift;
            if (key == 0 && firstOverwrites) {
                for (int row = 0; row < count; row++) {
                    word[row] = (in[row] - low) & mask;
                }
            } else if (validity == null || !ranges[key].nullable) {
                for (int row = 0; row < count; row++) {
                    word[row] |= (in[row] - low & mask) << shift;
                }
            } else {
                long[] flags = out[nullFlags[key].word];
                int flagShift = nullFlags[key].shift;
                for (int row = 0; row < count; row++) {
                    long present = Bits.bit(validity, row);
                    word[row] |= (in[row] - low & mask & -present) << shift;
                    flags[row] |= (present ^ 1) << flagShift;
                }
            }
        }
    }

    /** Sets {@code ids[row]} to -1 where a key lies outside this layout. */
    void rejectOutliers(LongVector[] keys, int count, int[] ids) {
        for (int key = 0; key < keys.length; key++) {
            Range range = ranges[key];
            if (range.holds(keys[key])) {
                continue;
            }
            long[] in = keys[key].values();
            long[] validity = keys[key].validity();
            long outside = ~maskOf(range.bits);
            for (int row = 0; row < count; row++) {
                if (Bits.isValid(validity, row) ? (in[row] - range.low & outside) != 0 : !range.nullable) {
                    ids[row] = -1;
                }
            }
        }
    }

    LongVector unpack(int key, long[][] packed, int[] ids, int count, Scratch scratch) {
        Range range = ranges[key];
        long[] word = packed[values[key].word];
        long mask = maskOf(range.bits);
        int shift = values[key].shift;
        long[] out = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            out[i] = range.low + (word[ids[i]] >>> shift & mask);
        }
        long[] validity = null;
        if (range.nullable) {
            validity = scratch.bits(count);
            Arrays.fill(validity, -1L);
            for (int i = 0; i < count; i++) {
                validity[i >>> 6] &= ~((packed[nullFlags[key].word][ids[i]] >>> nullFlags[key].shift & 1) << i);
            }
        }
        return new LongVector(out, count, validity, range.low, range.high());
    }

    private Place allot(int bits) {
        if (bitsInLastWord + bits > Long.SIZE) {
            words++;
            bitsInLastWord = 0;
        }
        bitsInLastWord += bits;
        return new Place(words - 1, bitsInLastWord - bits);
    }

    private static long maskOf(int bits) {
        return bits == 0 ? 0 : -1L >>> -bits;
    }
}
