package io.colonnade.planner.files.csv;

import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Words;

/**
 * Marks the bytes that end a field or a line in a stretch of unquoted text, a bit for each byte. Loops over the bits of
 * 64 bytes at once mispredict far less often than a loop over the bytes.
 */
final class EndMarks {
    /** The longest stretch. */
    static final int MOST_BYTES = 1 << 12;

    /** Multiplying by this gathers the high bit of each byte in the highest byte. */
    private static final long GATHER = 0x0002040810204081L;

    /** Delimiters, carriage returns and line feeds. */
    final long[] fieldEnds = new long[MOST_BYTES / Long.SIZE];
    /** The last two alone. */
    final long[] lineEnds = new long[MOST_BYTES / Long.SIZE];
    /** How many words of each are in use. */
    int blocks;

    private final long delimiters;

    EndMarks(char delimiter) {
        delimiters = delimiter * Words.LOW_BITS;
    }

    /** The stretch is not empty, and has {@link Chunks#SLACK} after it. */
    void mark(byte[] text, int from, int length) {
        blocks = Bits.words(length);
        for (int block = 0; block < blocks; block++) {
            markBlock(block, text, from + block * Long.SIZE);
        }
        long within = Bits.firstBits(length - (blocks - 1) * Long.SIZE);
        fieldEnds[blocks - 1] &= within;
        lineEnds[blocks - 1] &= within;
    }

    private void markBlock(int block, byte[] text, int start) {
        long fields = 0;
        long lines = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            long word = Words.at(text, start + i * Long.BYTES);
            long ascii = word & ~Words.HIGH_BITS;
            long withinLine =
                    (differing(ascii, '\n' * Words.LOW_BITS) & differing(ascii, '\r' * Words.LOW_BITS)) | word;
            lines = lines >>> Byte.SIZE | gatherClear(withinLine);
            fields = fields >>> Byte.SIZE | gatherClear(withinLine & (differing(ascii, delimiters) | word));
        }
        fieldEnds[block] = fields;
        lineEnds[block] = lines;
    }

    /** Sets the high bit of each byte in which two words of ASCII differ. */
    private static long differing(long ascii, long other) {
        return (ascii ^ other) + ~Words.HIGH_BITS;
    }

    /** In the highest byte, one bit for each byte whose high bit is clear. */
    private static long gatherClear(long word) {
        return ((~word & Words.HIGH_BITS) * GATHER) & (0xFFL << 56);
    }
}
