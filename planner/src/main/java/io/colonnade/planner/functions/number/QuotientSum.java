package io.colonnade.planner.functions.number;

import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.functions.Reducer;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sum of the quotients of two numerics of fixed scale. Each has 16 digits or more, which no long holds, so they are
 * worked out by long division and added up nine digits at a time. The total is exactly that of the rounded quotients.
 */
public final class QuotientSum implements Reducer.OfLongs {
    private static final int LIMB_DIGITS = 9;
    private static final int LIMBS = 3;
    private static final long LARGEST_DIVISOR = Long.MAX_VALUE / NumericType.powerOfTen(LIMB_DIGITS);
    private static final long LARGEST_TOTAL = 1L << 61;

    private final int dividendScale;
    private final int divisorScale;
    // Of the unscaled values' quotients: the whole parts, and then each further group of digits.
    private final long[] totals = new long[1 + LIMBS];
    private BigDecimal setAside = BigDecimal.ZERO;
    private int scale = -1;

    private QuotientSum(int dividendScale, int divisorScale) {
        this.dividendScale = dividendScale;
        this.divisorScale = divisorScale;
    }

    /** An aggregate of a dividend and a divisor, whose parts add up as those of any sum do. */
    public static AggregateFunction function(SqlType dividend, SqlType divisor) {
        return new AggregateFunction(
                "sum",
                List.of(dividend, divisor),
                Types.NUMERIC,
                AggregateFunction.Role.SUM,
                () -> new QuotientSum(dividend.scale(), divisor.scale()));
    }

    @Override
    public void add(Environment environment, @Nullable Object[] arguments) {
        if (arguments[0] instanceof BigDecimal dividend && arguments[1] instanceof BigDecimal divisor) {
            add(Decimals.divide(dividend, divisor));
        }
    }

    private void add(BigDecimal quotient) {
        setAside = setAside.add(quotient);
        scale = Math.max(scale, quotient.scale());
    }

    @Override
    public void add(long dividend, long divisor) {
        long size = Math.abs(dividend);
        long unit = Math.abs(divisor);
        boolean fits = size >= 0
                && size < LARGEST_TOTAL
                && unit > 0
                && unit < LARGEST_DIVISOR
                && Math.abs(totals[0]) < LARGEST_TOTAL;
        int shown = fits
                ? Decimals.quotientScale(
                        Decimals.magnitude(size, dividendScale),
                        Decimals.magnitude(unit, divisorScale),
                        Math.max(dividendScale, divisorScale))
                : 0;
        int digits = shown + divisorScale - dividendScale;
        if (!fits || digits == 0 || digits > LIMBS * LIMB_DIGITS) {
            add(Decimals.divide(
                    BigDecimal.valueOf(dividend, dividendScale), BigDecimal.valueOf(divisor, divisorScale)));
            return;
        }
        scale = Math.max(scale, shown);
        long sign = ((dividend ^ divisor) >> 63) | 1;
        totals[0] += sign * (size / unit);
        long rest = size % unit;
        for (int limb = 1; digits > 0; limb++, digits -= LIMB_DIGITS) {
            int taken = Math.min(digits, LIMB_DIGITS);
            rest *= NumericType.powerOfTen(taken);
            long part = rest / unit;
            rest -= part * unit;
            part += digits <= LIMB_DIGITS ? (unit - 1 - 2 * rest) >>> 63 : 0;
            totals[limb] += sign * part * NumericType.powerOfTen(LIMB_DIGITS - taken);
        }
    }

    @Override
    public void merge(Reducer other) {
        if (other.result() instanceof BigDecimal total) {
            add(total);
        }
    }

    @Override
    public @Nullable Object result() {
        BigDecimal total = setAside;
        for (int limb = 0; limb <= LIMBS; limb++) {
            if (totals[limb] != 0) {
                total = total.add(BigDecimal.valueOf(totals[limb], limb * LIMB_DIGITS + dividendScale - divisorScale));
            }
        }
        return scale < 0 ? null : NumericType.normalized(total.setScale(scale, RoundingMode.UNNECESSARY));
    }
}
