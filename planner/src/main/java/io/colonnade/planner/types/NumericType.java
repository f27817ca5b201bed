package io.colonnade.planner.types;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.Kind;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * {@code numeric}: a {@code BigDecimal} whose scale is never negative. With a fixed scale it is held as its unscaled
 * long; otherwise as a <em>tagged</em> long, {@code unscaled << 6 | scale}. A value too wide for that stays a
 * {@code BigDecimal}.
 */
public final class NumericType extends SqlType {
    /** The most digits that a long always holds. */
    public static final int LONG_DIGITS = 18;
    /** The most digits after the point. */
    public static final int MAX_SCALE = 16383;
    /** The most digits before the point. */
    public static final int MAX_WHOLE_DIGITS = 131072;

    private static final int TAG_BITS = 6;
    private static final int TAG_MASK = (1 << TAG_BITS) - 1;
    private static final long[] POWERS_OF_TEN = new long[LONG_DIGITS + 1];

    // A number below 2^62 is divided by a power of ten when it is multiplied by the first and shifted by the second.
    private static final long[] RECIPROCALS = new long[LONG_DIGITS + 1];
    private static final int[] SHIFTS = new int[LONG_DIGITS + 1];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i <= LONG_DIGITS; i++) {
            POWERS_OF_TEN[i] = 10 * POWERS_OF_TEN[i - 1];
            SHIFTS[i] = 62 - Long.numberOfLeadingZeros(POWERS_OF_TEN[i]);
            RECIPROCALS[i] = BigInteger.ONE
                            .shiftLeft(Long.SIZE + SHIFTS[i])
                            .divide(BigInteger.valueOf(POWERS_OF_TEN[i]))
                            .longValue()
                    + 1;
        }
    }

    private final int precision;
    private final int scale;
    private final int declaredScale;

    NumericType(int precision, int scale, int declaredScale) {
        super(TypeId.NUMERIC);
        this.precision = precision;
        this.scale = scale;
        this.declaredScale = declaredScale;
    }
    /** Throws {@link ArithmeticException} if a long cannot hold it. */
    public static long powerOfTen(int exponent) {
        if (exponent > LONG_DIGITS) {
            throw new ArithmeticException();
        }
        return POWERS_OF_TEN[exponent];
    }

    /** Divides by a power of ten, towards zero, several times quicker than a division by a variable does. */
    public static long withoutDigits(long number, int digits) {
        long sign = number >> 63;
        if (digits == 0 || digits > LONG_DIGITS || (number ^ sign) >>> 61 != 0) {
            return number / powerOfTen(digits);
        }
        return (Math.multiplyHigh(number, RECIPROCALS[digits]) >> SHIFTS[digits]) - sign;
    }

    public static boolean canTag(long unscaled, int scale) {
        return scale <= TAG_MASK && (unscaled << TAG_BITS) >> TAG_BITS == unscaled;
    }
    /** Throws {@link ArithmeticException} unless {@link #canTag}. */
    public static long tag(long unscaled, int scale) {
        if (!canTag(unscaled, scale)) {
            throw new ArithmeticException();
        }
        return unscaled << TAG_BITS | scale;
    }

    /** As {@link #tag}, without the zeros at the end of the fraction. */
    public static long trimmed(long unscaled, int scale) {
        long digits = unscaled;
        int kept = scale;
        for (; kept >= 4 && digits % 10_000 == 0; kept -= 4) {
            digits /= 10_000;
        }
        for (; kept > 0 && digits % 10 == 0; kept--) {
            digits /= 10;
        }
        return tag(digits, kept);
    }

    public static long unscaledOf(long tagged) {
        return tagged >> TAG_BITS;
    }

    public static int scaleOf(long tagged) {
        return (int) tagged & TAG_MASK;
    }
    /** Changes the scale, rounding halves away from zero. Throws {@link ArithmeticException} on overflow. */
    public static long rescale(long unscaled, int from, int to) {
        if (to >= from) {
            return Math.multiplyExact(unscaled, powerOfTen(to - from));
        }
        long half = powerOfTen(from - to) / 2;
        long sign = unscaled >> 63;
        return withoutDigits(Math.addExact(unscaled, (half ^ sign) - sign), from - to);
    }
    /** Returns a physical value that lies within bounds, and otherwise throws {@link ArithmeticException}. */
    public static long within(long value, long least, long most) {
        if (value < least || value > most) {
            throw new ArithmeticException();
        }
        return value;
    }

    /** Brings the result of a calculation into the form and range of a numeric. */
    public static BigDecimal normalized(BigDecimal value) {
        if (value.signum() != 0 && (long) value.precision() - value.scale() > MAX_WHOLE_DIGITS) {
            throw overflow();
        }
        return value.scale() < 0
                ? value.setScale(0)
                : value.scale() > MAX_SCALE ? value.setScale(MAX_SCALE, RoundingMode.HALF_UP) : value;
    }

    public static SqlError overflow() {
        return new SqlError(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "value overflows numeric format");
    }

    public static SqlError notFinite() {
        return SqlError.unsupported("NaN or infinity as a numeric");
    }
    /** Whether the text is a decimal number in ASCII, perhaps with a sign and an exponent. */
    public static boolean isDecimal(String text) {
        boolean digits = false;
        boolean point = false;
        boolean exponent = false;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next >= '0' && next <= '9') {
                digits = true;
            } else if (next == '.' && !point && !exponent) {
                point = true;
            } else if ((next == 'e' || next == 'E') && digits && !exponent) {
                exponent = true;
                digits = false;
            } else if ((next != '-' && next != '+') || (i > 0 && Character.toLowerCase(text.charAt(i - 1)) != 'e')) {
                return false;
            }
        }
        return digits;
    }
    /** The Java value of a physical value that is a long. */
    public BigDecimal toDecimal(long physical) {
        return BigDecimal.valueOf(unscaled(physical), scaleAt(physical));
    }
    /** The digits of a physical value of this type, without their point. */
    public long unscaled(long physical) {
        return scale < 0 ? unscaledOf(physical) : physical;
    }
    /** The scale of a physical value of this type. */
    public int scaleAt(long physical) {
        return scale < 0 ? scaleOf(physical) : scale;
    }

    @Override
    public String name() {
        return precision == NONE ? "numeric" : "numeric(" + precision + "," + declaredScale + ")";
    }

    @Override
    public SqlType base() {
        return Types.NUMERIC;
    }

    @Override
    public SqlType storable() {
        return precision == NONE ? Types.NUMERIC : this;
    }

    @Override
    public int precision() {
        return precision;
    }
    /** Negative when each value has a scale of its own. */
    @Override
    public int scale() {
        return scale;
    }
    /** The scale as it was declared, which is negative for a type that rounds to tens or more. */
    public int declaredScale() {
        return declaredScale;
    }

    @Override
    boolean hasSameModifiers(SqlType other) {
        return super.hasSameModifiers(other) && declaredScale == ((NumericType) other).declaredScale;
    }

    @Override
    public Kind kind() {
        return Kind.LONG;
    }

    @Override
    public Object encode(Object value) {
        BigDecimal given = (BigDecimal) value;
        BigDecimal number = given.setScale(scale < 0 ? Math.max(0, given.scale()) : scale, RoundingMode.HALF_UP);
        if (number.precision() > LONG_DIGITS && number.unscaledValue().bitLength() >= Long.SIZE) {
            return number;
        }
        long unscaled = number.scaleByPowerOfTen(number.scale()).longValue();
        if (scale >= 0) {
            return unscaled;
        }
        return canTag(unscaled, number.scale()) ? (Object) tag(unscaled, number.scale()) : number;
    }

    @Override
    public Object decode(Object physical) {
        return physical instanceof Long number ? toDecimal(number) : physical;
    }

    @Override
    public Object parse(String text, TimeContext context) {
        String number = text.trim();
        if (!isDecimal(number)) {
            throw FloatType.special(number) == null ? invalidText(text) : notFinite();
        }
        if (number.length() > MAX_WHOLE_DIGITS + MAX_SCALE + LONG_DIGITS) {
            throw overflow();
        }
        BigDecimal value;
        try {
            value = new BigDecimal(number);
        } catch (NumberFormatException e) {
            throw overflow();
        }
        if (value.scale() > MAX_SCALE) {
            throw overflow();
        }
        return fit(normalized(value), false);
    }

    @Override
    public String format(Object value, TimeContext context) {
        return ((BigDecimal) value).toPlainString();
    }

    @Override
    public ByteSink write(long physical, TimeContext context, ByteSink out) {
        long unscaled = unscaled(physical);
        int decimals = scaleAt(physical);
        long whole = decimals > LONG_DIGITS ? 0 : withoutDigits(unscaled, decimals);
        out.put('-', unscaled < 0 ? 1 : 0).putDigits(whole, 1);
        return decimals == 0
                ? out
                : out.put('.', 1).putDigits(whole == 0 ? unscaled : unscaled - whole * powerOfTen(decimals), decimals);
    }

    @Override
    public Object fit(Object value, boolean explicit) {
        if (scale < 0) {
            return value;
        }
        BigDecimal rounded = ((BigDecimal) value).setScale(declaredScale, RoundingMode.HALF_UP);
        if (precision != NONE && rounded.precision() > precision) {
            int whole = precision - declaredScale;
            throw new SqlError(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "numeric field overflow")
                    .withDetail("A field with precision " + precision + ", scale " + declaredScale
                            + " must round to an absolute value less than " + (whole == 0 ? "1" : "10^" + whole) + ".");
        }
        return rounded.setScale(scale);
    }

    @Override
    public int compare(Object left, Object right) {
        return ((BigDecimal) left).compareTo((BigDecimal) right);
    }

    @Override
    public boolean isPlain() {
        return scale >= 0;
    }

    @Override
    void writeSortKey(Object value, ByteArrayOutputStream out) {
        SortKeys.write((BigDecimal) value, out);
    }

    @Override
    public long minimum() {
        return maximum() == Long.MAX_VALUE ? Long.MIN_VALUE : -maximum();
    }

    @Override
    public long maximum() {
        int digits = precision + scale - declaredScale;
        return precision == NONE || digits > LONG_DIGITS ? Long.MAX_VALUE : POWERS_OF_TEN[digits] - 1;
    }
}
