package io.colonnade.planner.functions.number;

import io.colonnade.planner.functions.Body;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.Volatility;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A numeric of fixed scale divided by a constant whose reciprocal has few digits, such as 2 or 1000. PostgreSQL pads the
 * quotient to 16 digits or more, which no long holds. Its value and its scale each fit in one.
 */
public final class TerminatingQuotient {
    private static final int MOST_RECIPROCAL_DIGITS = 10;

    private final NumericType dividend;
    private final BigDecimal divisor;
    private final long factor;
    private final int exactScale;

    private TerminatingQuotient(NumericType dividend, BigDecimal divisor, BigDecimal reciprocal) {
        this.dividend = dividend;
        this.divisor = divisor;
        this.factor = reciprocal.unscaledValue().longValueExact();
        this.exactScale = dividend.scale() + reciprocal.scale();
    }

    /** Null unless the division is of that kind. */
    public static @Nullable TerminatingQuotient of(SqlType dividend, BigDecimal divisor) {
        if (!(dividend instanceof NumericType numeric)
                || numeric.scale() < 0
                || numeric.scale() > MOST_RECIPROCAL_DIGITS
                || divisor.abs().compareTo(BigDecimal.ONE) < 0) {
            return null;
        }
        BigDecimal reciprocal = BigDecimal.ONE
                .divide(divisor, MOST_RECIPROCAL_DIGITS, RoundingMode.DOWN)
                .stripTrailingZeros();
        return reciprocal.multiply(divisor).compareTo(BigDecimal.ONE) == 0
                ? new TerminatingQuotient(numeric, divisor, reciprocal)
                : null;
    }

    /** The quotient without its padding, as a function of the dividend. */
    public ScalarFunction value() {
        Scales scales = new Scales();
        Kernel.LongUnary fast = unscaled -> {
            if (scales.of(unscaled) < exactScale) {
                throw new ArithmeticException();
            }
            return Math.multiplyExact(unscaled, factor);
        };
        return function("quotient", Types.fixedNumeric(exactScale), fast, a -> Decimals.divide(a.decimal(0), divisor));
    }

    /** The scale that the quotient is shown with, as a function of the dividend. */
    public ScalarFunction scale() {
        return function("scale of quotient", Types.INTEGER, new Scales()::of, a ->
                (long) Decimals.quotientScale(a.decimal(0), divisor));
    }

    private ScalarFunction function(String name, SqlType result, Kernel.LongUnary fast, Body wide) {
        return new ScalarFunction(
                name + " by " + divisor.toPlainString(),
                List.of(dividend),
                result,
                Volatility.IMMUTABLE,
                true,
                ScalarFunction.Trait.NONE,
                new Kernel.Widening(fast, wide));
    }

    /** The scale falls in steps as the dividend grows, and takes at most one step between two powers of two. */
    private final class Scales {
        private final int[] below = new int[Long.SIZE + 1];
        private final int[] above = new int[Long.SIZE + 1];
        private final long[] steps = new long[Long.SIZE + 1];

        Scales() {
            for (int bits = 0; bits < Long.SIZE; bits++) {
                long low = (1L << bits) >>> 1;
                long high = (1L << bits) - 1;
                below[bits] = scaleFor(low);
                above[bits] = scaleFor(high);
                while (below[bits] != above[bits] && high - low > 1) {
                    long middle = low + (high - low) / 2;
                    if (scaleFor(middle) == below[bits]) {
                        low = middle;
                    } else {
                        high = middle;
                    }
                }
                steps[bits] = high;
            }
        }

        private int scaleFor(long unscaled) {
            return Decimals.quotientScale(dividend.toDecimal(unscaled), divisor);
        }

        long of(long unscaled) {
            long size = Math.absExact(unscaled);
            int bits = Long.SIZE - Long.numberOfLeadingZeros(size);
            return size < steps[bits] ? below[bits] : above[bits];
        }
    }
}
