package io.colonnade.storage.encoding;

import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Words;
import java.util.Arrays;

/** Writes text in a {@link Phrasebook}'s codes, taking at each place the longest phrase that its tables find. */
final class PhraseMatcher {
    static final int LANES = 4;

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

    /**
     * Compresses the rows from {@code first} up to {@code last}, whose codes start at {@code starts[first]}, and writes
     * where each further row's start. Each match waits for the one before it, so several runs of rows take turns.
     *
     * @param out has room for two bytes for each one read, and for {@link #LANES} more
     */
    void compress(BytesVector text, int first, int last, byte[] out, int[] starts) {
        int[] offsets = text.offsets();
        int[] bounds = new int[LANES + 1];
        Arrays.setAll(bounds, lane -> first + (last - first) * lane / LANES);
        int[] rows = bounds.clone();
        int[] read = new int[LANES];
        int[] origins = new int[LANES];
        Arrays.setAll(read, lane -> offsets[rows[lane]]);
        Arrays.setAll(origins, lane -> starts[first] + 2 * (read[lane] - offsets[first]) + lane);
        int[] written = origins.clone();
        for (boolean busy = true; busy; ) {
            busy = false;
            for (int lane = 0; lane < LANES; lane++) {
                if (rows[lane] < bounds[lane + 1]) {
                    step(text, lane, rows, read, written, out, starts);
                    busy = true;
                }
            }
        }
        for (int lane = 1; lane < LANES; lane++) {
            int gap = origins[lane] - starts[bounds[lane]];
            System.arraycopy(out, origins[lane], out, origins[lane] - gap, written[lane] - origins[lane]);
            for (int row = bounds[lane]; row < bounds[lane + 1]; row++) {
                starts[row + 1] -= gap;
            }
        }
    }

    /** Writes one code, and moves on if that ends the row. Neither an escape nor a row's end takes a branch. */
    private void step(BytesVector text, int lane, int[] rows, int[] read, int[] written, byte[] out, int[] starts) {
        byte[] data = text.data();
        int row = rows[lane];
        int next = read[lane];
        int at = written[lane];
        int end = text.offsets()[row + 1];
        if (next < end) {
            long word = next <= data.length - Long.BYTES ? Words.at(data, next) : Words.prefix(data, next, end);
            int code = match(word, end - next);
            int escaped = (code + 1) >>> Byte.SIZE;
            out[at] = (byte) code;
            out[at + 1] = (byte) word;
            at += 1 + escaped;
            next += book.lengths[code] + escaped;
        }
        starts[row + 1] = at;
        written[lane] = at;
        read[lane] = next;
        rows[lane] = row + ((end - next - 1) >>> 31);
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
