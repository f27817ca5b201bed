package io.colonnade.storage.encoding;

import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.SymbolTable;
import io.colonnade.storage.vector.Words;

/** The phrases that a round of training has seen, each with the number of bytes that it would cover. */
final class PhraseCandidates {
    // A byte without a code costs two, so single bytes are worth more than the text that they cover.
    private static final int SINGLE_BYTE_BONUS = 4;

    private final SymbolTable phrases = new SymbolTable();
    private final byte[] spelled = new byte[Long.BYTES];
    private final int[] gains;
    private int greatestGain;

    PhraseCandidates(int most) {
        gains = new int[most];
    }

    void credit(long phrase, int length, int count) {
        Words.put(spelled, 0, phrase);
        int number = phrases.intern(spelled, 0, length);
        gains[number] += count * (length == 1 ? SINGLE_BYTE_BONUS : length);
        greatestGain = Math.max(greatestGain, gains[number]);
    }

    /** A matcher with as many of the best as it takes. */
    PhraseMatcher best() {
        // A list for each gain, linked by numbers plus one, which spares a sort.
        int[] firstWithGain = new int[greatestGain + 1];
        int[] next = new int[phrases.size()];
        for (int number = 0; number < next.length; number++) {
            next[number] = firstWithGain[gains[number]];
            firstWithGain[gains[number]] = number + 1;
        }
        BytesVector all = phrases.symbols();
        PhraseMatcher matcher = new PhraseMatcher();
        for (int gain = greatestGain; gain > 0 && !matcher.isFull(); gain--) {
            for (int link = firstWithGain[gain]; link > 0 && !matcher.isFull(); link = next[link - 1]) {
                matcher.offer(
                        Words.prefix(all.data(), all.offsets()[link - 1], all.offsets()[link]), all.length(link - 1));
            }
        }
        return matcher;
    }
}
