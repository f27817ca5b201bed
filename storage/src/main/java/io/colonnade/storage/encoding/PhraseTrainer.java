package io.colonnade.storage.encoding;

import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Words;
import java.util.Arrays;

/** Learns phrases from a sample, in rounds: each keeps the phrases, and pairs of neighbours, that covered most text. */
final class PhraseTrainer {
    private static final int ROUNDS = 7;
    private static final int SAMPLE_BYTES = 1 << 15;
    private static final int LONGEST_SAMPLED_ROW = 512;
    private static final int FEWEST_PAIRS = 3;
    // Tokens are codes, and above them the bytes that had to be escaped.
    private static final int FIRST_ESCAPED = 256;
    private static final int TOKENS = 512;

    private final BytesVector text;
    private final int[] counts = new int[TOKENS];
    private final int[] pairCounts = new int[TOKENS * TOKENS];
    private int[] frequentPairs = new int[TOKENS];
    private int frequentPairCount;
    private PhraseMatcher matcher = new PhraseMatcher();

    private PhraseTrainer(BytesVector text) {
        this.text = text;
    }

    static PhraseMatcher train(BytesVector text) {
        PhraseTrainer trainer = new PhraseTrainer(text);
        for (int round = 0; round < ROUNDS; round++) {
            trainer.countSample(round);
            // The last round only sifts: a new phrase would go untried.
            trainer.choose(round < ROUNDS - 1 ? trainer.frequentPairCount : 0);
        }
        return trainer.matcher;
    }

    private void countSample(int round) {
        Arrays.fill(counts, 0);
        Arrays.fill(pairCounts, 0);
        frequentPairCount = 0;
        int stride = Math.max(1, text.offsets()[text.size()] / SAMPLE_BYTES);
        for (int row = round % Math.min(stride, text.size()); row < text.size(); row += stride) {
            count(text.offsets()[row], text.offsets()[row] + Math.min(text.length(row), LONGEST_SAMPLED_ROW));
        }
    }

    private void count(int from, int to) {
        int previous = -1;
        for (int next = from; next < to; ) {
            long word = Words.prefix(text.data(), next, to);
            int match = matcher.match(word);
            int code = PhraseMatcher.codeOf(match);
            int token = code == Phrasebook.ESCAPE ? FIRST_ESCAPED + ((int) word & 0xFF) : code;
            counts[token]++;
            if (previous >= 0 && ++pairCounts[previous * TOKENS + token] == FEWEST_PAIRS) {
                addFrequentPair(previous * TOKENS + token);
            }
            previous = token;
            next += PhraseMatcher.lengthOf(match);
        }
    }

    private void addFrequentPair(int pair) {
        if (frequentPairCount == frequentPairs.length) {
            frequentPairs = Arrays.copyOf(frequentPairs, 2 * frequentPairCount);
        }
        frequentPairs[frequentPairCount++] = pair;
    }

    private void choose(int pairCount) {
        PhraseCandidates candidates = new PhraseCandidates(TOKENS + pairCount);
        for (int token = 0; token < TOKENS; token++) {
            if (counts[token] > 0) {
                candidates.credit(phraseOf(token), lengthOf(token), counts[token]);
            }
        }
        for (int i = 0; i < pairCount; i++) {
            int first = frequentPairs[i] / TOKENS;
            int second = frequentPairs[i] % TOKENS;
            if (lengthOf(first) < Long.BYTES) {
                candidates.credit(
                        phraseOf(first) | phraseOf(second) << (lengthOf(first) * Byte.SIZE),
                        Math.min(Long.BYTES, lengthOf(first) + lengthOf(second)),
                        pairCounts[frequentPairs[i]]);
            }
        }
        matcher = candidates.best();
    }

    private long phraseOf(int token) {
        return token >= FIRST_ESCAPED ? token - FIRST_ESCAPED : matcher.book.phrases[token];
    }

    private int lengthOf(int token) {
        return token >= FIRST_ESCAPED ? 1 : matcher.book.lengths[token];
    }
}
