package io.colonnade.planner.keyed;

import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.nio.ByteBuffer;
import java.util.Arrays;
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

    /** Equal for rows that GROUP BY would put together. {@code layout} names this batch's columns. */
    Object keyOf(int row, List<Column> keys, List<Column> layout) {
        @Nullable Object[] parts = new Object[keys.size()];
        for (int i = 0; i < parts.length; i++) {
            SqlType type = keys.get(i).type();
            Object value = columns[layout.indexOf(keys.get(i))].get(row);
            // A numeric is a long in one vector and an object in the next.
            if (value != null && (!type.isPlain() || type instanceof NumericType)) {
                value = type.sortKey(type.decode(value));
            }
            parts[i] = value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
        }
        return Arrays.asList(parts);
    }

    RowStore asStore(List<Column> layout) {
        Vector[] stored = new Vector[layout.size()];
        for (int i = 0; i < stored.length; i++) {
            stored[i] = size == 0
                    ? VectorBuilder.of(layout.get(i).type().kind(), 0).view()
                    : columns[i] instanceof ConstantVector
                            ? copyOf(columns[i], layout.get(i).type())
                            : columns[i];
        }
        return new RowStore(stored, size);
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
