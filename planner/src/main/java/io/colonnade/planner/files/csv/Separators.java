package io.colonnade.planner.files.csv;

import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Words;

/** Lists the delimiters and line ends of a chunk. In a record without quotes, every one of them ends a field. */
final class Separators {
    private static final int BLOCK = 1 << 12;
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long SEVEN_BITS = 0x7F * LOW_BITS;
    /** Multiplying by this gathers the lowest bit of each byte in the highest byte. */
    private static final long GATHER = 0x0102040810204080L;

    private final long delimiters;
    private final int[] found = new int[BLOCK + 1];
    private byte[] text = {};
    private int length;
    private int scanned;
    private int count;
    private int taken;

    Separators(char delimiter) {
        delimiters = delimiter * LOW_BITS;
    }

    /** The array must have {@link Chunks#SLACK} after the text. */
    void start(byte[] chunk, int chunkLength) {
        text = chunk;
        length = chunkLength;
        scanned = 0;
        count = 0;
        taken = 0;
    }

    /** The offset of the next one, or the text's length after the last. */
    int next() {
        if (taken == count) {
            scan();
        }
        return found[taken++];
    }

    /** Passes over those before an offset, and returns the offset. */
    int skipTo(int offset) {
        while (taken < count && found[taken] < offset) {
            taken++;
        }
        scanned = Math.max(scanned, offset);
        return offset;
    }

    // Sixty-four bytes make one mask, so that the loop over its bits mispredicts seldom.
    private void scan() {
        int next = 0;
        while (next == 0) {
            for (int end = Math.min(length, scanned + BLOCK); scanned < end; scanned += Long.SIZE) {
                long mask = 0;
                for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
                    long word = Words.at(text, scanned + i);
                    long other = nonZero(word ^ delimiters)
                            & nonZero(word ^ '\n' * LOW_BITS)
                            & nonZero(word ^ '\r' * LOW_BITS);
                    mask |= ((~other >>> 7 & LOW_BITS) * GATHER >>> 56) << i;
                }
                next = Bits.appendRows(mask & Bits.firstBits(length - scanned), scanned, found, next);
            }
            if (scanned >= length) {
                found[next++] = length;
            }
        }
        count = next;
        taken = 0;
    }

    /** Sets the high bit of each byte that is not zero. */
    private static long nonZero(long word) {
        return ((word & SEVEN_BITS) + SEVEN_BITS) | word;
    }
}
