package io.colonnade.planner.execute.spill;

import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.planner.execute.flow.Copies;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.execute.sort.PlainOrder;
import io.colonnade.planner.execute.sort.RowSorter;
import io.colonnade.planner.execute.sort.SortOperator;
import io.colonnade.planner.plan.Column;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** A sort that can write sorted runs, which {@link MergedRuns} reads. */
public final class SpillingSort extends Spilling {
    /** The best so many rows are taken to fit. */
    private static final long FEW_ROWS = 1 << 14;
    /** A merge holds a block of every run, so blocks must be small beside runs. */
    private static final int FEWEST_BLOCKS_PER_RUN = 256;

    private static final int SMALLEST_BLOCK_BYTES = 1 << 10;

    private final PlainOrder order;

    private SpillingSort(PlainOrder order, long rowsNeeded) {
        super(new SortOperator(order, rowsNeeded), order.input());
        this.order = order;
    }

    /** As {@link SortOperator}. */
    public static Operator of(PlainOrder order, long rowsNeeded, boolean isVolatile) {
        if (rowsNeeded <= FEW_ROWS) {
            return new SortOperator(order, rowsNeeded);
        }
        return new SpillingSort(
                isVolatile ? new PlainOrder(VolatileInput.kept(order.input()), order.keys()) : order, rowsNeeded);
    }

    @Override
    Source spill(SpillFile file, Execution execution, List<KeyFilter> filters) {
        return sorted(order, file, execution, filters);
    }

    static Source sorted(PlainOrder order, SpillFile file, Execution execution, List<KeyFilter> filters) {
        Runs runs = new Runs(order, file, execution);
        SpilledRows.readInOrder(order.input(), filters, execution, runs::add);
        runs.endRun();
        return new MergedRuns(runs.blocks, runs.firstRows, order, file, execution);
    }

    private static final class Runs {
        final List<Block> blocks = new ArrayList<>();
        /** The keys of each block's first row. */
        final List<RowStore.Piece> firstRows = new ArrayList<>();

        private final PlainOrder order;
        private final List<Column> layout;
        private final SpillFile file;
        private final Execution execution;
        private final Execution run;
        private final List<RowStore.Piece> pieces = new ArrayList<>();
        private long bytes;
        private long rowCount;
        private long allowance;

        Runs(PlainOrder order, SpillFile file, Execution execution) {
            this.order = order;
            this.layout = order.input().outputs();
            this.file = file;
            this.execution = execution;
            this.run = execution.nested();
        }

        void add(Batch batch) {
            Vector[] copies = Copies.of(batch, layout.size());
            Block rows = Block.inMemory(batch.size(), copies);
            int step = execution.context().forcesSpilling() && blocks.size() < 8 ? 3 : batch.size();
            for (int from = 0; from < batch.size(); from += step) {
                add(rows.slice(from, Math.min(batch.size(), from + step)));
            }
        }

        private void add(Block rows) {
            if (pieces.isEmpty()) {
                allowance = file.allowance();
            }
            Vector[] columns = rows.read();
            run.memory().charge(2 * rows.bytes, "sort");
            pieces.add(new RowStore.Piece(rows.rows, columns));
            for (Vector column : columns) {
                bytes += BlockFormat.lengthOf(column);
            }
            rowCount += rows.rows;
            if (SpillFile.workingBytes(bytes, rowCount) >= allowance) {
                endRun();
            }
        }

        void endRun() {
            if (pieces.isEmpty()) {
                return;
            }
            RowStore rows = RowStore.of(pieces, layout, run);
            pieces.clear();
            int[] sorted = RowSorter.sort(rows, layout, order.keys(), run);
            long blockBytes = Math.max(
                    execution.context().forcesSpilling() ? bytes / 2 : SMALLEST_BLOCK_BYTES,
                    bytes / FEWEST_BLOCKS_PER_RUN);
            int blockRows = (int) Math.min(Batch.CAPACITY, 1 + rowCount * blockBytes / bytes);
            Block[] written = new Block[(sorted.length + blockRows - 1) / blockRows];
            run.inParallel(written.length, block -> {
                int[] picked =
                        Arrays.copyOfRange(sorted, block * blockRows, Math.min(sorted.length, (block + 1) * blockRows));
                written[block] =
                        file.write(new SelectedBatch().of(rows.asBatch(), picked, picked.length), layout.size());
            });
            Collections.addAll(blocks, written);
            int[] firsts = new int[written.length];
            Arrays.setAll(firsts, block -> sorted[block * blockRows]);
            Batch first = Parts.detached(new SelectedBatch().of(rows.asBatch(), firsts, firsts.length));
            Vector[] keys = new Vector[order.keys().size()];
            Arrays.setAll(
                    keys,
                    key -> first.column(layout.indexOf(order.keys().get(key).column()))
                            .copy());
            run.memory().close();
            execution.memory().charge(2 * Copies.footprint(keys), "sort");
            firstRows.add(new RowStore.Piece(firsts.length, keys));
            bytes = 0;
            rowCount = 0;
        }
    }
}
