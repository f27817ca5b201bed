package io.colonnade.storage.vector;

import static java.util.Objects.requireNonNull;

import io.colonnade.resource.Heap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Flat byte strings in Apache Arrow's layout: row {@code i} is {@code data[offsets[i]..offsets[i + 1])}. */
public final class BytesVector extends Vector {
    private final byte[] data;
    private final int[] offsets;
    private final long @Nullable [] slots;

    public BytesVector(byte[] data, int[] offsets, int size, long @Nullable [] validity) {
        this(data, offsets, size, validity, null);
    }

    /** @param slots those of the {@link SymbolTable} whose symbols these are */
    BytesVector(byte[] data, int[] offsets, int size, long @Nullable [] validity, long @Nullable [] slots) {
        super(size, validity);
        this.slots = slots;
        this.data = data;
        this.offsets = offsets;
    }

    public byte[] data() {
        return data;
    }

    public int[] offsets() {
        return offsets;
    }

    /** Whether the entries are distinct, and {@link #find} may be used. */
    public boolean isIndexed() {
        return slots != null;
    }

    /** As {@link SymbolTable#find(long, byte[], int, int)}. Safe while that table goes on growing. */
    public int find(long hash, byte[] text, int from, int to) {
        long[] table = requireNonNull(slots);
        int mask = table.length - 1;
        for (int slot = (int) (hash >>> 32) & mask; ; slot = slot + 1 & mask) {
            long found = table[slot];
            int entry = (int) found - 1;
            if (found == 0
                    || ((found ^ hash) >>> 32 == 0
                            && entry >= 0
                            && entry < size
                            && Arrays.equals(data, offsets[entry], offsets[entry + 1], text, from, to))) {
                return entry;
            }
        }
    }

    public int length(int entry) {
        return offsets[entry + 1] - offsets[entry];
    }

    /** Orders two entries as unsigned bytes, which for UTF-8 is code-point order. */
    public int compare(int entry, BytesVector other, int otherEntry) {
        return Arrays.compareUnsigned(
                data,
                offsets[entry],
                offsets[entry + 1],
                other.data,
                other.offsets[otherEntry],
                other.offsets[otherEntry + 1]);
    }

    @Override
    public Kind kind() {
        return Kind.BYTES;
    }

    @Override
    byte[] valueAt(int row) {
        return Arrays.copyOfRange(data, offsets[row], offsets[row + 1]);
    }

    @Override
    public BytesVector entries() {
        return this;
    }

    @Override
    public int entryOf(int row) {
        return row;
    }

    @Override
    public Vector gather(int[] rows, int count, Scratch scratch) {
        int[] codes = scratch.ints(count);
        System.arraycopy(rows, 0, codes, 0, count);
        return new DictionaryVector(this, false, codes, count, Bits.gather(validity, rows, count, scratch));
    }

    @Override
    public Vector copy() {
        Heap.requireArray(offsets[size]);
        return new BytesVector(
                Arrays.copyOf(data, offsets[size]), Arrays.copyOf(offsets, size + 1), size, validityCopy());
    }

    @Override
    public long footprint() {
        return data.length + 4L * offsets.length + validityFootprint();
    }
}
