package io.colonnade.planner.evaluate;

import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;

/** Some rows of another batch. A column is gathered only when it is asked for. One object serves batch after batch. */
public final class SelectedBatch extends Batch {
    private static final Batch EMPTY = Batch.of(0);

    private final ColumnCache cache = new ColumnCache();
    private final Scratch composed = new Scratch();
    private Batch parent = EMPTY;
    private int[] rows = {};
    private int count;

    /** Those rows of {@code batch}, in any order and perhaps repeated. The array must not change meanwhile. */
    public Batch of(Batch batch, int[] selectedRows, int selectedCount) {
        parent = batch;
        rows = selectedRows;
        count = selectedCount;
        cache.clear();
        return this;
    }

    /** As {@link #of}, for ascending rows without repeats: all of them are the batch itself. */
    public Batch subset(Batch batch, int[] selectedRows, int selectedCount) {
        return selectedCount == batch.size() ? batch : of(batch, selectedRows, selectedCount);
    }

    @Override
    public int size() {
        return count;
    }

    @Override
    public Vector column(int index) {
        Vector known = cache.get(index);
        return known != null ? known : cache.put(index, parent.gather(index, rows, count, cache.scratch(index)));
    }

    @Override
    public Vector gather(int index, int[] wanted, int wantedCount, Scratch scratch) {
        Vector known = cache.get(index);
        if (known != null) {
            return known.gather(wanted, wantedCount, scratch);
        }
        return parent.gather(index, RowLists.at(rows, wanted, wantedCount, composed), wantedCount, scratch);
    }
}
