package io.colonnade.planner.execute.aggregate;

import io.colonnade.storage.vector.Scratch;
import java.util.Arrays;

/** Sums into a few groups through four totals each, so that an addition need not wait for the one just before it. */
final class FewGroups {
    static final int MOST = 16;
    static final int FEWEST_ROWS = 256;
    private static final int LANES = 4;

    private final Scratch scratch = new Scratch();

    void sum(long[] values, int[] groups, int count, long[] sums, int groupCount) {
        long[] lanes = scratch.longs(LANES * MOST);
        Arrays.fill(lanes, 0);
        int last = lanes.length - 1;
        int whole = last < 0 ? 0 : count & -LANES;
        for (int row = 0; row < whole; row += LANES) {
            lanes[groups[row] & last] += values[row];
            lanes[(groups[row + 1] + MOST) & last] += values[row + 1];
            lanes[(groups[row + 2] + 2 * MOST) & last] += values[row + 2];
            lanes[(groups[row + 3] + 3 * MOST) & last] += values[row + 3];
        }
        for (int row = whole; row < count; row++) {
            sums[groups[row]] += values[row];
        }
        for (int group = 0; group < groupCount; group++) {
            sums[group] += lanes[group] + lanes[group + MOST] + lanes[group + 2 * MOST] + lanes[group + 3 * MOST];
        }
    }
}
