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
    void add(Vector[] arguments, RowGroups groups) {
        long[] totals = counts;
        if (groups.groupCount == 1) {
            totals[0] += groups.count;
        } else if (groups.areFew()) {
            groups.lists();
            for (int group = 0; group < groups.groupCount; group++) {
                totals[group] += groups.end(group) - groups.start(group);
            }
        } else {
            int[] ids = groups.ids;
            for (int row = 0, count = groups.count; row < count; row++) {
                totals[ids[row]]++;
            }
        }
    }

    @Override
    void merge(Accumulator other, int[] groups, int[] targets, int count) {
        long[] theirs = ((Count) other).counts;
        for (int i = 0; i < count; i++) {
            counts[targets[i]] += theirs[groups[i]];
        }
    }

    @Override
    Vector results(int[] groups, int count, long @Nullable [] validity, Scratch scratch) {
        return new LongVector(counts, counts.length, null)
                .gather(groups, count, scratch)
                .measured();
    }
}
