package io.colonnade.storage.vector;

import java.nio.charset.StandardCharsets;

/** The byte strings whose first eight bytes, as an unsigned big-endian number, may lie from {@code low} to {@code high}. */
public record PrefixRange(long low, long high) {
    public static PrefixRange startingWith(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        long low = Long.reverseBytes(Words.prefix(bytes, 0, bytes.length));
        return new PrefixRange(low, low | paddingAfter(bytes.length));
    }

    public boolean holdsAll() {
        return low == 0 && high == -1;
    }

    /** Whether a string may be in the range that starts with the first {@code length} bytes of a little-endian word. */
    public boolean admits(long word, int length) {
        long start = Long.reverseBytes(word);
        return Long.compareUnsigned(start | paddingAfter(length), low) >= 0
                && Long.compareUnsigned(start & ~paddingAfter(length), high) <= 0;
    }

    private static long paddingAfter(int length) {
        return length >= Long.BYTES ? 0 : -1L >>> (Byte.SIZE * length);
    }
}
