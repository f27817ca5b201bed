package io.colonnade.storage.file;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Reads what {@link ByteWriter} wrote. No length in it is trusted beyond the bytes that are there. */
public final class ByteReader {
    /** The content is not what the format allows. {@link DatabaseFile#damaged} names the file. */
    public static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public Malformed(String what) {
            super(what);
        }
    }

    private final ByteBuffer buffer;

    public ByteReader(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    ByteReader(byte[] bytes, int from, int count) {
        buffer = ByteBuffer.wrap(bytes, from, count).order(ByteOrder.LITTLE_ENDIAN);
    }

    public static void require(boolean sound, String otherwise) {
        if (!sound) {
            throw new Malformed(otherwise);
        }
    }

    public boolean hasMore() {
        return buffer.hasRemaining();
    }

    public int tag() {
        return need(1).get() & 0xFF;
    }

    public boolean flag() {
        return tag() != 0;
    }

    public long number() {
        long bits = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = tag();
            bits |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                return (bits >>> 1) ^ -(bits & 1);
            }
        }
        throw new Malformed("a number is too long");
    }

    /** A number from zero to {@code most}. */
    public int upTo(int most) {
        long number = number();
        require(number >= 0 && number <= most, "a number is out of range");
        return (int) number;
    }

    public int integer() {
        long number = number();
        require(number == (int) number, "a number is out of range");
        return (int) number;
    }

    /** The number of some things that follow, each of at least a byte. */
    public int count() {
        return upTo(buffer.remaining());
    }

    public long word() {
        return need(Long.BYTES).getLong();
    }

    public long[] words(int count) {
        need((long) Long.BYTES * count);
        long[] words = new long[count];
        buffer.asLongBuffer().get(words);
        buffer.position(buffer.position() + Long.BYTES * count);
        return words;
    }

    /** So many bytes, in an array with {@code spare} zeros after them. */
    public byte[] raw(int count, int spare) {
        need(count);
        byte[] bytes = new byte[count + spare];
        buffer.get(bytes, 0, count);
        return bytes;
    }

    public byte[] bytes() {
        return raw(count(), 0);
    }

    public String text() {
        return new String(bytes(), StandardCharsets.UTF_8);
    }

    private ByteBuffer need(long count) {
        require(count >= 0 && count <= buffer.remaining(), "a record ends too early");
        return buffer;
    }
}
