package io.colonnade.storage.vector;

import io.colonnade.resource.Heap;
import java.util.Arrays;

/** Builds offsets and bytes. */
public final class BytesBuilder extends VectorBuilder {
    private static final int SHORT = 2 * Long.BYTES;
    private static final int MANY_ROWS = 64;
    private byte[] data;
    private int[] offsets;
    private int begun;

    public BytesBuilder(int capacity) {
        this(capacity, Math.min(capacity, 1 << 16) * 8);
    }

    public BytesBuilder(int capacity, int byteCapacity) {
        Heap.requireArray(byteCapacity + 4L * capacity);
        data = new byte[byteCapacity];
        offsets = new int[capacity + 1];
    }

    public void appendBytes(byte[] source, int from, int to) {
        endRowAt(copy(source, from, to));
    }

    /** Adds bytes to the front part of the row that the next append ends. */
    public void extend(byte[] source, int from, int to) {
        begun = copy(source, from, to) - offsets[size];
    }

    /** Copies bytes to the end of the row being built, and returns where they end. */
    private int copy(byte[] source, int from, int to) {
        int start = offsets[size] + begun;
        begun = 0;
        Heap.requireWithinLimit((long) start - offsets[size] + to - from);
        return copyTo(start, source, from, to - from);
    }

    private int copyTo(int start, byte[] source, int from, int length) {
        if (data.length - start < length) {
            data = Arrays.copyOf(data, grown(data.length, (long) start + length, Byte.BYTES));
        }
        System.arraycopy(source, from, data, start, length);
        return start + length;
    }

    @Override
    public void clear() {
        super.clear();
        begun = 0;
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
        if (source instanceof DictionaryVector coded && coded.validity == null && coded.size >= MANY_ROWS) {
            appendEntries(coded.entries(), coded.codes(), coded.size);
            return;
        }
        if (!(source instanceof BytesVector flat)) {
            super.appendValuesOf(source);
            return;
        }
        int start = offsets[size];
        copyTo(start, flat.data(), 0, flat.offsets()[flat.size]);
        for (int row = 1; row <= flat.size; row++) {
            endRowAt(start + flat.offsets()[row]);
        }
    }

    private void appendEntries(BytesVector entries, int[] codes, int count) {
        byte[] source = entries.data();
        int[] starts = entries.offsets();
        long end = offsets[size];
        for (int row = 0; row < count; row++) {
            end += entries.length(codes[row]);
        }
        if (data.length < end + SHORT) {

            data = Arrays.copyOf(data, grown(data.length, end + SHORT, Byte.BYTES));
        }
        for (int row = 0; row < count; row++) {
            int from = starts[codes[row]];
            int length = starts[codes[row] + 1] - from;
            int at = offsets[size];
            if (length <= SHORT && from <= source.length - SHORT) {
                // Quicker than a call, and what lands past the end is overwritten by the next row.
                Words.put(data, at, Words.at(source, from));
                Words.put(data, at + Long.BYTES, Words.at(source, from + Long.BYTES));
            } else {
                System.arraycopy(source, from, data, at, length);
            }
            endRowAt(at + length);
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
            offsets = Arrays.copyOf(offsets, grown(offsets.length, size + 2L, Integer.BYTES));
        }
        offsets[++size] = end;
    }
}
