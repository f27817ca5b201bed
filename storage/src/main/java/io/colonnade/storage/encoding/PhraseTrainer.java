package io.colonnade.storage.encoding;

import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Learns phrases from a sample, in rounds: each keeps the phrases, and pairs of neighbours, that covered most text. */
final class PhraseTrainer {
    private static final int ROUNDS = 7;
    private static final int SAMPLE_BYTES = 1 << 15;
    private static final int LONGEST_SAMPLED_ROW = 512;
    // Tokens are codes, and above them the bytes that had to be escaped.
    private static final int FIRST_ESCAPED = 256;
    private static final int TOKENS = 512;
    // A byte without a code costs two, so single bytes are worth more than the text that they cover.
    private static final int SINGLE_BYTE_BONUS = 4;

    private PhraseTrainer() {}

    private record Phrase(long bytes, int length) {}

    static PhraseMatcher train(BytesVector text) {
        int stride = Math.max(1, text.offsets()[text.size()] / SAMPLE_BYTES);
        PhraseMatcher matcher = new PhraseMatcher();
        int[] pairCounts = new int[TOKENS * TOKENS];
        for (int round = 0; round < ROUNDS; round++) {
            int[] counts = new int[TOKENS];
            List<Integer> pairsSeen = new ArrayList<>();
            for (int row = round % Math.min(stride, text.size()); row < text.size(); row += stride) {
                count(matcher, text, row, counts, pairCounts, pairsSeen);
            }
            Map<Phrase, Long> gains = new HashMap<>();
            for (int token = 0; token < TOKENS; token++) {
                credit(gains, phraseOf(token, matcher), counts[token]);
            }
            for (int pair : pairsSeen) {
                // The last round only sifts: a new phrase would go untried.
                if (round < ROUNDS - 1 && pairCounts[pair] > 2) {
                    credit(
                            gains,
                            joined(phraseOf(pair / TOKENS, matcher), phraseOf(pair % TOKENS, matcher)),
                            pairCounts[pair]);
                }
                pairCounts[pair] = 0;
            }
            matcher = best(gains);
        }
        return matcher;
    }

    private static void count(
            PhraseMatcher matcher, BytesVector text, int row, int[] counts, int[] pairCounts, List<Integer> pairsSeen) {
        int to = text.offsets()[row] + Math.min(text.length(row), LONGEST_SAMPLED_ROW);
        int previous = -1;
        for (int next = text.offsets()[row]; next < to; ) {
            long word = Words.prefix(text.data(), next, to);
            int match = matcher.match(word);
            int code = PhraseMatcher.codeOf(match);
            int firstByte = FIRST_ESCAPED + ((int) word & 0xFF);
            int token = code == Phrasebook.ESCAPE ? firstByte : code;
            counts[token]++;
            if (previous >= 0 && pairCounts[previous * TOKENS + token]++ == 0) {
                pairsSeen.add(previous * TOKENS + token);
            }
            previous = token;
            next += PhraseMatcher.lengthOf(match);
        }
    }

    private static Phrase phraseOf(int token, PhraseMatcher matcher) {
        return token >= FIRST_ESCAPED
                ? new Phrase(token - FIRST_ESCAPED, 1)
                : new Phrase(matcher.book.phrases[token], matcher.book.lengths[token]);
    }

    private static Phrase joined(Phrase first, Phrase second) {
        return first.length == Long.BYTES
                ? new Phrase(0, 0)
                : new Phrase(
                        first.bytes | second.bytes << (first.length << 3),
                        Math.min(Long.BYTES, first.length + second.length));
    }

    private static void credit(Map<Phrase, Long> gains, Phrase phrase, int count) {
        if (count > 0 && phrase.length > 0) {
            gains.merge(phrase, (long) count * (phrase.length == 1 ? SINGLE_BYTE_BONUS : phrase.length), Long::sum);
        }
    }

    private static PhraseMatcher best(Map<Phrase, Long> gains) {
        List<Map.Entry<Phrase, Long>> ranked = new ArrayList<>(gains.entrySet());
        ranked.sort(Map.Entry.<Phrase, Long>comparingByValue().reversed());
        PhraseMatcher matcher = new PhraseMatcher();
        for (int i = 0; i < ranked.size() && !matcher.isFull(); i++) {
            matcher.offer(ranked.get(i).getKey().bytes, ranked.get(i).getKey().length);
        }
        return matcher;
    }
}
