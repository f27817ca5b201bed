package io.colonnade.planner.execute.flow;

import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;

/** The columns of one batch, followed by those of another with as many rows. One object serves batch after batch. */
public final class SideBySide extends Batch {
    private final int leftWidth;
    private Batch left = Batch.of(0);
    private Batch right = left;

    public SideBySide(int leftWidth) {
        this.leftWidth = leftWidth;
    }

    public Batch of(Batch leftColumns, Batch rightColumns) {
        left = leftColumns;
        right = rightColumns;
        return this;
    }

    @Override
    public int size() {
        return left.size();
    }

    @Override
    public Vector column(int index) {
        return index < leftWidth ? left.column(index) : right.column(index - leftWidth);
    }

    @Override
    public Vector gather(int index, int[] rows, int count, Scratch scratch) {
        return index < leftWidth
                ? left.gather(index, rows, count, scratch)
                : right.gather(index - leftWidth, rows, count, scratch);
    }
}
