package io.colonnade.storage.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An int remembered for each entry of a lasting dictionary; zero means that nothing is known yet. */
public final class EntryMemo {
    private static final int SMALLEST_BATCH = 16;
    private static final long ENTRIES_PER_ROW = 1024;
    private int @Nullable [] dictionaryOffsets;
    private int[] memo = {};

    /** Whether the memo is about this dictionary, or about an earlier state of it: lasting ones only grow. */
    public boolean isFor(BytesVector dictionary) {
        return dictionary.offsets() == dictionaryOffsets;
    }

    /** Whether the vector's dictionary lasts, and a memo for it would not cost more than it can save. */
    public boolean isWorthUsingFor(Vector vector) {
        return vector instanceof DictionaryVector coded
                && coded.isLasting()
                && (isFor(coded.entries())
                        || (vector.size() >= SMALLEST_BATCH
                                && coded.entries().size() <= vector.size() * ENTRIES_PER_ROW));
    }

    public long footprint() {
        return (long) Integer.BYTES * memo.length;
    }

    public int[] forDictionary(BytesVector dictionary) {
        if (!isFor(dictionary)) {
            dictionaryOffsets = dictionary.offsets();
            memo = new int[dictionary.size()];
        } else if (memo.length < dictionary.size()) {
            memo = Arrays.copyOf(memo, dictionary.offsets().length);
        }
        return memo;
    }
}
