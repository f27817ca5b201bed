package io.colonnade.storage.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Flat longs, with bounds that let arithmetic skip overflow checks and grouping size its table. */
public final class LongVector extends Vector {
    private final long[] values;
    private final long low;
    private final long high;

    public LongVector(long[] values, int size, long @Nullable [] validity) {
        this(values, size, validity, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    /** Every value that is not NULL must lie from {@code low} to {@code high}; the bounds need not be tight. */
    public LongVector(long[] values, int size, long @Nullable [] validity, long low, long high) {
        super(size, validity);
        this.values = values;
        this.low = low;
        this.high = high;
    }

    public long[] values() {
        return values;
    }

    public long low() {
        return low;
    }

    public long high() {
        return high;
    }

    /** No value is further from zero than this. */
    public double magnitude() {
        return Math.max(Math.abs((double) low), Math.abs((double) high));
    }

    /** The same values with the tightest bounds; both are zero if every row is NULL. */
    public LongVector measured() {
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (int row = 0; row < size; row++) {
            if (Bits.isValid(validity, row)) {
                least = Math.min(least, values[row]);
                most = Math.max(most, values[row]);
            }
        }
        return least > most
                ? new LongVector(values, size, validity, 0, 0)
                : new LongVector(values, size, validity, least, most);
    }

    @Override
    public Kind kind() {
        return Kind.LONG;
    }

    @Override
    Object valueAt(int row) {
        return values[row];
    }

    @Override
    public long getLong(int row) {
        return values[row];
    }

    @Override
    public LongVector asLongs(Scratch scratch) {
        return this;
    }

    @Override
    public LongVector gather(int[] rows, int count, Scratch scratch) {
        long[] out = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            out[i] = values[rows[i]];
        }
        return new LongVector(out, count, Bits.gather(validity, rows, count, scratch), low, high);
    }

    @Override
    public Vector copy() {
        return new LongVector(Arrays.copyOf(values, size), size, validityCopy(), low, high);
    }

    @Override
    public long footprint() {
        return 8L * values.length + validityFootprint();
    }
}
