package io.colonnade.storage.vector;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.resource.Heap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Appends values, then hands them over as a flat vector. Not safe for use by several threads. */
public abstract sealed class VectorBuilder permits LongBuilder, BytesBuilder, CodesBuilder, ObjectBuilder {
    static final int LARGEST_ARRAY = Integer.MAX_VALUE - 16;

    int size;
    // Bits past the last row are set, so that appending a value need not touch the bitmap.
    private long @Nullable [] validity;

    public static VectorBuilder of(Kind kind, int capacity) {
        return switch (kind) {
            case LONG -> new LongBuilder(capacity);
            case BYTES -> new BytesBuilder(capacity);
            case OBJECT -> new ObjectBuilder(capacity);
        };
    }

    public final int size() {
        return size;
    }

    public final void appendNull() {
        appendFiller();
        markNull(size - 1);
    }

    /** Appends a physical value. */
    public final void append(@Nullable Object value) {
        if (value == null) {
            appendNull();
        } else {
            appendValue(value);
        }
    }

    /** Appends one row of a vector. */
    public final void append(Vector source, int row) {
        if (source.isNull(row)) {
            appendNull();
        } else {
            appendValueOf(source, row);
        }
    }

    public final void appendAll(Vector source) {
        int start = size;
        appendValuesOf(source);
        long[] valid = source.validity;
        if (valid != null && Bits.count(valid, source.size) < source.size) {
            Bits.clearWhereClear(valid, source.size, coveringValidity(), start);
        }
    }

    /** The rows so far, without a copy. Later appends leave the result intact; {@link #clear} does not. */
    public abstract Vector view();

    /** The rows so far, in arrays of their own with no spare room. */
    public abstract Vector finish();

    /** Starts again on the same buffers, which ends the life of earlier views. */
    public void clear() {
        size = 0;
        validity = null;
    }

    abstract void appendFiller();

    abstract void appendValue(Object value);

    void appendValueOf(Vector source, int row) {
        appendValue(source.valueAt(row));
    }

    void appendValuesOf(Vector source) {
        for (int row = 0; row < source.size; row++) {
            if (source.isNull(row)) {
                appendFiller();
            } else {
                appendValueOf(source, row);
            }
        }
    }

    final long @Nullable [] validityView() {
        return validity == null ? null : coveringValidity();
    }

    final long @Nullable [] validityCopy() {
        return validity == null ? null : Arrays.copyOf(coveringValidity(), Bits.words(size));
    }

    /** The next capacity of an array whose elements have {@code width} bytes. */
    static int grown(int capacity, long needed, int width) {
        if (needed > LARGEST_ARRAY) {
            throw new SqlError(SqlState.PROGRAM_LIMIT_EXCEEDED, "a column of intermediate values exceeds 2 GB");
        }
        long grown = Math.min(LARGEST_ARRAY, Math.max(needed, Math.max(4, 2L * capacity)));
        Heap.requireArray(grown * width);
        return (int) grown;
    }

    private void markNull(int row) {
        Bits.clear(coveringValidity(), row);
    }

    private long[] coveringValidity() {
        long[] bits = validity == null ? new long[0] : validity;
        if (bits.length < Bits.words(size)) {
            int known = bits.length;
            bits = Arrays.copyOf(bits, Math.max(Bits.words(size), 2 * known));
            Arrays.fill(bits, known, bits.length, -1L);
            validity = bits;
        }
        return bits;
    }
}
