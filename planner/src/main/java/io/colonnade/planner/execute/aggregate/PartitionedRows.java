package io.colonnade.planner.execute.aggregate;

import io.colonnade.planner.evaluate.ColumnCache;
import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.planner.execute.flow.Copies;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.plan.Column;
import io.colonnade.resource.MemoryAccount;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that one thread has read and holds back, in blocks that are each in the order of their partitions. */
final class PartitionedRows {
    private static final int BLOCK_ROWS = 1 << 16;

    private final Partitioner partitioner;
    private final List<Column> layout;
    private final int dividing;
    private final Execution execution;
    private final MemoryAccount memory;
    private final List<Block> blocks = new ArrayList<>();
    private final List<Scratch> buffers = new ArrayList<>();
    private int buffersInUse;
    private long bytes;

    // The next block's rows, as they came. Longs are copied to buffers that are used again; text keeps its codes.
    private final @Nullable LongBuilder[] longs;
    private final List<List<Vector>> pieces = new ArrayList<>();
    private final byte[] partitions = new byte[BLOCK_ROWS];
    private final int[] order = new int[BLOCK_ROWS];
    private final Scratch scratch = new Scratch();
    private int waiting;

    /** Partition {@code p} has the rows from {@code starts[p]} up to {@code starts[p + 1]}. */
    private record Block(Vector[] columns, int[] starts) {}

    PartitionedRows(Partitioner partitioner, List<Column> layout, Column key, Execution execution) {
        this.dividing = partitioner.isByRange() ? layout.indexOf(key) : -1;
        this.partitioner = partitioner;
        this.layout = layout;
        this.execution = execution;
        this.memory = execution.memory();
        this.longs = new LongBuilder[layout.size()];
        for (int column = 0; column < longs.length; column++) {
            longs[column] = layout.get(column).type().kind() == Kind.LONG ? new LongBuilder(BLOCK_ROWS) : null;
            pieces.add(new ArrayList<>());
        }
    }

    long footprint() {
        return bytes;
    }

    void add(Batch batch, Vector keys) {
        if (waiting + batch.size() > BLOCK_ROWS) {
            closeBlock();
        }
        partitioner.assign(keys, partitions, waiting, scratch);
        for (int column = 0; column < longs.length; column++) {
            LongBuilder builder = longs[column];
            if (builder != null) {
                builder.appendAll(batch.column(column));
            } else {
                pieces.get(column).add(batch.column(column).copy());
            }
        }
        waiting += batch.size();
    }

    void closeBlock() {
        int[] starts = sortByPartition();
        Vector[] columns = new Vector[longs.length];
        for (int column = 0; column < columns.length; column++) {
            LongBuilder builder = longs[column];
            if (builder != null) {
                columns[column] = builder.view().gather(order, waiting, nextBuffer());
                builder.clear();
            } else {
                columns[column] = Copies.concatenate(layout.get(column).type().kind(), pieces.get(column))
                        .gather(order, waiting, scratch)
                        .copy();
                pieces.get(column).clear();
            }
        }
        blocks.add(new Block(columns, starts));
        bytes += Copies.footprint(columns);
        memory.charge(Copies.footprint(columns), "input of a grouping");
        waiting = 0;
    }

    private Scratch nextBuffer() {
        if (buffersInUse == buffers.size()) {
            buffers.add(new Scratch());
        }
        return buffers.get(buffersInUse++);
    }

    private int[] sortByPartition() {
        int[] starts = new int[partitioner.count + 1];
        byte[] of = partitions;
        int count = waiting;
        // Arrays that any byte can index need no bounds checks.
        int[] next = new int[1 << Byte.SIZE];
        for (int row = 0; row < count; row++) {
            next[of[row] & 0xFF]++;
        }
        for (int partition = 0; partition < partitioner.count; partition++) {
            starts[partition + 1] = starts[partition] + next[partition];
            next[partition] = starts[partition];
        }
        for (int row = 0; row < count; row++) {
            order[next[of[row] & 0xFF]++] = row;
        }
        return starts;
    }

    /** Gives one partition's rows in closed blocks to a sink. Several threads may do so at once. */
    void send(int partition, Execution.Sink sink) {
        execution.checkCancelled();
        BlockSlice slice = new BlockSlice();
        for (Block block : blocks) {
            int end = block.starts[partition + 1];
            for (int from = block.starts[partition]; from < end; from += Batch.CAPACITY) {
                sink.accept(0, slice.of(block.columns, from, Math.min(Batch.CAPACITY, end - from)));
            }
        }
    }

    void dropBlocks() {
        blocks.clear();
        buffersInUse = 0;
        memory.charge(-bytes, "input of a grouping");
        bytes = 0;
    }

    private final class BlockSlice extends Batch {
        private final int[] rows = new int[Batch.CAPACITY];
        private final ColumnCache cache = new ColumnCache();
        private Vector[] columns = {};
        private int from;
        private int size;

        Batch of(Vector[] all, int first, int count) {
            columns = all;
            from = first;
            size = count;
            cache.clear();
            return this;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public Vector column(int index) {
            Vector known = cache.get(index);
            return known != null ? known : cache.put(index, read(index, cache.scratch(index)));
        }

        private Vector read(int index, Scratch scratch) {
            if (!(columns[index] instanceof LongVector longs)) {
                return columns[index].gather(RowLists.fill(rows, from, size), size, scratch);
            }
            LongVector values = longs.slice(from, size).asLongs(scratch);
            // Its bounds in one partition may be narrow enough for a direct index.
            return index == dividing ? values.measured() : values;
        }
    }
}
