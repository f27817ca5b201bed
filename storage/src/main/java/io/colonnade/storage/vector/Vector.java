package io.colonnade.storage.vector;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable column of values. The arrays that it exposes may be longer than {@link #size} and must not be written
 * to. What they hold under a NULL is undefined, but always safe to use as an entry number.
 */
public abstract sealed class Vector
        permits LongVector, BytesVector, ObjectVector, DictionaryVector, ConstantVector, SliceVector {
    final int size;
    final long @Nullable [] validity;

    Vector(int size, long @Nullable [] validity) {
        this.size = size;
        this.validity = validity;
    }

    public final int size() {
        return size;
    }

    /** The rows that are not NULL, or null if all are known not to be. */
    public final long @Nullable [] validity() {
        return validity;
    }

    public final boolean isNull(int row) {
        return !Bits.isValid(validity, row);
    }

    /** The row's physical value. */
    public final @Nullable Object get(int row) {
        return isNull(row) ? null : valueAt(row);
    }

    abstract Object valueAt(int row);

    public abstract Kind kind();

    /** The given rows, in the given order, borrowed from {@code scratch} and perhaps from this vector. */
    public abstract Vector gather(int[] rows, int count, Scratch scratch);

    /** The same rows in a vector that is not borrowed. Codes stay codes if their dictionary lasts. */
    public Vector copy() {
        VectorBuilder copy = VectorBuilder.of(kind(), size);
        copy.appendAll(this);
        return copy.view();
    }

    /** The bytes that this vector's values take on the heap. */
    public abstract long footprint();

    /** About how many bytes a builder takes for these rows, since it spells out codes and constants. */
    public long flatFootprint() {
        if (kind() == Kind.LONG) {
            return (long) Long.BYTES * size;
        }
        BytesVector text = kind() == Kind.BYTES ? entries() : null;
        long bytes = (long) Integer.BYTES * size;
        if (text == this) {
            return bytes + text.offsets()[size];
        }
        for (int row = 0; row < size; row++) {
            if (!isNull(row)) {
                bytes += text == null ? ObjectVector.footprintOf(valueAt(row)) : text.length(entryOf(row));
            }
        }
        return bytes;
    }

    /** A view of some consecutive rows, which shares their values. */
    public Vector slice(int from, int count) {
        Objects.checkFromIndexSize(from, count, size);
        return from == 0 && count == size ? this : new SliceVector(this, from, count);
    }

    /** For {@link Kind#LONG}: the value of a row that is not NULL. */
    public long getLong(int row) {
        return (Long) valueAt(row);
    }

    /** For {@link Kind#LONG}: the same values as one flat array. */
    public LongVector asLongs(Scratch scratch) {
        throw wrongKind();
    }

    /** For {@link Kind#BYTES}: the byte strings that the rows point at. Its own validity means nothing here. */
    public BytesVector entries() {
        throw wrongKind();
    }

    /** For {@link Kind#BYTES}: which of {@link #entries} a row holds. */
    public int entryOf(int row) {
        throw wrongKind();
    }

    /** For {@link Kind#BYTES}: {@link #entryOf} every row, so that one loop serves all shapes. */
    public int[] entryNumbers(Scratch scratch) {
        int[] numbers = scratch.ints(size);
        for (int row = 0; row < size; row++) {
            numbers[row] = entryOf(row);
        }
        return numbers;
    }

    final long @Nullable [] validityCopy() {
        return validity == null ? null : Arrays.copyOf(validity, Bits.words(size));
    }

    final long validityFootprint() {
        return validity == null ? 0 : 8L * validity.length;
    }

    private IllegalStateException wrongKind() {
        return new IllegalStateException("not for a vector of kind " + kind());
    }
}
