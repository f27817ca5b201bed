package io.colonnade.storage.vector;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * The byte strings whose first eight bytes, as an unsigned big-endian number, may lie from {@code low} to {@code high}.
 * One thread uses it.
 */
public final class PrefixRange {
    private final long low;
    private final long high;
    private long @Nullable [] lastWords;
    private byte[] admitted = {};

    public PrefixRange(long low, long high) {
        this.low = low;
        this.high = high;
    }

    public static PrefixRange startingWith(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        long low = Long.reverseBytes(Words.prefix(bytes, 0, bytes.length));
        return new PrefixRange(low, low | paddingAfter(bytes.length));
    }

    public long low() {
        return low;
    }

    public long high() {
        return high;
    }

    public boolean holdsAll() {
        return low == 0 && high == -1;
    }

    /** For each little-endian word, 1 if a string that starts with so many of its bytes may be in the range. */
    public byte[] admitted(long[] words, byte[] lengths) {
        if (words != lastWords) {
            lastWords = words;
            admitted = new byte[words.length];
            for (int i = 0; i < words.length; i++) {
                long start = Long.reverseBytes(words[i]);
                long padding = paddingAfter(lengths[i]);
                boolean overlaps = Long.compareUnsigned(start | padding, low) >= 0
                        && Long.compareUnsigned(start & ~padding, high) <= 0;
                admitted[i] = (byte) (overlaps ? 1 : 0);
            }
        }
        return admitted;
    }

    private static long paddingAfter(int length) {
        return length >= Long.BYTES ? 0 : -1L >>> (Byte.SIZE * length);
    }
}
