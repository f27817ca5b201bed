package io.colonnade.planner.execute.aggregate;

import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.keys.KeyReader;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows when the groups are too many for the processor's cache. Threads sort their rows by partition and hand
 * them over in bulk, so that one small table is in use at a time and no thread's groups need merging with another's.
 */
final class PartitionedGroups {
    // Each hand-over brings every table into the cache anew, so it waits for about as many bytes as they take.
    private static final long FEWEST_BYTES_HELD_BACK = 32L << 20;
    private static final long BYTES_HELD_PER_GROUP = 32;

    private final Grouping grouping;
    private final List<Column> layout;
    private final Execution execution;
    private final List<Expr> keys;
    private final List<Lane> lanes = new ArrayList<>();
    private final List<Groups> partitions = new ArrayList<>();
    private boolean decided;
    private @Nullable Partitioner partitioner;

    PartitionedGroups(Grouping grouping, List<Column> layout, Execution execution) {
        this.grouping = grouping;
        this.layout = layout;
        this.execution = execution;
        this.keys = KeyReader.plain(grouping.identifying());
    }

    /** A sink for one thread. If the first batch shows that partitions would not pay, all rows go to {@code otherwise}. */
    Execution.Sink lane(Execution.Sink otherwise) {
        Lane lane = new Lane(otherwise);
        lanes.add(lane);
        return lane;
    }

    /** The finished groups; none if the rows went the other way. */
    List<Groups> finish() {
        List<PartitionedRows> held = new ArrayList<>();
        for (Lane lane : lanes) {
            if (lane.rows != null) {
                held.add(lane.rows);
            }
        }
        execution.inParallel(held.size(), lane -> held.get(lane).closeBlock());
        execution.inParallel(partitions.size(), partition -> {
            for (PartitionedRows rows : held) {
                send(rows, partition);
            }
            partitions.get(partition).finish();
        });
        held.forEach(PartitionedRows::dropBlocks);
        return partitions;
    }

    private synchronized @Nullable Partitioner partitionerFor(Vector[] sample) {
        if (!decided) {
            decided = true;
            partitioner = Partitioner.of(sample, keys, grouping.expectedGroups(), execution.memory());
            for (int i = 0; partitioner != null && i < partitioner.count; i++) {
                partitions.add(new Groups(grouping, layout, grouping.expectedGroups() / partitioner.count, execution));
            }
        }
        return partitioner;
    }

    private void send(PartitionedRows rows, int partition) {
        execution.checkCancelled();
        Groups groups = partitions.get(partition);
        synchronized (groups) {
            rows.send(partition, groups);
        }
    }

    private final class Lane implements Execution.Sink {
        private final Execution.Sink otherwise;
        private final KeyReader keyReader = new KeyReader(keys, layout, execution);
        private boolean started;
        private int key;
        private @Nullable PartitionedRows rows;

        Lane(Execution.Sink otherwise) {
            this.otherwise = otherwise;
        }

        @Override
        public void accept(int morsel, Batch batch) {
            if (!started) {
                started = true;
                Partitioner chosen = partitionerFor(keyReader.read(batch));
                if (chosen != null) {
                    key = chosen.key;
                    rows = new PartitionedRows(
                            chosen, layout, grouping.identifying().get(key), execution.memory());
                }
            }
            PartitionedRows held = rows;
            if (held == null) {
                otherwise.accept(morsel, batch);
                return;
            }
            held.add(batch, keyReader.read(batch)[key]);
            if (held.footprint()
                    > Math.max(
                            FEWEST_BYTES_HELD_BACK, BYTES_HELD_PER_GROUP * grouping.expectedGroups() / lanes.size())) {
                // Threads start at different partitions, so that they seldom wait for each other.
                int first = lanes.indexOf(this) * partitions.size() / lanes.size();
                for (int i = 0; i < partitions.size(); i++) {
                    send(held, (first + i) % partitions.size());
                }
                held.dropBlocks();
            }
        }
    }
}
