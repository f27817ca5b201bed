package io.colonnade.storage.encoding;

import io.colonnade.storage.vector.Words;
import java.util.Arrays;

/** Writes text in a {@link Phrasebook}'s codes, taking at each place the longest phrase that its tables find. */
final class PhraseMatcher {
    private static final int SLOT_BITS = 12;
    private static final int LONG_PHRASE = 5;
    private static final int MEDIUM_PHRASE = 3;

    final Phrasebook book = new Phrasebook();
    // Each slot has room for one phrase, by a hash of its first five, three or two bytes, or by its only one.
    private final byte[] longs = escapes(1 << SLOT_BITS);
    private final byte[] mediums = escapes(1 << SLOT_BITS);
    private final byte[] pairs = escapes(1 << SLOT_BITS);
    private final byte[] singles = escapes(1 << Byte.SIZE);
    private int size;

    boolean isFull() {
        return size == Phrasebook.ESCAPE;
    }

    /** Adds the phrase unless its slot is taken. */
    void offer(long phrase, int length) {
        byte[] table =
                length >= LONG_PHRASE ? longs : length >= MEDIUM_PHRASE ? mediums : length == 2 ? pairs : singles;
        int slot = length == 1
                ? (int) phrase
                : slotOf(phrase, length >= LONG_PHRASE ? LONG_PHRASE : Math.min(length, MEDIUM_PHRASE));
        if ((table[slot] & 0xFF) == Phrasebook.ESCAPE) {
            book.phrases[size] = phrase;
            book.lengths[size] = (byte) length;
            table[slot] = (byte) size++;
        }
    }

    /** The code for the text that starts with {@code word} and has {@code left} bytes to go. */
    int match(long word, int left) {
        int code = singles[(int) word & 0xFF] & 0xFF;
        code = better(code, pairs[slotOf(word, 2)] & 0xFF, word, left);
        code = better(code, mediums[slotOf(word, MEDIUM_PHRASE)] & 0xFF, word, left);
        return better(code, longs[slotOf(word, LONG_PHRASE)] & 0xFF, word, left);
    }

    /** Writes at most two bytes for each one read, and returns where they end. */
    int compress(byte[] text, int from, int to, byte[] out, int at) {
        int end = at;
        for (int next = from; next < to; ) {
            long word = next <= text.length - Long.BYTES ? Words.at(text, next) : Words.prefix(text, next, to);
            int code = match(word, to - next);
            out[end++] = (byte) code;
            if (code == Phrasebook.ESCAPE) {
                out[end++] = text[next++];
            } else {
                next += book.lengths[code];
            }
        }
        return end;
    }

    /** Without a branch, since which phrase fits cannot be predicted. The escape's length of zero never fits. */
    private int better(int code, int candidate, long word, int left) {
        int length = book.lengths[candidate];
        long difference = (word ^ book.phrases[candidate]) << -(length << 3);
        int misfit = (int) ((difference | -difference) >> 63) | ((left - length) | (length - 1)) >> 31;
        return candidate ^ ((candidate ^ code) & misfit);
    }

    private static int slotOf(long word, int bytes) {
        return (int) ((((word << -(bytes << 3)) >>> -(bytes << 3)) * 0x9E3779B97F4A7C15L) >>> -SLOT_BITS);
    }

    private static byte[] escapes(int length) {
        byte[] table = new byte[length];
        Arrays.fill(table, (byte) Phrasebook.ESCAPE);
        return table;
    }
}
