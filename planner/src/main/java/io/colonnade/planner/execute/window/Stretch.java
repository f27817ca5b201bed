package io.colonnade.planner.execute.window;

import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.plan.Column;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some rows in order, numbered from zero: whole partitions, or all that a morsel's calls can {@link Reach}. */
final class Stretch {
    final int size;
    final Runs partitions;
    private final SortedRows sorted;
    private final int from;
    private final boolean[] starts;
    private final Batch columns;
    private @Nullable Runs peers;

    /** A division of the rows into consecutive runs: run {@code r} is {@code starts[r]..starts[r + 1]}. */
    record Runs(int[] runOf, int[] starts) {
        static Runs of(boolean[] isStart) {
            Cancellation.checkCurrent();
            int[] runOf = new int[isStart.length];
            int[] starts = new int[isStart.length + 1];
            int run = 0;
            for (int row = 1; row < runOf.length; row++) {
                if (isStart[row]) {
                    starts[++run] = row;
                }
                runOf[row] = run;
            }
            starts[run + 1] = runOf.length;
            return new Runs(runOf, starts);
        }

        int start(int row) {
            return starts[runOf[row]];
        }

        int end(int row) {
            return starts[runOf[row] + 1];
        }
    }

    Stretch(SortedRows sorted, int from, int to, Execution execution) {
        this.sorted = sorted;
        this.from = from;
        this.size = to - from;
        execution.memory().chargeArrays(size, 48, "partition of a window");
        this.starts = new boolean[size];
        sorted.markChanges(sorted.partitionKeys(), from, starts);
        this.partitions = Runs.of(starts);
        this.columns =
                new SelectedBatch().of(sorted.rows().asBatch(), Arrays.copyOfRange(sorted.order(), from, to), size);
    }

    /** How many rows of the first partition lie before the stretch, where a call needs to know. */
    int rowsBefore() {
        return sorted.partitionKeys().isEmpty() ? from : 0;
    }

    /** The runs of rows that tie in the window's order. */
    Runs peers() {
        if (peers == null) {
            sorted.markChanges(sorted.orderKeys(), from, starts);
            peers = Runs.of(starts);
        }
        return peers;
    }

    List<Column> layout() {
        return sorted.layout();
    }

    /** All rows as one oversized batch. */
    Batch rows() {
        return columns;
    }

    Vector column(Column column) {
        Cancellation.checkCurrent();
        return columns.column(layout().indexOf(column));
    }
}
