package io.colonnade.planner.execute.keys;

import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A shortcut for keys that are all codes into small lasting dictionaries: it remembers the id of each combination of
 * codes, so that a row costs one look-up however many key columns it has.
 */
final class CodeCombinations {
    private static final int MOST_COMBINATIONS = 1 << 16;
    private static final int SMALLEST_BATCH = 256;

    private final @Nullable BytesVector[] dictionaries;
    private final Scratch scratch = new Scratch();
    // Each combination's id plus one.
    private int[] known = {};
    private int @Nullable [] unresolved;

    CodeCombinations(int keyCount) {
        dictionaries = new BytesVector[keyCount];
    }

    /** Writes the rows' ids and returns true, if the shortcut applies and knows them all. */
    boolean find(Vector[] keys, int count, int[] ids) {
        unresolved = null;
        if (count < SMALLEST_BATCH || !prepareFor(keys)) {
            return false;
        }
        int[] combinations = ((DictionaryVector) keys[0]).codes();
        for (int key = 1; key < keys.length; key++) {
            combinations = combine(
                    combinations,
                    keys[key].entries().size(),
                    ((DictionaryVector) keys[key]).codes(),
                    count,
                    scratch.ints(count));
        }
        int[] table = known;
        int missing = 0;
        for (int row = 0; row < count; row++) {
            int id = table[combinations[row]] - 1;
            ids[row] = id;
            missing |= id;
        }
        unresolved = missing < 0 ? combinations : null;
        return missing >= 0;
    }

    /** Takes the ids that were found another way for the batch that {@link #find} last gave up on. */
    void learn(int count, int[] ids) {
        for (int row = 0; unresolved != null && row < count; row++) {
            known[unresolved[row]] = ids[row] + 1;
        }
    }

    private static int[] combine(int[] earlier, int radix, int[] codes, int count, int[] out) {
        for (int row = 0; row < count; row++) {
            out[row] = earlier[row] * radix + codes[row];
        }
        return out;
    }

    private boolean prepareFor(Vector[] keys) {
        long combinations = 1;
        boolean changed = false;
        for (int key = 0; key < keys.length; key++) {
            if (!(keys[key] instanceof DictionaryVector coded && coded.isLasting() && coded.validity() == null)) {
                return false;
            }
            combinations *= coded.entries().size();
            changed |= coded.entries() != dictionaries[key];
            if (combinations > MOST_COMBINATIONS) {
                return false;
            }
        }
        if (changed) {
            Arrays.setAll(dictionaries, key -> keys[key].entries());
            known = new int[(int) combinations];
        }
        return keys.length > 0;
    }
}
