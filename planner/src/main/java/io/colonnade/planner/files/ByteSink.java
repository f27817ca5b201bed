package io.colonnade.planner.files;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.resource.Heap;
import io.colonnade.storage.vector.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing array of bytes, written in little-endian order. */
public final class ByteSink {
    private byte[] bytes = new byte[64];
    private int size;

    public static byte[] reversed(byte[] bytes) {
        byte[] reversed = new byte[bytes.length];
        for (int i = 0; i < bytes.length; i++) {
            reversed[i] = bytes[bytes.length - 1 - i];
        }
        return reversed;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    /** May be longer than {@link #size}. */
    public byte[] array() {
        return bytes;
    }

    /** Makes room for more bytes, and for a long beyond them. */
    public ByteSink reserve(long more) {
        if (bytes.length - size < more + Long.BYTES) {
            long needed = size + more + Long.BYTES;
            if (needed > Integer.MAX_VALUE - Long.BYTES) {
                throw new SqlError(SqlState.PROGRAM_LIMIT_EXCEEDED, "a column of one group of rows exceeds 2 GB");
            }
            Heap.requireArray(needed);
            bytes = Arrays.copyOf(bytes, (int) Math.min(Integer.MAX_VALUE - Long.BYTES, Math.max(needed, 2L * size)));
        }
        return this;
    }

    /** The low {@code width} bytes of a value. */
    public ByteSink put(long value, int width) {
        reserve(width);
        Words.put(bytes, size, value);
        size += width;
        return this;
    }

    public ByteSink put(byte[] source, int from, int to) {
        reserve(to - from);
        System.arraycopy(source, from, bytes, size, to - from);
        size += to - from;
        return this;
    }

    public ByteSink put(byte[] source) {
        return put(source, 0, source.length);
    }

    public ByteSink put(ByteSink source) {
        return put(source.bytes, 0, source.size);
    }

    /** The low {@code width} bytes of each value. */
    public ByteSink putAll(long[] values, int count, int width) {
        byte[] room = reserve((long) count * width).bytes;
        for (int i = 0; i < count; i++) {
            Words.put(room, size + i * width, values[i]);
        }
        size += count * width;
        return this;
    }

    /** The low {@code width} bits of each value, without gaps, and then zeros up to a whole byte. */
    public ByteSink putBits(int[] values, int count, int width) {
        long word = 0;
        int filled = 0;
        reserve((long) count * width / Byte.SIZE + 1);
        for (int i = 0; i < count; i++) {
            word |= (long) values[i] << filled;
            filled += width;
            if (filled >= Integer.SIZE) {
                Words.put(bytes, size, word);
                size += Integer.BYTES;
                word >>>= Integer.SIZE;
                filled -= Integer.SIZE;
            }
        }
        return put(word, Math.floorDiv(filled + Byte.SIZE - 1, Byte.SIZE));
    }

    public void writeTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
    }
}
