package io.colonnade.planner.functions.text;

import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Words;
import java.nio.charset.StandardCharsets;

/** Counts and searches UTF-8 bytes. */
final class Utf8 {
    private static final int LONG_COMPARISON = 64;

    private Utf8() {}

    static boolean continues(byte next) {
        return (next & 0xC0) == 0x80;
    }

    static long length(byte[] data, int from, int to) {
        int count = to - from;
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Words.prefix(data, at, to);
            long continuations = word & ~(word << 1) & Words.HIGH_BITS;
            count -= continuations == 0 ? 0 : Long.bitCount(continuations);
        }
        return count;
    }
    /** The bytes in the character that begins with this one. */
    static int width(byte first) {
        return first >= 0 ? 1 : Integer.numberOfLeadingZeros(~first) - (Integer.SIZE - Byte.SIZE);
    }

    /** Where the character that ends at {@code end} begins. */
    static int previous(byte[] data, int end) {
        int at = end - 1;
        while (continues(data[at])) {
            at--;
        }
        return at;
    }

    /** Where the text is after {@code count} more characters, or {@code to} if it ends first. */
    static int skip(byte[] data, int from, int to, long count) {
        if (count >= to - from) {
            return to;
        }
        int at = from;
        for (long left = count; left > 0 && at < to; ) {
            boolean ascii = (Words.prefix(data, at, to) & Words.HIGH_BITS) == 0;
            int taken = ascii ? (int) Math.min(left, Long.BYTES) : 1;
            at += ascii ? taken : width(data[at]);
            left -= taken;
        }
        return Math.min(at, to);
    }
    /** Whether the bytes at a place, where there is room for them, are the needle. */
    static boolean matchesAt(byte[] data, int at, byte[] needle) {
        for (int i = 0; i < needle.length; i++) {
            if (data[at + i] != needle[i]) {
                noteMismatch(i);
                return false;
            }
        }
        return true;
    }
    /** A search that compares many bytes at every place takes quadratic time, so it must be open to cancellation. */
    static void noteMismatch(int bytesCompared) {
        if (bytesCompared > LONG_COMPARISON) {
            Cancellation.poll();
        }
    }

    /** The first place of a needle that is not empty, or -1. Tests its first and last byte at eight places at once. */
    static int indexOf(byte[] data, int from, int to, byte[] needle) {
        int tail = needle.length - 1;
        int end = to - tail;
        long firsts = (needle[0] & 0xFF) * Words.LOW_BITS;
        long lasts = (needle[tail] & 0xFF) * Words.LOW_BITS;
        // A word may reach past the text into the rest of the array; what it finds there is ignored.
        int wordsEnd = Math.min(end, data.length - tail - (Long.BYTES - 1));
        int at = from;
        for (; at < wordsEnd; at += Long.BYTES) {
            long differences = (Words.at(data, at) ^ firsts) | (Words.at(data, at + tail) ^ lasts);
            for (long hits = Words.zeroBytes(differences); hits != 0; hits &= hits - 1) {
                int place = at + (Long.numberOfTrailingZeros(hits) >>> 3);
                if (place < end && matchesAt(data, place, needle)) {
                    return place;
                }
            }
        }
        for (; at < end; at++) {
            if (matchesAt(data, at, needle)) {
                return at;
            }
        }
        return -1;
    }

    static boolean isAscii(byte[] data, int length) {
        long seen = 0;
        int at = 0;
        for (; at < length - Long.BYTES; at += Long.BYTES) {
            seen |= Words.at(data, at);
        }
        return ((seen | Words.prefix(data, at, length)) & Words.HIGH_BITS) == 0;
    }

    static String text(byte[] data, int from, int to) {
        return new String(data, from, to - from, StandardCharsets.UTF_8);
    }

    static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
