package io.colonnade.storage.vector;

import java.util.Arrays;

/** Builds offsets and bytes. */
public final class BytesBuilder extends VectorBuilder {
    private byte[] data;
    private int[] offsets;

    public BytesBuilder(int capacity) {
        this(capacity, Math.min(capacity, 1 << 16) * 8);
    }

    public BytesBuilder(int capacity, int byteCapacity) {
        data = new byte[byteCapacity];
        offsets = new int[capacity + 1];
    }

    public void appendBytes(byte[] source, int from, int to) {
        endRowAt(copy(source, from, to));
    }

    /** Copies bytes to the end of the last row, and returns where they end. */
    private int copy(byte[] source, int from, int to) {
        int start = offsets[size];
        int length = to - from;
        if (data.length - start < length) {
            data = Arrays.copyOf(data, grown(data.length, (long) start + length));
        }
        System.arraycopy(source, from, data, start, length);
        return start + length;
    }

    @Override
    void appendFiller() {
        endRowAt(offsets[size]);
    }

    @Override
    void appendValue(Object value) {
        byte[] bytes = (byte[]) value;
        appendBytes(bytes, 0, bytes.length);
    }

    @Override
    void appendValueOf(Vector source, int row) {
        appendEntry(source.entries(), source.entryOf(row));
    }

    @Override
    void appendValuesOf(Vector source) {
        if (!(source instanceof BytesVector flat)) {
            super.appendValuesOf(source);
            return;
        }
        int start = offsets[size];
        copy(flat.data(), 0, flat.offsets()[flat.size]);
        for (int row = 1; row <= flat.size; row++) {
            endRowAt(start + flat.offsets()[row]);
        }
    }

    public void appendEntry(BytesVector entries, int entry) {
        appendBytes(entries.data(), entries.offsets()[entry], entries.offsets()[entry + 1]);
    }

    @Override
    public BytesVector view() {
        return new BytesVector(data, offsets, size, validityView());
    }

    @Override
    public BytesVector finish() {
        return new BytesVector(
                Arrays.copyOf(data, offsets[size]), Arrays.copyOf(offsets, size + 1), size, validityCopy());
    }

    boolean rowEquals(int row, byte[] other, int from, int to) {
        int start = offsets[row];
        int end = offsets[row + 1];
        return end - start == to - from
                && (end - start <= Long.BYTES
                        ? Words.prefix(data, start, end) == Words.prefix(other, from, to)
                        : Arrays.equals(data, start, end, other, from, to));
    }

    private void endRowAt(int end) {
        if (size + 1 == offsets.length) {
            offsets = Arrays.copyOf(offsets, grown(offsets.length, size + 2L));
        }
        offsets[++size] = end;
    }
}
