package io.colonnade.planner.keyed;

import io.colonnade.planner.plan.Column;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A batch that owns its vectors, so that it can be kept. */
public final class Rows extends Batch {
    private final int size;
    private final Vector[] columns;

    public Rows(int size, Vector[] columns) {
        this.size = size;
        this.columns = columns;
    }

    /** A lasting copy of a borrowed batch's first {@code count} rows. */
    public static Rows copyOf(Batch batch, int count, List<Column> layout) {
        Vector[] columns = new Vector[layout.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = copyOf(batch.column(i).slice(0, count), layout.get(i).type());
        }
        return new Rows(count, columns);
    }

    public static Vector copyOf(Vector borrowed, SqlType type) {
        VectorBuilder builder = VectorBuilder.of(type.kind(), borrowed.size());
        builder.appendAll(borrowed);
        return builder.view();
    }

    /** One row of a batch, as physical values. */
    public static @Nullable Object[] rowOf(Batch batch, int row, int width) {
        @Nullable Object[] values = new Object[width];
        for (int i = 0; i < width; i++) {
            values[i] = batch.column(i).get(row);
        }
        return values;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Vector column(int index) {
        return columns[index];
    }

    Rows pick(int[] rows, int count) {
        Vector[] picked = new Vector[columns.length];
        for (int i = 0; i < picked.length; i++) {
            picked[i] = columns[i].gather(rows, count, new Scratch());
        }
        return new Rows(count, picked);
    }

    public RowStream stream() {
        return new RowStream() {
            private boolean given = size == 0;

            @Override
            public @Nullable Batch next() {
                Batch batch = given ? null : Rows.this;
                given = true;
                return batch;
            }
        };
    }
}
