package io.colonnade.planner.execute.join;

import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.execute.keys.KeyTable;
import io.colonnade.planner.plan.Expr;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Any keys, or none, through the table that grouping uses too. */
final class HashIndex implements KeyIndex {
    private static final int FEWEST_ROWS_TO_SHARE = 1 << 15;

    private final KeyTable table;
    private final int[] ids;
    private final int distinctKeys;

    HashIndex(List<Expr> keys, Vector[] values, int[] rows, int rowCount, Execution execution) {
        table = new KeyTable(keys, rowCount, execution.memory());
        ids = new int[rowCount];
        if (rowCount >= FEWEST_ROWS_TO_SHARE && addAll(values, rows, execution)) {
            distinctKeys = countFirsts(ids);
        } else {
            addInBatches(values, rows, rowCount, execution);
            distinctKeys = table.size();
        }
    }

    private static int countFirsts(int[] ids) {
        int firsts = 0;
        for (int row = 0; row < ids.length; row++) {
            firsts += ids[row] == row ? 1 : 0;
        }
        return firsts;
    }

    private boolean addAll(Vector[] values, int[] rows, Execution execution) {
        LongVector[] keys = new LongVector[values.length];
        for (int key = 0; key < keys.length; key++) {
            if (!(values[key] instanceof LongVector all)) {
                return false;
            }
            keys[key] = all.size() == ids.length ? all : all.gather(rows, ids.length, new Scratch());
        }
        return table.addAll(keys, ids, execution);
    }

    private void addInBatches(Vector[] values, int[] rows, int rowCount, Execution execution) {
        int[] batchRows = new int[Math.min(rowCount, Batch.CAPACITY)];
        int[] batchIds = new int[batchRows.length];
        SelectedBatch selected = new SelectedBatch();
        Batch all = new RowStore(values, values.length == 0 ? rowCount : values[0].size()).asBatch();
        Vector[] batchKeys = new Vector[values.length];
        for (int from = 0; from < rowCount; from += Batch.CAPACITY) {
            execution.checkCancelled();
            int count = Math.min(Batch.CAPACITY, rowCount - from);
            System.arraycopy(rows, from, batchRows, 0, count);
            Batch batch = selected.of(all, batchRows, count);
            for (int key = 0; key < values.length; key++) {
                batchKeys[key] = batch.column(key);
            }
            table.add(batchKeys, count, batchIds);
            System.arraycopy(batchIds, 0, ids, from, count);
        }
    }

    @Override
    public int idLimit() {
        return table.size();
    }

    @Override
    public int distinctKeys() {
        return distinctKeys;
    }

    @Override
    public int[] idsOfIndexedRows() {
        return ids;
    }

    @Override
    public Lookup lookup() {
        KeyTable.Finder finder = table.finder();
        return new Lookup() {
            @Override
            public int find(Vector[] keys, int count, int[] rows, int[] foundIds) {
                if (keys.length == 0 && table.size() > 0) {
                    RowLists.fill(rows, 0, count);
                    Arrays.fill(foundIds, 0, count, 0);
                    return count;
                }
                finder.find(keys, count, foundIds);
                int found = 0;
                for (int row = 0; row < count; row++) {
                    int id = foundIds[row];
                    rows[found] = row;
                    foundIds[found] = id;
                    found += ~id >>> 31;
                }
                return found;
            }
        };
    }

    @Override
    public String describe() {
        return table.describe();
    }
}
