package io.colonnade.planner.execute.aggregate;

import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** count(*) and count(x). */
final class Count extends Accumulator {
    private long[] counts = {};

    @Override
    boolean isNullWhenEmpty() {
        return false;
    }

    @Override
    void grow(int capacity) {
        counts = Arrays.copyOf(counts, capacity);
    }

    @Override
    void add(Vector[] arguments, int[] groups, int count, int groupCount) {

        if (groupCount == 1) {
            counts[0] += count;
            return;
        }
        long[] totals = counts;
        for (int row = 0; row < count; row++) {
            totals[groups[row]]++;
        }
    }

    @Override
    void merge(Accumulator other, int group, int target) {
        counts[target] += ((Count) other).counts[group];
    }

    @Override
    Vector results(int[] groups, int count, long @Nullable [] validity, Scratch scratch) {
        return new LongVector(counts, counts.length, null)
                .gather(groups, count, scratch)
                .measured();
    }
}
