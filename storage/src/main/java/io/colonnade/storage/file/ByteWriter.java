package io.colonnade.storage.file;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.resource.Heap;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Bytes being written in the file's primitive forms, which {@link ByteReader} reads. */
public final class ByteWriter {
    private static final int LARGEST = Integer.MAX_VALUE - 16;

    private ByteBuffer buffer = ByteBuffer.allocate(128).order(ByteOrder.LITTLE_ENDIAN);

    public int size() {
        return buffer.position();
    }

    public void clear() {
        buffer.clear();
    }

    public byte[] toArray() {
        return Arrays.copyOf(array(), size());
    }

    public ByteWriter tag(int tag) {
        room(1).put((byte) tag);
        return this;
    }

    public ByteWriter flag(boolean flag) {
        return tag(flag ? 1 : 0);
    }

    /** Seven bits a byte, lowest first, with the sign moved to the lowest bit. */
    public ByteWriter number(long value) {
        ByteBuffer out = room(10);
        long rest = (value << 1) ^ (value >> 63);
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            out.put((byte) (rest | 0x80));
        }
        out.put((byte) rest);
        return this;
    }

    /** Eight bytes, lowest first. */
    public ByteWriter word(long value) {
        room(Long.BYTES).putLong(value);
        return this;
    }

    /** Words whose count the reader knows. */
    public ByteWriter words(long[] values, int count) {
        room((long) Long.BYTES * count).asLongBuffer().put(values, 0, count);
        buffer.position(size() + Long.BYTES * count);
        return this;
    }

    /** Bytes whose count the reader knows. */
    public ByteWriter raw(byte[] bytes, int from, int count) {
        room(count).put(bytes, from, count);
        return this;
    }

    public ByteWriter append(ByteWriter other) {
        return raw(other.array(), 0, other.size());
    }

    public ByteWriter bytes(byte[] bytes) {
        return number(bytes.length).raw(bytes, 0, bytes.length);
    }

    public ByteWriter text(String text) {
        return bytes(text.getBytes(StandardCharsets.UTF_8));
    }

    /** The first {@link #size} bytes are the content. */
    byte[] array() {
        return buffer.array();
    }

    private ByteBuffer room(long more) {
        if (buffer.remaining() < more) {
            if (size() + more > LARGEST) {
                throw new SqlError(SqlState.PROGRAM_LIMIT_EXCEEDED, "a block of the database file would exceed 2 GB");
            }
            int capacity = (int) Math.min(LARGEST, Math.max(size() + more, 2L * buffer.capacity()));
            Heap.requireArray(capacity);
            buffer =
                    ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(buffer.flip());
        }
        return buffer;
    }
}
