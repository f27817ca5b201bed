package io.colonnade.planner.files;

import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A batch whose columns are read when they are first asked for, so that a filter spares the others where no row passes. */
public final class LazyBatch extends Batch {
    private final int size;
    private final IntFunction<Vector> reader;
    private final @Nullable Vector[] columns;

    public LazyBatch(int size, int columnCount, IntFunction<Vector> reader) {
        this.size = size;
        this.reader = reader;
        columns = new Vector[columnCount];
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Vector column(int index) {
        Vector column = columns[index];
        if (column == null) {
            column = reader.apply(index);
            columns[index] = column;
        }
        return column;
    }
}
