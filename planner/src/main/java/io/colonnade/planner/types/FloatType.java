package io.colonnade.planner.types;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code real} and {@code double precision}: a {@code Double}, held as a long that sorts as PostgreSQL does. */
public final class FloatType extends SqlType {
    private static final long NEGATIVE_ZERO = -1;
    private static final long NAN = Double.doubleToLongBits(Double.NaN);

    FloatType(TypeId id) {
        super(id);
    }

    public static long toPhysical(double value) {
        return Double.isNaN(value) ? NAN : ofBits(Double.doubleToRawLongBits(value));
    }

    /** The physical value of a double's bits; a NaN must be Java's own. */
    public static long ofBits(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }

    public static double toDouble(long physical) {
        return Double.longBitsToDouble(physical ^ ((physical >> 63) >>> 1));
    }
    /** Rounds a result to this type. It may be infinite or zero only if its inputs explain that. */
    public double checked(double exact, boolean mayBeInfinite, boolean mayBeZero) {
        double result = id() == TypeId.REAL ? (float) exact : exact;
        if (Math.abs(result) > Double.MAX_VALUE && !mayBeInfinite) {
            throw new SqlError(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "value out of range: overflow");
        }
        if (result == 0 && !mayBeZero) {
            throw new SqlError(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "value out of range: underflow");
        }
        return result;
    }

    @Override
    public Kind kind() {
        return Kind.LONG;
    }

    @Override
    public Object encode(Object value) {
        return toPhysical((Double) value);
    }

    @Override
    public Object decode(Object physical) {
        return toDouble((Long) physical);
    }

    @Override
    public boolean isPlain() {
        return false;
    }

    @Override
    public Kind keyKind() {
        return Kind.LONG;
    }

    @Override
    public Object key(Object physical) {
        return (Long) physical == NEGATIVE_ZERO ? (Object) 0L : physical;
    }

    @Override
    public Object parse(String text, TimeContext context) {
        String number = text.trim();
        if (!NumericType.isDecimal(number)) {
            Double special = special(number);
            if (special == null) {
                throw invalidText(text);
            }
            return special;
        }
        double value = id() == TypeId.REAL ? Float.parseFloat(number) : Double.parseDouble(number);
        if (Double.isInfinite(value) || (value == 0 && !isZero(number))) {
            throw new SqlError(
                    SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "\"" + text + "\" is out of range for type " + name());
        }
        return value;
    }
    /** The value of NaN or an infinity, by any of their spellings. */
    static @Nullable Double special(String word) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> null;
        };
    }

    private static boolean isZero(String number) {
        for (int i = 0; i < number.length() && Character.toLowerCase(number.charAt(i)) != 'e'; i++) {
            if (number.charAt(i) >= '1' && number.charAt(i) <= '9') {
                return false;
            }
        }
        return true;
    }

    @Override
    public String format(Object value, TimeContext context) {
        double number = (Double) value;
        if (!Double.isFinite(number)) {
            return Double.toString(number);
        }
        if (number == 0) {
            return toPhysical(number) == NEGATIVE_ZERO ? "-0" : "0";
        }
        if (Math.abs(number) >= 1e-3 && Math.abs(number) < 1e6) {
            // Java writes these without an exponent too.
            String plain = shortestByLibrary(number);
            return plain.endsWith(".0") ? plain.substring(0, plain.length() - 2) : plain;
        }
        BigDecimal shortest = shortest(number);
        int exponent = shortest.precision() - shortest.scale() - 1;
        if (exponent >= -4 && exponent < reliableDigits()) {
            return shortest.toPlainString();
        }
        return shortest.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }
    /** How many decimal digits always survive a trip through this type. */
    public int reliableDigits() {
        return id() == TypeId.REAL ? 6 : 15;
    }
    /** The fewest digits that lie strictly closer to the value than to its neighbours. */
    private BigDecimal shortest(double number) {
        boolean single = id() == TypeId.REAL;
        double size = Math.abs(number);
        // In this range the library's digits are PostgreSQL's; beyond it, they may lie halfway to a neighbour.
        if (size >= Float.MIN_NORMAL && size < NumericType.powerOfTen(reliableDigits())) {
            return new BigDecimal(shortestByLibrary(number)).stripTrailingZeros();
        }
        BigDecimal exact = new BigDecimal(number);
        BigDecimal gapAbove = new BigDecimal(single ? Math.ulp((float) size) : Math.ulp(size));
        BigDecimal gapBelow = new BigDecimal(size - (single ? Math.nextDown((float) size) : Math.nextDown(size)));
        for (int digits = 1; ; digits++) {
            for (RoundingMode mode : List.of(RoundingMode.HALF_EVEN, RoundingMode.UP)) {
                BigDecimal rounded = exact.round(new MathContext(digits, mode));
                BigDecimal error = rounded.abs().subtract(exact.abs());
                if (error.add(error).abs().compareTo(error.signum() > 0 ? gapAbove : gapBelow) < 0) {
                    return rounded.stripTrailingZeros();
                }
            }
        }
    }

    private String shortestByLibrary(double number) {
        return id() == TypeId.REAL ? NumberOutput.toString((float) number, true) : NumberOutput.toString(number, true);
    }
}
