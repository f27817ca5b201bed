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

    private Decimals() {}

    public static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
        return dividend.divide(nonZero(divisor), quotientScale(dividend, divisor), RoundingMode.HALF_UP);
    }

    public static int quotientScale(BigDecimal dividend, BigDecimal divisor) {
        int weight = weight(dividend) - weight(divisor) - (leadingGroup(dividend) <= leadingGroup(divisor) ? 1 : 0);
        return displayScale(SIGNIFICANT_DIGITS - weight * GROUP, Math.max(dividend.scale(), divisor.scale()));
    }

    /** The same for unscaled values that are not negative. */
    static int quotientScale(long dividend, int dividendScale, long divisor, int divisorScale) {
        int upper = weight(dividend, dividendScale);
        int lower = weight(divisor, divisorScale);
        boolean smaller = leadingGroup(dividend, dividendScale + GROUP * upper)
                <= leadingGroup(divisor, divisorScale + GROUP * lower);
        return displayScale(
                SIGNIFICANT_DIGITS - (upper - lower - (smaller ? 1 : 0)) * GROUP,
                Math.max(dividendScale, divisorScale));
    }

    private static int weight(long unscaled, int scale) {
        // 1233 / 4096 is just under the logarithm of two, so this is the number of digits or one less.
        int digits = ((Long.SIZE - Long.numberOfLeadingZeros(unscaled)) * 1233) >>> 12;
        digits += unscaled >= NumericType.powerOfTen(digits) ? 1 : 0;
        return unscaled == 0 ? 0 : Math.floorDiv(digits - scale - 1, GROUP);
    }

    private static long leadingGroup(long unscaled, int dropped) {
        return unscaled == 0
                ? 0
                : dropped < 0
                        ? unscaled * NumericType.powerOfTen(-dropped)
                        : unscaled / NumericType.powerOfTen(dropped);
    }

    static int displayScale(int wanted, int least) {
        return Math.min(MAX_DISPLAY_SCALE, Math.max(wanted, least));
    }
    /** The place of the first group of digits, counted from the point. */
    static int weight(BigDecimal value) {
        return value.signum() == 0 ? 0 : Math.floorDiv(value.precision() - value.scale() - 1, GROUP);
    }

    private static int leadingGroup(BigDecimal value) {
        if (value.precision() <= NumericType.LONG_DIGITS) {
            return (int) leadingGroup(
                    Math.abs(value.scaleByPowerOfTen(value.scale()).longValue()),
                    value.scale() + GROUP * weight(value));
        }
        return value.abs().scaleByPowerOfTen(-GROUP * weight(value)).intValue();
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
