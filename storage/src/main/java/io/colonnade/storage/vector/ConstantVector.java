package io.colonnade.storage.vector;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One value, or NULL, for every row. */
public final class ConstantVector extends Vector {
    private final Kind kind;
    private final @Nullable Object value;
    // Made on first use. Threads that race for it make equal ones.
    private @Nullable BytesVector entries;

    /** {@code value} is a physical value of {@code kind}. */
    public ConstantVector(Kind kind, @Nullable Object value, int size) {
        super(size, value == null ? new long[Bits.words(size)] : null);
        this.kind = kind == Kind.LONG && value != null && !(value instanceof Long) ? Kind.OBJECT : kind;
        this.value = value;
    }

    public @Nullable Object value() {
        return value;
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    Object valueAt(int row) {
        return requireNonNull(value);
    }

    @Override
    public LongVector asLongs(Scratch scratch) {
        long number = value == null ? 0 : (Long) value;
        long[] out = scratch.longs(size);
        Arrays.fill(out, 0, size, number);
        return new LongVector(out, size, validity, number, number);
    }

    @Override
    public BytesVector entries() {
        if (entries == null) {
            byte[] bytes = value == null ? new byte[0] : (byte[]) value;
            entries = new BytesVector(bytes, new int[] {0, bytes.length}, 1, null);
        }
        return entries;
    }

    @Override
    public int entryOf(int row) {
        return 0;
    }

    @Override
    public Vector gather(int[] rows, int count, Scratch scratch) {
        return count == size ? this : new ConstantVector(kind, value, count);
    }

    @Override
    public Vector copy() {
        return this;
    }

    @Override
    public long footprint() {
        return validityFootprint();
    }

    @Override
    public long flatFootprint() {
        return size * (Integer.BYTES + ObjectVector.footprintOf(value));
    }
}
