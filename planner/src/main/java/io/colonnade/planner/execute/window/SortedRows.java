package io.colonnade.planner.execute.window;

import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.plan.Column;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** A window's input with its order, and the plain keys that divide it into partitions and peer groups. */
record SortedRows(RowStore rows, List<Column> layout, int[] order, List<Vector> partitionKeys, List<Vector> orderKeys) {

    /** The position after the last row of the partition that holds this position. */
    int endOfPartition(int position) {
        int inside = position;
        int outside = order.length;
        while (outside - inside > 1) {
            int middle = (inside + outside) >>> 1;
            if (partitionKeys.stream().allMatch(key -> isSame(key, order[position], order[middle]))) {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        return outside;
    }

    /** Sets {@code starts[i]} where the row at {@code from + i} differs in one of the keys from the row before it. */
    void markChanges(List<Vector> keys, int from, boolean[] starts) {
        int[] positions = Arrays.copyOfRange(order, from, from + starts.length);
        for (Vector key : keys) {
            // Gathered first, so that the cache misses overlap.
            Vector sorted = key.gather(positions, positions.length, new Scratch());
            for (int i = 1; i < starts.length; i++) {
                Cancellation.pollAt(i);
                starts[i] |= !isSame(sorted, i - 1, i);
            }
        }
    }

    private static boolean isSame(Vector key, int left, int right) {
        if (key.isNull(left) || key.isNull(right)) {
            return key.isNull(left) == key.isNull(right);
        } else if (key instanceof LongVector longs) {
            return longs.getLong(left) == longs.getLong(right);
        } else if (key.kind() == Kind.BYTES) {
            return key.entryOf(left) == key.entryOf(right)
                    || key.entries().compare(key.entryOf(left), key.entries(), key.entryOf(right)) == 0;
        }
        return Objects.equals(key.get(left), key.get(right));
    }
}
