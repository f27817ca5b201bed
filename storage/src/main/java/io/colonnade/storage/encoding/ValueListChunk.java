package io.colonnade.storage.encoding;

import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import io.colonnade.storage.vector.Hashing;
import io.colonnade.storage.vector.LongVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A few distinct longs from a wide range, as codes into a list of them. */
final class ValueListChunk extends NumberChunk {
    private static final int LONGEST_LIST = 1 << 12;

    private final long[] list;
    private final PackedCodes codes;

    private ValueListChunk(LongVector vector, long[] list, long[] codes) {
        super(vector);
        this.list = list;
        this.codes = new PackedCodes(codes, rowCount, PackedCodes.widthOf(list.length - 1L));
    }

    ValueListChunk(ByteReader in, int rowCount, long @Nullable [] validity) {
        super(in, rowCount, validity);
        list = in.words(in.count());
        codes = PackedCodes.read(in, rowCount).below(list.length, rowCount);
    }

    void write(ByteWriter out) {
        codes.write(writeStatistics(out).number(list.length).words(list, list.length));
    }

    /** This form of the values, or null if it would take {@code rivalWidth} bits a row or more. */
    static @Nullable ValueListChunk ifSmaller(LongVector vector, int rivalWidth) {
        int rows = vector.size();
        if (rivalWidth < 2) {
            return null;
        }
        int limit = (int) Math.min(Math.min(LONGEST_LIST, rows), 1L << Math.min(rivalWidth - 1, 30));
        long[] list = new long[limit];
        int[] slots = new int[Integer.highestOneBit(limit) * 4];
        long[] codes = new long[rows];
        int size = 0;
        for (int row = 0; row < rows; row++) {
            if (vector.isNull(row)) {
                continue;
            }
            long value = vector.getLong(row);
            int slot = (int) Hashing.of(value) & slots.length - 1;
            while (slots[slot] != 0 && list[slots[slot] - 1] != value) {
                slot = slot + 1 & slots.length - 1;
            }
            if (slots[slot] == 0) {
                if (size == limit) {
                    return null;
                }
                list[size++] = value;
                slots[slot] = size;
            }
            codes[row] = slots[slot] - 1L;
        }
        long bits = (long) rows * PackedCodes.widthOf(size - 1L) + (long) Long.SIZE * size;
        return bits < (long) rows * rivalWidth ? new ValueListChunk(vector, Arrays.copyOf(list, size), codes) : null;
    }

    @Override
    void decode(int from, int count, long[] out) {
        codes.unpack(from, count, 0, 1, out);
        lookUp(out, count);
    }

    @Override
    void decode(int[] rows, int count, long[] out) {
        codes.gather(rows, count, 0, 1, out);
        lookUp(out, count);
    }

    @Override
    long decode(int row) {
        return list[(int) codes.get(row)];
    }

    private void lookUp(long[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = list[(int) out[i]];
        }
    }

    @Override
    public String encoding() {
        return "value list";
    }

    @Override
    public int bitsPerRow() {
        return codes.width();
    }

    @Override
    public long footprint() {
        return codes.footprint() + 8L * list.length + validityFootprint();
    }
}
