package io.colonnade.storage.vector;

import io.colonnade.resource.Heap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds longs, and turns to objects when a number too wide for a long arrives. */
public final class LongBuilder extends VectorBuilder {
    private long[] values;
    private @Nullable Object @Nullable [] widened;
    private long low = Long.MAX_VALUE;
    private long high = Long.MIN_VALUE;

    public LongBuilder(int capacity) {
        Heap.requireArray((long) Long.BYTES * capacity);
        values = new long[capacity];
    }

    public void appendLong(long value) {
        low = Math.min(low, value);
        high = Math.max(high, value);
        put(value);
    }

    /** Appends {@code count} values, at least one, that are {@code step} apart and do not wrap around. */
    public void appendSequence(long first, long step, int count) {
        appendLong(first);
        reserve(count - 1);
        long[] out = values;
        for (int i = 1, start = size - 1; i < count; i++) {
            out[start + i] = first + step * i;
        }
        size += count - 1;
        low = Math.min(low, out[size - 1]);
        high = Math.max(high, out[size - 1]);
    }

    @Override
    void appendFiller() {
        put(0);
    }

    @Override
    void appendValue(Object value) {
        if (value instanceof Long number) {
            appendLong(number);
            return;
        }
        put(0);
        if (widened == null) {
            widened = new Object[values.length];
            for (int row = 0; row < size; row++) {
                widened[row] = values[row];
            }
        }
        widened[size - 1] = value;
    }

    @Override
    void appendValueOf(Vector source, int row) {
        if (source.kind() == Kind.LONG) {
            appendLong(source.getLong(row));
        } else {
            appendValue(source.valueAt(row));
        }
    }

    @Override
    void appendValuesOf(Vector source) {
        if (widened == null && source instanceof ConstantVector constant && constant.value() instanceof Long value) {
            reserve(source.size);
            Arrays.fill(values, size, size + source.size, value);
            size += source.size;
            low = Math.min(low, value);
            high = Math.max(high, value);
            return;
        }
        if (widened != null || !(source instanceof LongVector longs)) {
            super.appendValuesOf(source);
            return;
        }
        reserve(longs.size);
        System.arraycopy(longs.values(), 0, values, size, longs.size);
        size += longs.size;
        low = Math.min(low, longs.low());
        high = Math.max(high, longs.high());
    }

    @Override
    public Vector view() {
        return widened != null ? new ObjectVector(widened, size, validityView()) : longs(values, validityView());
    }

    @Override
    public Vector finish() {
        return widened != null
                ? new ObjectVector(Arrays.copyOf(widened, size), size, validityCopy())
                : longs(Arrays.copyOf(values, size), validityCopy());
    }

    @Override
    public void clear() {
        super.clear();
        widened = null;
        low = Long.MAX_VALUE;
        high = Long.MIN_VALUE;
    }

    private LongVector longs(long[] array, long @Nullable [] validity) {
        return low > high
                ? new LongVector(array, size, validity, 0, 0)
                : new LongVector(array, size, validity, low, high);
    }

    private void put(long value) {
        reserve(1);
        if (widened != null) {
            widened[size] = value;
        }
        values[size++] = value;
    }

    private void reserve(int more) {
        if (values.length - size < more) {
            values = Arrays.copyOf(values, grown(values.length, (long) size + more, Long.BYTES));
            if (widened != null) {
                widened = Arrays.copyOf(widened, values.length);
            }
        }
    }
}
