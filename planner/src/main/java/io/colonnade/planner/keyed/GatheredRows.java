package io.colonnade.planner.keyed;

import io.colonnade.planner.plan.Column;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.List;

/** Copies batches into one, for as long as they fit. */
final class GatheredRows {
    private final VectorBuilder[] columns;
    private int size;

    GatheredRows(List<Column> layout) {
        columns = new VectorBuilder[layout.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = VectorBuilder.of(layout.get(i).type().kind(), 0);
        }
    }

    /** False if the rows are now too many. */
    boolean add(Batch batch) {
        size += batch.size();
        for (int i = 0; i < columns.length && batch.size() > 0 && size <= Batch.CAPACITY; i++) {
            columns[i].appendAll(batch.column(i));
        }
        return size <= Batch.CAPACITY;
    }

    Rows rows() {
        Vector[] vectors = new Vector[columns.length];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = columns[i].view();
        }
        return new Rows(size, vectors);
    }
}
