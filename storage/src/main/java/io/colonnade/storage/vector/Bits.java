package io.colonnade.storage.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bitmaps in {@code long[]}. As validity, a set bit is a value, a clear bit is NULL, and no bitmap is no NULLs. */
public final class Bits {
    private Bits() {}

    public static int words(int bits) {
        return (bits + 63) >>> 6;
    }

    public static boolean get(long[] bits, int index) {
        return (bits[index >>> 6] >>> index & 1) != 0;
    }

    /** The bit as 0 or 1, for loops without branches. */
    public static int bit(long[] bits, int index) {
        return (int) (bits[index >>> 6] >>> index) & 1;
    }

    public static void set(long[] bits, int index) {
        bits[index >>> 6] |= 1L << index;
    }

    public static void clear(long[] bits, int index) {
        bits[index >>> 6] &= ~(1L << index);
    }

    public static boolean isValid(long @Nullable [] validity, int row) {
        return validity == null || get(validity, row);
    }

    /** How many of the first {@code size} bits are set. */
    public static int count(long[] bits, int size) {
        int count = 0;
        for (int word = 0; word < size >>> 6; word++) {
            count += Long.bitCount(bits[word]);
        }
        return (size & 63) == 0 ? count : count + Long.bitCount(bits[size >>> 6] << -size);
    }

    /** Bits {@code from} onwards, moved to the start of a bitmap from {@code scratch}. */
    public static long @Nullable [] range(long @Nullable [] bits, int from, int count, Scratch scratch) {
        if (bits == null || from == 0) {
            return bits;
        }
        long[] out = scratch.bits(count);
        int first = from >>> 6;
        for (int word = 0; word < words(count); word++) {
            long next = (from & 63) != 0 && first + word + 1 < bits.length ? bits[first + word + 1] << -from : 0;
            out[word] = bits[first + word] >>> from | next;
        }
        return out;
    }

    public static long @Nullable [] gather(long @Nullable [] bits, int[] rows, int count, Scratch scratch) {
        if (bits == null) {
            return null;
        }
        long[] out = scratch.bits(count);
        for (int start = 0; start < count; start += 64) {
            long word = 0;
            for (int i = start, end = Math.min(count, start + 64); i < end; i++) {
                word |= (long) bit(bits, rows[i]) << i;
            }
            out[start >>> 6] = word;
        }
        return out;
    }

    /** The validity of rows that are valid on both sides. */
    public static long @Nullable [] both(long @Nullable [] left, long @Nullable [] right, int count, Scratch scratch) {
        if (left == null || right == null) {
            return left == null ? right : left;
        }
        long[] out = scratch.bits(count);
        for (int word = 0; word < words(count); word++) {
            out[word] = left[word] & right[word];
        }
        return out;
    }

    public static long[] allSet(int size) {
        long[] bits = new long[words(size)];
        Arrays.fill(bits, -1L);
        return bits;
    }

    /** Clears bit {@code offset + i} of the target for each clear bit {@code i} among the source's first {@code size}. */
    public static void clearWhereClear(long[] source, int size, long[] target, int offset) {
        for (int first = 0; first < size; first += Long.SIZE) {
            for (long clear = ~source[first >>> 6] & firstBits(size - first); clear != 0; clear &= clear - 1) {
                clear(target, offset + first + Long.numberOfTrailingZeros(clear));
            }
        }
    }

    /** Writes the numbers of the set bits among the first {@code size}, and returns how many; no bitmap has them all set. */
    public static int rowsOf(long @Nullable [] bits, int size, int[] rows) {
        int found = 0;
        for (int first = 0; first < size; first += Long.SIZE) {
            found = appendRows((bits == null ? -1L : bits[first >>> 6]) & firstBits(size - first), first, rows, found);
        }
        return found;
    }

    /** Writes {@code first} plus the number of each set bit from place {@code found} on, and returns the next place. */
    public static int appendRows(long word, int first, int[] rows, int found) {
        if (word == -1L) {
            for (int i = 0; i < Long.SIZE; i++) {
                rows[found + i] = first + i;
            }
            return found + Long.SIZE;
        }
        int next = found;
        for (long rest = word; rest != 0; rest &= rest - 1) {
            rows[next++] = first + Long.numberOfTrailingZeros(rest);
        }
        return next;
    }

    /** A word with its lowest {@code count} bits set, or all if that is more than it has. */
    public static long firstBits(int count) {
        return -1L >>> Math.max(0, Long.SIZE - count);
    }

    /** Keeps, in place, those of {@code rows} whose bit is set, and returns how many they are. */
    public static int retain(long @Nullable [] bits, int[] rows, int count) {
        if (bits == null) {
            return count;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += bit(bits, row);
        }
        return kept;
    }
}
