package io.colonnade.storage.encoding;

import io.colonnade.storage.vector.BytesVector;
import org.jspecify.annotations.Nullable;

/** Compresses one column's segments of free text. A phrasebook serves until the text drifts away from it. */
final class TextCompressor {
    private static final int FEWEST_BYTES = 1 << 14;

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
        BytesVector codes = matcher == null ? null : PhraseWriter.write(text, matcher, trainedRatio * TOLERATED_DRIFT);
        if (matcher == null || codes == null) {
            matcher = PhraseTrainer.train(text);
            codes = PhraseWriter.write(text, matcher, WORST_RATIO);
            trainedRatio = codes == null ? 0 : (double) codes.data().length / length;
        }
        return codes == null ? null : new PhraseChunk(text, matcher.book, codes);
    }
}
