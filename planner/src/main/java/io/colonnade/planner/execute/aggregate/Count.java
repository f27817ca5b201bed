package io.colonnade.planner.execute.aggregate;

import io.colonnade.planner.evaluate.FlatLongs;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** count(*) and count(x). */
final class Count extends Accumulator {
    private final FewGroups few = new FewGroups();
    private final FlatLongs ones = new FlatLongs();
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
        } else if (groupCount <= FewGroups.MOST && count >= FewGroups.FEWEST_ROWS) {
            few.sum(ones.of(new ConstantVector(Kind.LONG, 1L, count)).values(), groups, count, counts, groupCount);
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
