package io.colonnade.planner.functions.number;

import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.Volatility;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Division of a numeric of fixed scale by a constant such as 100, after which the digits end. PostgreSQL pads such a
 * quotient with zeros until no long holds it. Here its value and its scale are two functions, and each gives a long.
 */
public final class ShortQuotient {
    /** A quotient is rounded only if it has more digits than this. */
    private static final long NEVER_ROUNDED = NumericType.powerOfTen(Decimals.SIGNIFICANT_DIGITS) - 1;

    private final NumericType dividend;
    private final BigDecimal divisor;
    private final BigDecimal reciprocal;

    private ShortQuotient(NumericType dividend, BigDecimal divisor, BigDecimal reciprocal) {
        this.dividend = dividend;
        this.divisor = divisor;
        this.reciprocal = reciprocal;
    }

    /** Null unless the divisor's reciprocal is a short decimal. */
    public static @Nullable ShortQuotient of(NumericType dividend, BigDecimal divisor) {
        if (divisor.signum() == 0 || dividend.scale() < 0 || dividend.scale() > NumericType.LONG_DIGITS) {
            return null;
        }
        BigDecimal reciprocal = NumericType.normalized(BigDecimal.ONE.divide(divisor, MathContext.DECIMAL32));
        boolean isShort =
                reciprocal.precision() < NumericType.LONG_DIGITS && reciprocal.scale() < NumericType.LONG_DIGITS;
        return isShort && reciprocal.multiply(divisor).compareTo(BigDecimal.ONE) == 0
                ? new ShortQuotient(dividend, divisor, reciprocal)
                : null;
    }

    /** The quotient, at a fixed scale. */
    public ScalarFunction value() {
        long factor = reciprocal.unscaledValue().longValueExact();
        int scale = dividend.scale() + reciprocal.scale();
        return function(
                "quotient",
                Types.fixedNumeric(scale),
                value -> NumericType.within(Math.multiplyExact(value, factor), -NEVER_ROUNDED, NEVER_ROUNDED),
                a -> NumericType.normalized(Decimals.divide(a.decimal(0), divisor))
                        .setScale(scale));
    }

    /** The scale that PostgreSQL gives it. */
    public ScalarFunction scale() {
        int below = Decimals.magnitude(divisor);
        int least = Math.max(dividend.scale(), divisor.scale());
        return function(
                "scale of quotient",
                Types.INTEGER,
                value -> Decimals.quotientScale(
                        Decimals.magnitude(NumericType.within(Math.abs(value), 0, NEVER_ROUNDED), dividend.scale()),
                        below,
                        least),
                a -> (long) Decimals.quotientScale(Decimals.magnitude(a.decimal(0)), below, least));
    }

    /** The divisor is part of the name, since functions are told apart by their names and types. */
    private ScalarFunction function(String name, SqlType result, Kernel.LongUnary fast, Kernel.Body wide) {
        return new ScalarFunction(
                name + " by " + divisor,
                List.of(dividend),
                result,
                Volatility.IMMUTABLE,
                true,
                ScalarFunction.Trait.NONE,
                new Kernel.Widening(fast, wide));
    }
}
