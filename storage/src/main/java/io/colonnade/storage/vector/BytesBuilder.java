package io.colonnade.storage.vector;

import io.colonnade.resource.Heap;
import java.util.Arrays;

/** Builds offsets and bytes. */
public final class BytesBuilder extends VectorBuilder {
    private static final int SHORT = 64;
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
        reserveRows(flat.size);
        System.arraycopy(flat.offsets(), 1, offsets, size + 1, flat.size);
        for (int row = size + 1; row <= size + flat.size; row++) {
            offsets[row] += start;
        }
        size += flat.size;
    }

    private void appendEntries(BytesVector entries, int[] codes, int count) {
        int[] starts = new int[Math.min(count, Batch.CAPACITY)];
        int[] ends = new int[starts.length];
        for (int done = 0; done < count; done += starts.length) {
            int rows = Math.min(starts.length, count - done);
            for (int i = 0; i < rows; i++) {
                starts[i] = entries.offsets()[codes[done + i]];
                ends[i] = entries.offsets()[codes[done + i] + 1];
            }
            appendRanges(entries.data(), starts, ends, 0, rows);
        }
    }

    /** Appends a row for each range of the source, from the {@code first} up to the {@code last}. */
    public void appendRanges(byte[] source, int[] starts, int[] ends, int first, int last) {
        long end = offsets[size];
        int longest = 0;
        for (int i = first; i < last; i++) {
            end += ends[i] - starts[i];
            longest = Math.max(longest, ends[i] - starts[i]);
        }
        if (data.length < end + SHORT) {
            data = Arrays.copyOf(data, grown(data.length, end + SHORT, Byte.BYTES));
        }
        reserveRows(last - first);
        // Short rows are all copied at one length, which is predictable. The next row overwrites what is too much.
        int evenLength = longest <= SHORT ? longest : 0;
        int at = offsets[size];
        for (int i = first; i < last; i++) {
            int from = starts[i];
            int length = ends[i] - from;
            if (evenLength > 0 && evenLength <= 2 * Long.BYTES && from <= source.length - 2 * Long.BYTES) {
                Words.put(data, at, Words.at(source, from));
                Words.put(data, at + Long.BYTES, Words.at(source, from + Long.BYTES));
            } else {
                System.arraycopy(source, from, data, at, Math.min(Math.max(length, evenLength), source.length - from));
            }
            at += length;
            offsets[size + 1 + i - first] = at;
        }
        size += last - first;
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
        reserveRows(1);
        offsets[++size] = end;
    }

    private void reserveRows(int more) {
        if (offsets.length - size <= more) {
            offsets = Arrays.copyOf(offsets, grown(offsets.length, size + 1L + more, Integer.BYTES));
        }
    }
}
