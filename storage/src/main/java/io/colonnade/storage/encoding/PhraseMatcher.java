package io.colonnade.storage.encoding;

import java.util.Arrays;

/**
 * Finds the longest of a {@link Phrasebook}'s phrases that some text starts with. The text comes as a word, padded with
 * zeros; only a single byte may end in a zero, so no phrase matches past the text's end.
 *
 * <p>A <em>match</em> is the number of bytes that it takes, above their code.
 */
final class PhraseMatcher {
    private static final char NO_MATCH = 1 << Byte.SIZE | Phrasebook.ESCAPE;
    private static final int SLOT_BITS = 12;
    private static final long MULTIPLIER = 0x9E_379E_3779L;
    private static final int LONG_PHRASE = 5;
    private static final int MEDIUM_PHRASE = 3;

    final Phrasebook book = new Phrasebook();
    // For any two bytes, the best match of one or both.
    private final char[] shorts = new char[1 << Short.SIZE];
    // A longer phrase has a slot by a hash of its first five or three bytes: the phrase, and then its match above the
    // number of bits that it leaves of a word. It is all one array, so that the loop around this has registers enough.
    private final long[] slots = new long[2 << SLOT_BITS];
    private int size;

    PhraseMatcher() {
        Arrays.fill(shorts, NO_MATCH);
    }

    static int codeOf(int match) {
        return match & 0xFF;
    }

    static int lengthOf(int match) {
        return match >>> Byte.SIZE;
    }

    boolean isFull() {
        return size == Phrasebook.ESCAPE;
    }

    /** Adds a new phrase, unless its slot is taken or it ends in a zero. */
    void offer(long phrase, int length) {
        char match = (char) (length << Byte.SIZE | size);
        if (length == 1) {
            for (int pair = (int) phrase; pair < shorts.length; pair += 1 << Byte.SIZE) {
                shorts[pair] = shorts[pair] == NO_MATCH ? match : shorts[pair];
            }
        } else if (phrase >>> ((length - 1) * Byte.SIZE) == 0) {
            return;
        } else if (length == 2) {
            shorts[(int) phrase] = match;
        } else {
            int slot = slotOf(phrase, length >= LONG_PHRASE ? LONG_PHRASE : MEDIUM_PHRASE);
            if (slots[slot] != 0) {
                return;
            }
            slots[slot] = phrase;
            slots[slot + 1] = match << Byte.SIZE | (Long.SIZE - (long) length * Byte.SIZE);
        }
        book.phrases[size] = phrase;
        book.lengths[size++] = (byte) length;
    }

    int match(long word) {
        return Math.max(shorts[(char) word], Math.max(probe(word, MEDIUM_PHRASE), probe(word, LONG_PHRASE)));
    }

    /** The match in a slot, or a negative number. Without a branch, since which phrase fits cannot be predicted. */
    private int probe(long word, int hashedBytes) {
        int slot = slotOf(word, hashedBytes);
        int details = (int) slots[slot + 1];
        long difference = (word ^ slots[slot]) << details;
        return details >>> Byte.SIZE | (Long.numberOfLeadingZeros(difference) - Long.SIZE);
    }

    private static int slotOf(long word, int bytes) {
        // The low bytes of a product depend only on those of the word.
        return (int) ((word * MULTIPLIER) >>> (bytes * Byte.SIZE - SLOT_BITS - 1)) & (2 << SLOT_BITS) - 2;
    }
}
