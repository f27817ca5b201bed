package io.colonnade.storage.encoding;

import io.colonnade.storage.vector.BytesVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Compresses one column's segments of free text. A phrasebook serves until the text drifts away from it. */
final class TextCompressor {
    private static final int FEWEST_BYTES = 1 << 14;
    private static final int ROWS_AT_ONCE = 512;
    private static final int MOST_BYTES = 1 << 28;
    private static final double WORST_RATIO = 0.75;
    private static final double TOLERATED_DRIFT = 1.1;

    private @Nullable PhraseMatcher matcher;
    private double trainedRatio;

    /** The compressed text, or null if it would not save enough to pay for expanding it. */
    @Nullable
    ColumnChunk compress(BytesVector text) {
        int length = text.offsets()[text.size()];
        if (length < FEWEST_BYTES || length > MOST_BYTES) {
            return null;
        }
        int[] starts = new int[text.size() + 1];
        byte[] codes = matcher == null ? null : codesFor(text, matcher, trainedRatio * TOLERATED_DRIFT, starts);
        if (matcher == null || codes == null) {
            matcher = PhraseTrainer.train(text);
            codes = codesFor(text, matcher, WORST_RATIO, starts);
            trainedRatio = codes == null ? 0 : (double) codes.length / length;
        }
        return codes == null ? null : new PhraseChunk(text, matcher.book, codes, starts);
    }

    /** Writes where each row's codes start. Gives up, with null, as soon as they are clearly too many. */
    private static byte @Nullable [] codesFor(
            BytesVector text, PhraseMatcher matcher, double worstRatio, int[] starts) {
        int[] offsets = text.offsets();
        int length = offsets[text.size()];
        byte[] codes = new byte[length];
        for (int row = 0; row < text.size(); row += ROWS_AT_ONCE) {
            if (starts[row] > worstRatio * offsets[row] + FEWEST_BYTES) {
                return null;
            }
            int last = Math.min(text.size(), row + ROWS_AT_ONCE);
            int room = starts[row] + 2 * (offsets[last] - offsets[row]) + PhraseMatcher.LANES;
            codes = room > codes.length ? Arrays.copyOf(codes, room) : codes;
            matcher.compress(text, row, last, codes, starts);
        }
        return starts[text.size()] > worstRatio * length ? null : Arrays.copyOf(codes, starts[text.size()]);
    }
}
