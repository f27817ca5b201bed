package io.colonnade.storage.vector;

import io.colonnade.resource.Heap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds objects. */
public final class ObjectBuilder extends VectorBuilder {
    private @Nullable Object[] values;

    public ObjectBuilder(int capacity) {
        Heap.requireArray((long) Integer.BYTES * capacity);
        values = new Object[capacity];
    }

    @Override
    void appendFiller() {
        put(null);
    }

    @Override
    void appendValue(Object value) {
        put(value);
    }

    @Override
    public Vector view() {
        return new ObjectVector(values, size, validityView());
    }

    @Override
    public Vector finish() {
        return new ObjectVector(Arrays.copyOf(values, size), size, validityCopy());
    }

    private void put(@Nullable Object value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, grown(size, size + 1L, Integer.BYTES));
        }
        values[size++] = value;
    }
}
