package io.colonnade.storage.encoding;

import io.colonnade.storage.vector.ClassCopies;
import io.colonnade.storage.vector.LongBitmap;
import io.colonnade.storage.vector.Words;
import java.lang.invoke.MethodHandles;

/**
 * The only source of {@link CodeLoops}. {@link WidthLoops} copies this class for each busy width, so it must stand
 * alone. The tests turn a group of eight codes into one byte of flags, with no branch and no store for each row.
 */
final class CodeScanner implements CodeLoops {
    // In a copy, the one width that it serves, which the JIT compiler folds into the loops; otherwise zero.
    private static final int FIXED_WIDTH = ClassCopies.numberOf(MethodHandles.lookup());

    private static int bits(int width) {
        return FIXED_WIDTH == 0 ? width : FIXED_WIDTH;
    }

    @Override
    public void unpack(byte[] data, int width, int firstGroup, int count, long base, long[] out) {
        int bits = bits(width);
        long low = (1L << bits) - 1;
        for (int i = 0, at = firstGroup * bits; i < count; i += 8, at += bits) {
            long first = Words.at(data, at);
            long second = pairAt(data, at, bits, 1, first);
            long third = pairAt(data, at, bits, 2, second);
            long fourth = pairAt(data, at, bits, 3, third);
            out[i] = base + (first & low);
            out[i + 1] = base + ((first >>> bits) & low);
            out[i + 2] = base + (second & low);
            out[i + 3] = base + ((second >>> bits) & low);
            out[i + 4] = base + (third & low);
            out[i + 5] = base + ((third >>> bits) & low);
            out[i + 6] = base + (fourth & low);
            out[i + 7] = base + ((fourth >>> bits) & low);
        }
    }

    @Override
    public void unpack(byte[] data, int width, int firstGroup, int count, int[] out) {
        int bits = bits(width);
        int low = (1 << bits) - 1;
        for (int i = 0, at = firstGroup * bits; i < count; i += 8, at += bits) {
            long first = Words.at(data, at);
            long second = pairAt(data, at, bits, 1, first);
            long third = pairAt(data, at, bits, 2, second);
            long fourth = pairAt(data, at, bits, 3, third);
            out[i] = (int) first & low;
            out[i + 1] = (int) (first >>> bits) & low;
            out[i + 2] = (int) second & low;
            out[i + 3] = (int) (second >>> bits) & low;
            out[i + 4] = (int) third & low;
            out[i + 5] = (int) (third >>> bits) & low;
            out[i + 6] = (int) fourth & low;
            out[i + 7] = (int) (fourth >>> bits) & low;
        }
    }

    /** A word that starts with one of a group's four pairs of codes. A copy takes it from the word before, if that holds it. */
    private static long pairAt(byte[] data, int at, int bits, int pair, long before) {
        boolean atHand = FIXED_WIDTH != 0 && (bits <= Byte.SIZE || (bits <= WIDEST_FOUR_TO_A_WORD && pair != 2));
        return atHand ? before >>> (2 * bits) : Words.at(data, at + ((pair * bits) >>> 2)) >>> ((2 * pair * bits) & 7);
    }

    @Override
    public void inSmallSet(byte[] data, int width, int firstGroup, int groups, long members, byte[] flags) {
        int bits = bits(width);
        // A shift reads six bits; with the set repeated, the neighbouring code's bits among them do no harm.
        long set = bits == WIDEST_FOR_SMALL_SETS ? members : members & ((1L << (1 << bits)) - 1);
        for (int period = 1 << bits; period < Long.SIZE; period *= 2) {
            set |= set << period;
        }
        for (int group = 0, at = firstGroup * bits; group < groups; group++, at += bits) {
            long word = Words.at(data, at);
            long half = word >>> (4 * bits);
            flags[group] = (byte) (flagsOfFour(word, bits, set) | flagsOfFour(half, bits, set) << 4);
        }
    }

    private static long flagsOfFour(long codes, int bits, long set) {
        return ((set >>> codes) & 1)
                | ((set >>> (codes >>> bits)) & 1) << 1
                | ((set >>> (codes >>> (2 * bits))) & 1) << 2
                | ((set >>> (codes >>> (3 * bits))) & 1) << 3;
    }

    @Override
    public void inRange(byte[] data, int width, int firstGroup, int groups, long low, long high, byte[] flags) {
        int bits = bits(width);
        if (bits > WIDEST_FOUR_TO_A_WORD) {
            inRangeByPairs(data, bits, firstGroup, groups, low, high, flags);
            return;
        }
        long ones = 1 | 1L << bits | 1L << (2 * bits) | 1L << (3 * bits);
        long tops = ones << (bits - 1);
        long lows = low * ones;
        long spans = (high - low) * ones;
        // Multiplying by this moves the four fields' top bits side by side into the word's top four.
        long collector = 0;
        for (int field = 0; field < 4; field++) {
            collector |= 1L << (61 + field - (field + 1) * bits);
        }
        for (int group = 0, at = firstGroup * bits; group < groups; group++, at += bits) {
            long first = within(Words.at(data, at), tops, lows, spans);
            long second = within(Words.at(data, at + (bits >>> 1)) >>> ((4 * bits) & 7), tops, lows, spans);
            flags[group] = (byte) ((first * collector) >>> 60 | ((second * collector) >>> 60) << 4);
        }
    }

    private static void inRangeByPairs(
            byte[] data, int width, int firstGroup, int groups, long low, long high, byte[] flags) {
        int bits = bits(width);
        long ones = 1 | 1L << bits;
        long tops = ones << (bits - 1);
        long lows = low * ones;
        long spans = (high - low) * ones;
        for (int group = 0, at = firstGroup * bits; group < groups; group++, at += bits) {
            // The pairs' flags are set two bits apart: those of their first codes below bit 8, the others a field
            // higher.
            long found = within(pairAt(data, at, bits, 0, 0), tops, lows, spans) >>> (bits - 1)
                    | within(pairAt(data, at, bits, 1, 0), tops, lows, spans) >>> (bits - 3)
                    | within(pairAt(data, at, bits, 2, 0), tops, lows, spans) >>> (bits - 5)
                    | within(pairAt(data, at, bits, 3, 0), tops, lows, spans) >>> (bits - 7);
            flags[group] = (byte) (found | found >>> (bits - 1));
        }
    }

    /** Sets the top bit of each field for which {@code code - low}, wrapping within the field, is at most the span. */
    private static long within(long codes, long tops, long lows, long spans) {
        long offsets = ((codes | tops) - (lows & ~tops)) ^ ((codes ^ ~lows) & tops);
        long lowerBitsFit = (spans | tops) - (offsets & ~tops);
        return ((spans & ~offsets) | (~(spans ^ offsets) & lowerBitsFit)) & tops;
    }

    @Override
    public void inBitmap(byte[] data, int width, int firstGroup, int groups, long[] bitmap, int offset, byte[] flags) {
        int bits = bits(width);
        int low = (1 << bits) - 1;

        if (bitmap.length == 0) {
            return;
        } else if (bits <= WIDEST_FOUR_TO_A_WORD) {
            for (int group = 0, at = firstGroup * bits; group < groups; group++, at += bits) {
                long first = Words.at(data, at);
                long second = Words.at(data, at + (bits >>> 1)) >>> ((4 * bits) & 7);
                flags[group] = (byte) (flagsOfTwo(first, bits, low, bitmap, offset, 0)
                        | flagsOfTwo(first >>> (2 * bits), bits, low, bitmap, offset, 0) << 2
                        | flagsOfTwo(second, bits, low, bitmap, offset, 0) << 4
                        | flagsOfTwo(second >>> (2 * bits), bits, low, bitmap, offset, 0) << 6);
            }
            return;
        }
        for (int group = 0, at = firstGroup * bits; group < groups; group++, at += bits) {
            flags[group] = flagsOfGroup(data, at, bits, bitmap, offset, 0);
        }
    }

    @Override
    public void inBitmapSloped(
            byte[] data,
            int width,
            int firstGroup,
            int groups,
            long[] bitmap,
            int offset,
            int slope,
            boolean ascending,
            byte[] flags) {
        int bits = bits(width);
        int low = (1 << bits) - 1;
        int at = firstGroup * bits;
        int value = offset + ((int) Words.at(data, at) & low);
        for (int group = 0, start = offset; group < groups; group += 2, at += 2 * bits, start += 16 * slope) {
            boolean wanted = true;
            if (ascending && group + 2 < groups) {
                int next = start + 16 * slope + ((int) Words.at(data, at + 2 * bits) & low);
                wanted = next - value >= Long.SIZE || (LongBitmap.wrappedWord(bitmap, value) << ~(next - value)) != 0;
                value = next;
            }
            flags[group] = wanted ? flagsOfGroup(data, at, bits, bitmap, start, slope) : 0;
            flags[group + 1] = wanted && group + 1 < groups
                    ? flagsOfGroup(data, at + bits, bits, bitmap, start + 8 * slope, slope)
                    : 0;
        }
    }

    private static byte flagsOfGroup(byte[] data, int at, int bits, long[] bitmap, int start, int slope) {
        int low = (1 << bits) - 1;
        return (byte) (flagsOfTwo(Words.at(data, at), bits, low, bitmap, start, slope)
                | flagsOfTwo(
                                Words.at(data, at + (bits >>> 2)) >>> ((2 * bits) & 7),
                                bits,
                                low,
                                bitmap,
                                start + 2 * slope,
                                slope)
                        << 2
                | flagsOfTwo(
                                Words.at(data, at + (bits >>> 1)) >>> ((4 * bits) & 7),
                                bits,
                                low,
                                bitmap,
                                start + 4 * slope,
                                slope)
                        << 4
                | flagsOfTwo(
                                Words.at(data, at + ((3 * bits) >>> 2)) >>> ((6 * bits) & 7),
                                bits,
                                low,
                                bitmap,
                                start + 6 * slope,
                                slope)
                        << 6);
    }

    private static long flagsOfTwo(long codes, int bits, int low, long[] bitmap, int start, int slope) {
        return LongBitmap.wrappedBit(bitmap, ((int) codes & low) + start)
                | LongBitmap.wrappedBit(bitmap, ((int) (codes >>> bits) & low) + start + slope) << 1;
    }
}
