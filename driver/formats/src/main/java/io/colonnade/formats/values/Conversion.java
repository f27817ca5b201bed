package io.colonnade.formats.values;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.StoredText;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import io.colonnade.storage.vector.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives raw values their meaning. Raw values are a flat vector of longs, which are zero under a NULL and may be
 * overwritten, or of byte strings. A value that the type cannot hold is an error.
 */
public record Conversion(SqlType type, UnaryOperator<Vector> function) {
    public static final Conversion BOOLEAN = integers(Types.BOOLEAN);
    public static final Conversion BYTES = new Conversion(Types.BYTEA, raw -> raw);
    public static final Conversion UUID = new Conversion(Types.UUID, raw -> raw);
    public static final Conversion TEXT = new Conversion(Types.TEXT, Conversion::checkedText);
    public static final Conversion JSON = ofBytes(Types.JSON, bytes -> Types.JSON.parse(text(bytes), TimeContext.UTC));
    public static final Conversion NULLS =
            new Conversion(Types.TEXT, raw -> new ConstantVector(Kind.BYTES, null, raw.size()));
    public static final Conversion DOUBLE =
            ofLongs(Types.DOUBLE, bits -> FloatType.toPhysical(Double.longBitsToDouble(bits)));
    public static final Conversion REAL =
            ofLongs(Types.REAL, bits -> FloatType.toPhysical(Float.intBitsToFloat((int) bits)));
    public static final Conversion HALF = ofLongs(Types.REAL, bits -> FloatType.toPhysical(half((int) bits)));

    private static final int MOST_DIGITS = 1000;

    /** Names the column in any error. */
    public Vector apply(Vector raw, String column) {
        try {
            return function.apply(raw);
        } catch (ArithmeticException e) {
            throw new SqlError(
                    SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                    "a value in column \"" + column + "\" is out of range for type " + type,
                    e);
        } catch (SqlError e) {
            throw e.withDetail("The value is in column \"" + column + "\".");
        }
    }

    public static Conversion integers(int bits, boolean signed) {
        if (signed) {
            return integers(bits <= Short.SIZE ? Types.SMALLINT : bits == Integer.SIZE ? Types.INTEGER : Types.BIGINT);
        } else if (bits < Long.SIZE) {
            return ofLongs(integers(2 * bits, true).type, raw -> raw & ((1L << bits) - 1));
        }
        SqlType wide = Types.numeric(20, 0);
        return new Conversion(
                wide,
                raw -> ((LongVector) raw).measured().low() >= 0
                        ? ((LongVector) raw).measured()
                        : each(raw, wide, value -> new BigDecimal(Long.toUnsignedString((Long) value))));
    }

    /** Null if no numeric has these digits. The raw values are unscaled: longs, or two's complement in a byte order. */
    public static @Nullable Conversion decimals(int precision, int scale, ByteOrder order) {
        if (precision < 1 || precision > MOST_DIGITS || Math.abs((long) scale) > MOST_DIGITS) {
            return null;
        }
        SqlType type = Types.numeric(precision, scale);
        return new Conversion(type, raw -> {
            LongVector longs = raw instanceof BytesVector bytes ? narrowed(bytes, order) : (LongVector) raw;
            return longs != null && scale >= 0
                    ? checked(longs, type)
                    : each(
                            raw,
                            type,
                            value -> type.fit(
                                    new BigDecimal(
                                            value instanceof Long small
                                                    ? BigInteger.valueOf(small)
                                                    : integer((byte[]) value, order),
                                            scale),
                                    false));
        });
    }

    /** Integers, or another type that is held as the file holds it. */
    public static Conversion integers(SqlType type) {
        return new Conversion(type, raw -> checked((LongVector) raw, type));
    }

    /** From each raw long to a physical one. */
    public static Conversion ofLongs(SqlType type, LongUnaryOperator physical) {
        return new Conversion(type, raw -> mapped((LongVector) raw, physical).measured());
    }

    /** From each raw byte string to a Java value. */
    public static Conversion ofBytes(SqlType type, Function<byte[], Object> value) {
        return new Conversion(type, raw -> each(raw, type, bytes -> value.apply((byte[]) bytes)));
    }

    static LongVector mapped(LongVector raw, LongUnaryOperator physical) {
        long[] values = raw.values();
        for (int i = 0; i < raw.size(); i++) {
            values[i] = physical.applyAsLong(values[i]);
        }
        return new LongVector(values, raw.size(), raw.validity());
    }

    static Vector each(Vector raw, SqlType type, UnaryOperator<Object> value) {
        VectorBuilder values = VectorBuilder.of(type.kind(), raw.size());
        for (int row = 0; row < raw.size(); row++) {
            Object next = raw.get(row);
            type.append(values, next == null ? null : value.apply(next));
        }
        return values.view();
    }

    private static LongVector checked(LongVector raw, SqlType type) {
        LongVector measured = raw.measured();
        if (measured.low() < type.minimum() || measured.high() > type.maximum()) {
            throw new ArithmeticException();
        }
        return measured;
    }

    /** Null if a value needs more than a long. */
    private static @Nullable LongVector narrowed(BytesVector raw, ByteOrder order) {
        long[] values = new long[raw.size()];
        byte[] data = raw.data();
        boolean bigEndian = order == ByteOrder.BIG_ENDIAN;
        for (int row = 0; row < values.length; row++) {
            int length = raw.isNull(row) ? 0 : raw.length(row);
            int start = raw.offsets()[row];
            if (length == 2 * Long.BYTES) {
                long first = Words.at(data, start);
                long second = Words.at(data, start + Long.BYTES);
                values[row] = bigEndian ? Long.reverseBytes(second) : first;
                if ((bigEndian ? first : second) != values[row] >> (Long.SIZE - 1)) {
                    return null;
                }
                continue;
            }
            long value = 0;
            for (int i = 0; i < length; i++) {
                byte next = data[start + (bigEndian ? i : length - 1 - i)];
                if (value << Byte.SIZE >> Byte.SIZE != value) {
                    return null;
                }
                value = i == 0 ? next : value << Byte.SIZE | (next & 0xFF);
            }
            values[row] = value;
        }
        return new LongVector(values, values.length, raw.validity());
    }

    private static BigInteger integer(byte[] bytes, ByteOrder order) {
        return new BigInteger(order == ByteOrder.BIG_ENDIAN ? bytes : ByteSink.reversed(bytes));
    }

    private static Vector checkedText(Vector raw) {
        BytesVector text = (BytesVector) raw;
        int[] offsets = text.offsets();
        if (!StoredText.isPlain(text.data(), 0, offsets[text.size()])) {
            for (int row = 0; row < text.size(); row++) {
                if (!text.isNull(row) && !StoredText.isPlain(text.data(), offsets[row], offsets[row + 1])) {
                    StoredText.decode(text.data(), offsets[row], offsets[row + 1], StandardCharsets.UTF_8);
                }
            }
        }
        return text;
    }

    private static String text(byte[] bytes) {
        return StoredText.decode(bytes, 0, bytes.length, StandardCharsets.UTF_8);
    }

    /** IEEE 754's binary16: a sign, five bits of exponent and ten of fraction. */
    private static double half(int bits) {
        int exponent = bits >> 10 & 0x1F;
        int fraction = bits & 0x3FF;
        double size = exponent == 0x1F
                ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : Math.scalb((double) (exponent == 0 ? fraction : 0x400 + fraction), Math.max(exponent, 1) - 25);
        return (bits & 0x8000) == 0 ? size : -size;
    }
}
