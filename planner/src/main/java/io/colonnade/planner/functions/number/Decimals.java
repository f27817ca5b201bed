package io.colonnade.planner.functions.number;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.NumericType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Operations on numerics whose result scale PostgreSQL chooses by the size of the operands. */
public final class Decimals {
    /** An inexact result has at least this many significant digits. */
    static final int SIGNIFICANT_DIGITS = 16;

    static final int MAX_DISPLAY_SCALE = 1000;
    /** PostgreSQL estimates sizes in its own digits, each of which is four decimal ones. */
    static final int GROUP = 4;

    private static final int GROUP_LIMIT = 10_000;

    private Decimals() {}

    public static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
        return dividend.divide(
                nonZero(divisor),
                quotientScale(magnitude(dividend), magnitude(divisor), Math.max(dividend.scale(), divisor.scale())),
                RoundingMode.HALF_UP);
    }

    /** From the operands' {@link #magnitude}s, and the larger of their scales. */
    static int quotientScale(int dividend, int divisor, int least) {
        // The difference of the weights, or one less unless the dividend's first group is the larger.
        int weight = Math.floorDiv(dividend - divisor - 1, GROUP_LIMIT);
        return displayScale(SIGNIFICANT_DIGITS - weight * GROUP, least);
    }

    /** A number's {@link #weight} and its first group of digits, as one number. {@code unscaled} is not negative. */
    static int magnitude(long unscaled, int scale) {
        if (unscaled == 0) {
            return 0;
        }
        // 1233 / 4096 is just under the logarithm of two, so this is the number of digits or one less.
        int digits = ((Long.SIZE - Long.numberOfLeadingZeros(unscaled)) * 1233) >>> 12;
        digits += (int) ((NumericType.powerOfTen(digits) - 1 - unscaled) >>> 63);
        int weight = weight(digits, scale);
        int dropped = scale + GROUP * weight;
        return weight * GROUP_LIMIT
                + (int)
                        (dropped <= 0
                                ? unscaled * NumericType.powerOfTen(-dropped)
                                : NumericType.withoutDigits(unscaled, dropped));
    }

    static int magnitude(BigDecimal value) {
        if (value.precision() <= NumericType.LONG_DIGITS) {
            return magnitude(Math.abs(value.scaleByPowerOfTen(value.scale()).longValue()), value.scale());
        }
        return weight(value) * GROUP_LIMIT
                + value.abs().scaleByPowerOfTen(-GROUP * weight(value)).intValue();
    }

    static int displayScale(int wanted, int least) {
        return Math.min(MAX_DISPLAY_SCALE, Math.max(wanted, least));
    }
    /** The place of the first group of digits, counted from the point. */
    static int weight(BigDecimal value) {
        return value.signum() == 0 ? 0 : weight(value.precision(), value.scale());
    }

    private static int weight(int digits, int scale) {
        return (digits - scale - 1) >> Integer.numberOfTrailingZeros(GROUP);
    }

    public static BigDecimal squareRoot(BigDecimal value, int scale) {
        // The whole root with one digit to spare, by Newton's method from just above a double's estimate.
        BigInteger square = value.scaleByPowerOfTen(2 * (scale + 1)).toBigInteger();
        int shift = Math.max(0, square.bitLength() - 99) / 2;
        BigInteger root = BigInteger.valueOf(
                        (long) Math.sqrt(square.shiftRight(2 * shift).doubleValue()) + 2)
                .shiftLeft(shift);
        while (root.signum() > 0 && root.multiply(root).compareTo(square) > 0) {
            root = root.add(square.divide(root)).shiftRight(1);
        }
        return new BigDecimal(root, scale + 1).setScale(scale, RoundingMode.HALF_UP);
    }

    static BigDecimal remainder(BigDecimal dividend, BigDecimal divisor) {
        return dividend.remainder(nonZero(divisor)).setScale(Math.max(dividend.scale(), divisor.scale()));
    }

    static BigDecimal nonZero(BigDecimal divisor) {
        if (divisor.signum() == 0) {
            throw divisionByZero();
        }
        return divisor;
    }

    public static SqlError divisionByZero() {
        return new SqlError(SqlState.DIVISION_BY_ZERO, "division by zero");
    }
}
