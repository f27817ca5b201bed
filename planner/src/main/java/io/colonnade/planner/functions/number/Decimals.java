package io.colonnade.planner.functions.number;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.math.BigDecimal;
import java.math.MathContext;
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

    static int displayScale(int wanted, int least) {
        return Math.min(MAX_DISPLAY_SCALE, Math.max(wanted, least));
    }
    /** The place of the first group of digits, counted from the point. */
    static int weight(BigDecimal value) {
        return value.signum() == 0 ? 0 : Math.floorDiv(value.precision() - value.scale() - 1, GROUP);
    }

    private static int leadingGroup(BigDecimal value) {
        return value.abs().scaleByPowerOfTen(-GROUP * weight(value)).intValue();
    }

    public static BigDecimal squareRoot(BigDecimal value, int scale) {
        int digits = Math.max(0, (value.precision() - value.scale()) / 2) + scale + SIGNIFICANT_DIGITS;
        return value.sqrt(new MathContext(digits, RoundingMode.DOWN)).setScale(scale, RoundingMode.HALF_UP);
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
