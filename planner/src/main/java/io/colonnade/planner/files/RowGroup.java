package io.colonnade.planner.files;

import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** Some batches that are not borrowed, on their way to a file. */
public record RowGroup(List<Batch> batches, int rows) {
    /** One column's part of each batch. */
    public List<Vector> column(int index) {
        List<Vector> pieces = new ArrayList<>(batches.size());
        for (Batch batch : batches) {
            pieces.add(batch.column(index));
        }
        return pieces;
    }
}
