package io.colonnade.planner.write;

import io.colonnade.planner.execute.flow.Copies;
import io.colonnade.storage.table.Table;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Copies of batches that have the positions of some rows, and then new values for them. */
final class HeldBatches {
    static final long MOST_BYTES = 1L << 24;

    private final List<Kind> kinds;
    private final int[] assigned;
    private final List<Batch> batches = new ArrayList<>();
    private int rows;
    private long bytes;

    HeldBatches(Table table, int[] assigned) {
        this.kinds = table.kinds();
        this.assigned = assigned;
    }

    int rows() {
        return rows;
    }

    long bytes() {
        return bytes;
    }

    void add(Batch batch) {
        Vector[] copies = Copies.of(batch, 1 + assigned.length);
        batches.add(Batch.of(batch.size(), copies));
        rows += batch.size();
        for (Vector copy : copies) {
            bytes += copy.flatFootprint();
        }
    }

    long firstPosition() {
        return batches.get(0).column(0).getLong(0);
    }

    LongVector positions() {
        return column(0, Kind.LONG).asLongs(new Scratch());
    }

    /** The table's columns, with gaps for those that are not assigned. */
    @Nullable
    Vector[] newColumns() {
        @Nullable Vector[] values = new Vector[kinds.size()];
        for (int i = 0; i < assigned.length; i++) {
            values[assigned[i]] = column(1 + i, kinds.get(assigned[i]));
        }
        return values;
    }

    /** Writes the rows all together or, if that is declined, batch by batch. Returns how many rows have changed. */
    long flush(BooleanSupplier writeAll, ToLongFunction<Batch> write) {
        long count = 0;
        if (rows > 1 && bytes < MOST_BYTES && writeAll.getAsBoolean()) {
            count = rows;
        } else {
            for (Batch batch : batches) {
                count += write.applyAsLong(batch);
            }
        }
        batches.clear();
        rows = 0;
        bytes = 0;
        return count;
    }

    private Vector column(int index, Kind kind) {
        VectorBuilder all = VectorBuilder.of(kind, rows);
        for (Batch batch : batches) {
            all.appendAll(batch.column(index));
        }
        return all.view();
    }
}
