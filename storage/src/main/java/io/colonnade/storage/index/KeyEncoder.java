package io.colonnade.storage.index;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns column values into {@link Key}s that sort as the values do, NULLs last. Not safe for several threads. */
public final class KeyEncoder {
    public static final long BEFORE = Long.MIN_VALUE;
    public static final long AFTER = Long.MAX_VALUE;

    private static final byte WIDE_NEGATIVE = 1;
    private static final byte VALUE = 2;
    private static final byte WIDE_POSITIVE = 3;
    private static final byte NULL = 4;
    private static final byte ABOVE_ALL = -1;
    private static final byte[] EMPTY = {};

    private final int width;
    private final boolean bare;
    private byte[] buffer = EMPTY;
    private int length;

    /** For keys of {@code width} columns, the first of which is NULL only if {@code leadingNulls} allows it. */
    public KeyEncoder(int width, boolean leadingNulls) {
        this.width = width;
        this.bare = width == 1 && !leadingNulls;
    }

    /**
     * The entry for a row's position, or the place {@link #BEFORE} or {@link #AFTER} every entry that starts with the
     * first {@code count} values. A value is a Long, a byte array, or a BigDecimal too wide for a long; those of one
     * column share a scale.
     */
    public Key encode(@Nullable Object[] values, int count, long position) {
        if (count == 0) {
            return new Key(position, position == AFTER ? new byte[] {ABOVE_ALL} : null, position);
        }
        Object first = values[0];
        long head;
        int next = 0;
        if (first instanceof Long number) {
            head = number;
            // The two extremes share their head with wide numbers and NULL.
            next = head == Long.MIN_VALUE || head == Long.MAX_VALUE ? 0 : 1;
        } else if (first instanceof byte[] bytes) {
            head = headOf(bytes);
            if (bare) {
                return new Key(head, bytes, position);
            }
        } else {
            head = first instanceof BigDecimal wide && wide.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return new Key(head, next == width ? null : restOf(values, next, count, position == AFTER), position);
    }

    /** The place after the entries that begin at {@code start}, which was made from {@code count} values. */
    public Key endOf(Key start, int count) {
        if (count == width) {
            return start.at(AFTER);
        }
        byte[] rest = Arrays.copyOf(requireNonNull(start.rest), start.rest.length + 1);
        rest[rest.length - 1] = ABOVE_ALL;
        return new Key(start.head, rest, AFTER);
    }

    // One bit is given up so that no byte string has the head of an open bound or of NULL.
    private static long headOf(byte[] bytes) {
        long head = 0;
        for (int i = 0; i < Math.min(bytes.length, Long.BYTES); i++) {
            head |= (bytes[i] & 0xFFL) << (56 - 8 * i);
        }
        return (head ^ Long.MIN_VALUE) >> 1;
    }

    private byte[] restOf(@Nullable Object[] values, int from, int count, boolean after) {
        length = 0;
        for (int i = from; i < count; i++) {
            putValue(values[i]);
        }
        if (after && count < width) {
            put(ABOVE_ALL);
        }
        return Arrays.copyOf(buffer, length);
    }

    private void putValue(@Nullable Object value) {
        if (value == null) {
            put(NULL);
        } else if (value instanceof Long number) {
            put(VALUE);
            putLong(number);
        } else if (value instanceof byte[] bytes) {
            put(VALUE);
            for (byte unit : bytes) {
                put(unit);
                if (unit == 0) {
                    put((byte) 1);
                }
            }
            put((byte) 0);
            put((byte) 0);
        } else {
            BigInteger unscaled = ((BigDecimal) value).unscaledValue();
            byte[] twosComplement = unscaled.toByteArray();
            put(unscaled.signum() < 0 ? WIDE_NEGATIVE : WIDE_POSITIVE);
            putLong((long) unscaled.signum() * twosComplement.length);
            for (byte unit : twosComplement) {
                put(unit);
            }
        }
    }

    private void putLong(long value) {
        for (int shift = 56; shift >= 0; shift -= 8) {
            put((byte) ((value ^ Long.MIN_VALUE) >>> shift));
        }
    }

    private void put(byte unit) {
        if (length == buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.max(32, 2 * length));
        }
        buffer[length++] = unit;
    }
}
