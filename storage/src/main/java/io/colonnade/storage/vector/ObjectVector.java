package io.colonnade.storage.vector;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Flat objects: values with no compact form, and numbers of which some are too wide for a long. */
public final class ObjectVector extends Vector {
    private static final int TYPICAL_OBJECT_BYTES = 48;

    private final @Nullable Object[] values;

    public ObjectVector(@Nullable Object[] values, int size, long @Nullable [] validity) {
        super(size, validity);
        this.values = values;
    }

    @Override
    public Kind kind() {
        return Kind.OBJECT;
    }

    @Override
    Object valueAt(int row) {
        return requireNonNull(values[row]);
    }

    @Override
    public Vector gather(int[] rows, int count, Scratch scratch) {
        @Nullable Object[] out = scratch.objects(count);
        for (int i = 0; i < count; i++) {
            out[i] = values[rows[i]];
        }
        return new ObjectVector(out, count, Bits.gather(validity, rows, count, scratch));
    }

    @Override
    public long footprint() {
        return 4L * values.length + (long) TYPICAL_OBJECT_BYTES * size + validityFootprint();
    }
}
