package io.colonnade.storage.vector;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Flat objects: values with no compact form, and numbers of which some are too wide for a long. */
public final class ObjectVector extends Vector {
    private static final long TYPICAL_OBJECT_BYTES = 48;
    private static final long HEADER_BYTES = 16;
    private static final int SAMPLED_ELEMENTS = 16;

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
        long bytes = 4L * values.length + validityFootprint();
        for (int row = 0; row < size; row++) {
            bytes += footprintOf(values[row]);
        }
        return bytes;
    }

    /** About how many bytes a value takes. A long list is judged by some of its elements. */
    public static long footprintOf(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return HEADER_BYTES + bytes.length;
        } else if (value instanceof String text) {
            return TYPICAL_OBJECT_BYTES + text.length();
        } else if (value instanceof BigDecimal number) {
            return TYPICAL_OBJECT_BYTES + number.unscaledValue().bitLength() / Byte.SIZE;
        } else if (value instanceof List<?> list) {
            int step = 1 + list.size() / SAMPLED_ELEMENTS;
            long bytes = TYPICAL_OBJECT_BYTES;
            for (int i = 0; i < list.size(); i += step) {
                bytes += Math.min(step, list.size() - i) * (Integer.BYTES + footprintOf(list.get(i)));
            }
            return bytes;
        }
        return value == null ? 0 : value instanceof Number ? HEADER_BYTES : TYPICAL_OBJECT_BYTES;
    }
}
