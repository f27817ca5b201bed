package io.colonnade.planner.execute.aggregate;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.execute.keys.KeyReader;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.storage.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows when the groups are too many for the processor's cache. Threads sort their rows by partition and hold
 * them back, so that one small table is in use at a time. Unless they have had to let go early, no groups need merging.
 */
final class PartitionedGroups {
    // Letting go brings every table into the cache anew, so it waits for about as many bytes as they take.
    private static final long FEWEST_BYTES_HELD_BACK = 48L << 20;
    private static final long BYTES_HELD_PER_GROUP = 32;

    private final Grouping grouping;
    private final List<Column> layout;
    private final Execution execution;
    private final List<Expr> keys;
    private final List<Lane> lanes = new ArrayList<>();
    // Always from the first lane's first batch, so that the order of the groups can be repeated.
    private final CompletableFuture<Optional<Partitioner>> decision = new CompletableFuture<>();

    PartitionedGroups(Grouping grouping, List<Column> layout, Execution execution) {
        this.grouping = grouping;
        this.layout = layout;
        this.execution = execution;
        this.keys = KeyReader.plain(grouping.identifying());
    }

    /** A sink for one thread. If the first batch shows that partitions would not pay, all rows go to {@code otherwise}. */
    Execution.Sink lane(Execution.Sink otherwise) {
        Lane lane = new Lane(otherwise, lanes.isEmpty());
        lanes.add(lane);
        return lane;
    }

    /** Each partition's groups; no partitions if the rows went the other way. */
    List<Source> finish() {
        List<Lane> busy = lanes.stream().filter(lane -> lane.rows != null).toList();
        execution.inParallel(
                busy.size(), lane -> requireNonNull(busy.get(lane).rows).closeBlock());
        Source[] results = new Source[busy.isEmpty() ? 0 : busy.get(0).partitions.length];
        execution.inParallel(results.length, partition -> {
            List<Groups> tables = new ArrayList<>();
            for (Lane lane : busy) {
                Groups own = tables.isEmpty() ? lane.groupsOf(partition) : lane.partitions[partition];
                requireNonNull(lane.rows).send(partition, own == null ? tables.get(0) : own);
                if (own != null) {
                    tables.add(own);
                }
            }
            results[partition] = Groups.combine(tables, execution);
        });
        busy.forEach(lane -> requireNonNull(lane.rows).dropBlocks());
        return List.of(results);
    }

    private final class Lane implements Execution.Sink {
        private final Execution.Sink otherwise;
        private final boolean decides;
        private final KeyReader keyReader = new KeyReader(keys, layout, execution);
        private boolean started;
        private int key;
        private @Nullable PartitionedRows rows;
        private @Nullable Groups[] partitions = {};

        Lane(Execution.Sink otherwise, boolean decides) {
            this.otherwise = otherwise;
            this.decides = decides;
        }

        @Override
        public void accept(int morsel, Batch batch) {
            if (!started) {
                start(batch);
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
                for (int partition = 0; partition < partitions.length; partition++) {
                    held.send(partition, groupsOf(partition));
                }
                held.dropBlocks();
            }
        }

        @Override
        public void pause() {
            if (decides) {
                decision.complete(Optional.empty());
            }
        }

        private void start(Batch batch) {
            started = true;
            if (decides && !decision.isDone()) {
                decision.complete(Optional.ofNullable(
                        Partitioner.of(keyReader.read(batch), keys, grouping.expectedGroups(), execution.memory())));
            }
            Partitioner chosen = decision.join().orElse(null);
            if (chosen != null) {
                key = chosen.key;
                rows = new PartitionedRows(
                        chosen, layout, grouping.identifying().get(key), execution);
                partitions = new Groups[chosen.count];
            }
        }

        private Groups groupsOf(int partition) {
            Groups groups = partitions[partition];
            if (groups == null) {
                groups = new Groups(grouping, layout, grouping.expectedGroups() / partitions.length, execution);
                partitions[partition] = groups;
            }
            return groups;
        }
    }
}
