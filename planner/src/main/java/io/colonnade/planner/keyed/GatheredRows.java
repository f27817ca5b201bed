package io.colonnade.planner.keyed;

import io.colonnade.planner.plan.Column;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.List;

/** Copies batches into one, for as long as they fit. */
final class GatheredRows {
    /** A copy spells out a long value for each row that repeats it, which the executor does not. */
    private static final int MOST_BYTES = 1 << 18;

    private final VectorBuilder[] columns;
    private int size;
    private long bytes;

    GatheredRows(List<Column> layout) {
        columns = new VectorBuilder[layout.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = VectorBuilder.of(layout.get(i).type().kind(), 0);
        }
    }

    /** False if the rows are now too many or too large. */
    boolean add(Batch batch) {
        size += batch.size();
        for (int i = 0; i < columns.length && batch.size() > 0; i++) {
            Vector values = batch.column(i);
            bytes += values.flatFootprint();
            if (bytes > MOST_BYTES || size > Batch.CAPACITY) {
                return false;
            }
            columns[i].appendAll(values);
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
