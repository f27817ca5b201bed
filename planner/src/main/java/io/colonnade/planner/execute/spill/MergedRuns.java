package io.colonnade.planner.execute.spill;

import io.colonnade.planner.execute.flow.Copies;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.OrderedReader;
import io.colonnade.planner.execute.flow.RowScan;
import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.execute.flow.SerialSource;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.execute.sort.PlainOrder;
import io.colonnade.planner.execute.sort.RowSorter;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.storage.vector.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs by sorting, so that rows are compared in one place only. Blocks are loaded in the order of their
 * first rows, as many as fit. Once those are sorted, every row before the last block's first is final, and the rest of
 * each block waits for the next round. Blocks always stand in the order of their numbers, which keeps ties in order.
 */
final class MergedRuns extends SerialSource {
    private final List<Block> blocks;
    private final int[] byFirstRow;
    private final List<Column> layout;
    private final List<SortKey> keys;
    private final SpillFile file;
    private final Execution round;
    /** By block number. */
    private final Map<Integer, RowStore.Piece> waiting = new TreeMap<>();

    private int loaded;
    private @Nullable OrderedReader finalRows;

    MergedRuns(
            List<Block> blocks, List<RowStore.Piece> firstRows, PlainOrder order, SpillFile file, Execution execution) {
        this.blocks = blocks;
        this.layout = order.input().outputs();
        this.keys = order.keys();
        this.file = file;
        round = execution.nested();
        List<Column> keyColumns = keys.stream().map(SortKey::column).toList();
        byFirstRow = RowSorter.sort(RowStore.of(firstRows, keyColumns, round), keyColumns, keys, round);
    }

    @Override
    protected @Nullable Batch next() {
        while (true) {
            Batch batch = finalRows == null ? null : finalRows.next();
            if (batch != null) {
                return Parts.detached(batch);
            }
            finalRows = null;
            round.memory().close();
            if (loaded == blocks.size()) {
                return null;
            }
            load();
            finalRows = new OrderedReader(sortWaiting(), layout.size(), round);
        }
    }

    /** Takes at least as many blocks as are waiting, so that no row is sorted many times. */
    private void load() {
        long bytes = 0;
        long rows = 0;
        for (RowStore.Piece piece : waiting.values()) {
            bytes += Copies.footprint(piece.columns());
            rows += piece.size();
        }
        long allowance = file.allowance();
        int first = loaded;
        while (loaded < blocks.size()
                && (loaded - first <= waiting.size() || SpillFile.workingBytes(bytes, rows) < allowance)) {
            Block block = blocks.get(byFirstRow[loaded++]);
            bytes += block.bytes;
            rows += block.rows;
        }
        round.memory().charge(2 * bytes, "merge of a sort");
        RowStore.Piece[] read = new RowStore.Piece[loaded - first];
        round.inParallel(read.length, i -> {
            Block block = blocks.get(byFirstRow[first + i]);
            read[i] = new RowStore.Piece(block.rows, block.read());
        });
        for (int i = 0; i < read.length; i++) {
            waiting.put(byFirstRow[first + i], read[i]);
        }
    }

    private Source sortWaiting() {
        List<Integer> numbers = List.copyOf(waiting.keySet());
        List<RowStore.Piece> pieces = List.copyOf(waiting.values());
        waiting.clear();
        RowStore rows = RowStore.of(pieces, layout, round);
        int[] sorted = RowSorter.sort(rows, layout, keys, round);
        int[] starts = new int[pieces.size() + 1];
        for (int i = 0; i < pieces.size(); i++) {
            starts[i + 1] = starts[i] + pieces.get(i).size();
        }
        int finalCount = sorted.length;
        if (loaded < blocks.size()) {
            int bound = starts[numbers.indexOf(byFirstRow[loaded - 1])];
            int[] left = new int[pieces.size()];
            do {
                int found = Arrays.binarySearch(starts, sorted[--finalCount]);
                left[found >= 0 ? found : -found - 2]++;
            } while (sorted[finalCount] != bound);
            for (int i = 0; i < left.length; i++) {
                RowStore.Piece piece = pieces.get(i);
                if (left[i] > 0) {
                    Block rest =
                            Block.inMemory(piece.size(), piece.columns()).slice(piece.size() - left[i], piece.size());
                    waiting.put(numbers.get(i), new RowStore.Piece(left[i], rest.read()));
                }
            }
        }
        return new RowScan(rows.asBatch(), finalCount, round, RowScan.inOrder(sorted));
    }
}
