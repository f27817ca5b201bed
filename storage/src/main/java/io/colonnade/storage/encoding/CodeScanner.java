package io.colonnade.storage.encoding;

import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.LongBitmap;
import io.colonnade.storage.vector.Words;

/**
 * Tests packed codes where they lie, without unpacking them. Each loop turns a group of eight codes into one byte of
 * flags, with no branch and no store for each row. Rows are counted in whole groups, from a group's start.
 */
final class CodeScanner {
    static final int WIDEST_FOR_SMALL_SETS = 6;
    static final int WIDEST_FOR_RANGES = 14;
    static final int WIDEST_FOR_BITMAPS = 28;

    private CodeScanner() {}

    /** Flags the codes whose bit is set in {@code members}. */
    static void inSmallSet(byte[] data, int bits, int firstGroup, int groups, long members, byte[] flags) {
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

    /** Flags the codes from {@code low} to {@code high}, four to a word at once. They must be four bits wide or more. */
    static void inRange(byte[] data, int bits, int firstGroup, int groups, long low, long high, byte[] flags) {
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

    /** Sets the top bit of each field for which {@code code - low}, wrapping within the field, is at most the span. */
    private static long within(long codes, long tops, long lows, long spans) {
        long offsets = ((codes | tops) - (lows & ~tops)) ^ ((codes ^ ~lows) & tops);
        long lowerBitsFit = (spans | tops) - (offsets & ~tops);
        return ((spans & ~offsets) | (~(spans ^ offsets) & lowerBitsFit)) & tops;
    }

    /** Flags the codes for which bit {@code offset + code} is set, modulo the bitmap's size. */
    static void inBitmap(byte[] data, int bits, int firstGroup, int groups, long[] bitmap, int offset, byte[] flags) {
        int low = (1 << bits) - 1;

        if (bitmap.length == 0) {
            return;
        } else if (bits <= WIDEST_FOR_RANGES) {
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

    /**
     * As {@link #inBitmap}, with {@code slope * row} added. If the values ascend, a pair of groups is looked at only when
     * the bitmap has a member between its first value and the next pair's.
     */
    static void inBitmapSloped(
            byte[] data,
            int bits,
            int firstGroup,
            int groups,
            long[] bitmap,
            int offset,
            int slope,
            boolean ascending,
            byte[] flags) {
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

    /** Writes the first {@code count} rows' numbers where their flag differs from {@code invert}, and returns how many. */
    static int flaggedRows(byte[] flags, int count, boolean invert, int[] rows) {
        int found = 0;
        for (int first = 0; first < count; first += Long.SIZE) {
            long word = Words.at(flags, first >>> 3) ^ (invert ? -1 : 0);
            found = Bits.appendRows(word & Bits.firstBits(count - first), first, rows, found);
        }
        return found;
    }
}
