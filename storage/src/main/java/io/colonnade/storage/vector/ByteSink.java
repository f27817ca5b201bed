package io.colonnade.storage.vector;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing array of bytes, written in little-endian order. */
public final class ByteSink {
    private static final int SHORT = 2 * Long.BYTES;
    private static final long EIGHT_DIGITS = 100_000_000;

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

    /** Makes room for more bytes, and for two longs beyond them. */
    public ByteSink reserve(long more) {
        if (bytes.length - size < more + SHORT) {
            grow(size + more + SHORT);
        }
        return this;
    }

    private void grow(long needed) {
        if (needed > VectorBuilder.LARGEST_ARRAY) {
            throw new SqlError(SqlState.PROGRAM_LIMIT_EXCEEDED, "a column of one group of rows exceeds 2 GB");
        }
        bytes = Arrays.copyOf(bytes, VectorBuilder.grown(size, needed, Byte.BYTES));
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
        if (to - from <= SHORT && from <= source.length - SHORT) {
            // Quicker than a call, and what lands past the end does not count.
            Words.put(bytes, size, Words.at(source, from));
            Words.put(bytes, size + Long.BYTES, Words.at(source, from + Long.BYTES));
        } else {
            System.arraycopy(source, from, bytes, size, to - from);
        }
        size += to - from;
        return this;
    }

    public ByteSink put(byte[] source) {
        return put(source, 0, source.length);
    }

    public ByteSink put(ByteSink source) {
        return put(source.bytes, 0, source.size);
    }

    /** Text, in UTF-8. */
    public ByteSink put(String text) {
        return put(text.getBytes(StandardCharsets.UTF_8));
    }

    /** The decimal digits of a number, without its sign, after enough zeros to make them {@code least}. */
    public ByteSink putDigits(long number, int least) {
        if (number >= EIGHT_DIGITS || number <= -EIGHT_DIGITS || least > Long.BYTES) {
            return putDigits(number / EIGHT_DIGITS, least - Long.BYTES).putDigits(number % EIGHT_DIGITS, Long.BYTES);
        }
        // Each step halves the groups of digits, in all lanes of the word at once, until each byte holds one.
        long whole = Math.abs(number);
        long fours = (whole / 10_000) | ((whole % 10_000) << 32);
        long hundreds = ((fours * 10_486) >>> 20) & 0x7F_0000_007FL;
        long pairs = hundreds | ((fours - 100 * hundreds) << 16);
        long tens = ((pairs * 103) >>> 10) & 0x000F_000F_000F_000FL;
        long digits = tens | ((pairs - 10 * tens) << 8);
        int width = Math.max(least, Long.BYTES - Long.numberOfTrailingZeros(digits) / Byte.SIZE);
        return put((digits | 0x3030_3030_3030_3030L) >>> -(width * Byte.SIZE), width);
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

    /** The bytes, read as UTF-8. */
    public String text() {
        return new String(bytes, 0, size, StandardCharsets.UTF_8);
    }
}
