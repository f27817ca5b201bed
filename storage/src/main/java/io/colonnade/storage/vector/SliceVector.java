package io.colonnade.storage.vector;

import java.util.Objects;

/** Consecutive rows of another vector. Values are shared; only a validity bitmap is shifted into place. */
final class SliceVector extends Vector {
    private final Vector whole;
    private final int offset;

    SliceVector(Vector whole, int offset, int size) {
        super(size, whole.validity == null ? null : Bits.range(whole.validity, offset, size, new Scratch()));
        this.whole = whole;
        this.offset = offset;
    }

    @Override
    public Kind kind() {
        return whole.kind();
    }

    @Override
    Object valueAt(int row) {
        return whole.valueAt(offset + row);
    }

    @Override
    public long getLong(int row) {
        return whole.getLong(offset + row);
    }

    @Override
    public LongVector asLongs(Scratch scratch) {
        LongVector flat = whole.asLongs(scratch);
        long[] out = scratch.longs(size);
        System.arraycopy(flat.values(), offset, out, 0, size);
        return new LongVector(out, size, validity, flat.low(), flat.high());
    }

    @Override
    public BytesVector entries() {
        return whole.entries();
    }

    @Override
    public int entryOf(int row) {
        return whole.entryOf(offset + row);
    }

    @Override
    public Vector gather(int[] rows, int count, Scratch scratch) {
        int[] shifted = new int[count];
        for (int i = 0; i < count; i++) {
            shifted[i] = offset + rows[i];
        }
        return whole.gather(shifted, count, scratch);
    }

    @Override
    public Vector slice(int from, int count) {
        Objects.checkFromIndexSize(from, count, size);
        return new SliceVector(whole, offset + from, count);
    }

    @Override
    public long footprint() {
        return validityFootprint();
    }
}
