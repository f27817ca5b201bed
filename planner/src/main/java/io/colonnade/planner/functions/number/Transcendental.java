package io.colonnade.planner.functions.number;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.NumericType;
import io.colonnade.resource.Cancellation;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** Roots, powers and logarithms of numerics, each to the scale that PostgreSQL chooses. */
final class Transcendental {
    private static final double LOG10_E = Math.log10(Math.E);
    private static final int GUARD_DIGITS = 24;
    private static final int ESTIMATED_DIGITS = 8;
    private static final int HALVINGS = 24;
    private static final BigDecimal LARGEST_EXPONENT = BigDecimal.valueOf(6000);
    private static final BigDecimal TENTH = new BigDecimal("0.1");
    private static final MathContext ESTIMATE = new MathContext(GUARD_DIGITS);

    private Transcendental() {}

    static BigDecimal squareRoot(BigDecimal value) {
        if (value.signum() < 0) {
            throw negativeRoot();
        }
        int magnitude = (Decimals.weight(value) + 1) * Decimals.GROUP / 2 - 1;
        return Decimals.squareRoot(value, scale(magnitude, value.scale()));
    }

    static BigDecimal exp(BigDecimal value) {
        return exp(
                value,
                scale((int) Math.max(value.doubleValue() * LOG10_E, -Decimals.MAX_DISPLAY_SCALE), value.scale()));
    }

    static BigDecimal ln(BigDecimal value) {
        int scale = scale(lnMagnitude(value), value.scale());
        return ln(value, new MathContext(scale + GUARD_DIGITS)).setScale(scale, RoundingMode.HALF_UP);
    }

    static BigDecimal log(BigDecimal base, BigDecimal value) {
        int magnitude = lnMagnitude(value) - lnMagnitude(base);
        int scale = scale(magnitude, Math.max(base.scale(), value.scale()));
        MathContext digits = new MathContext(scale + Math.max(0, magnitude) + GUARD_DIGITS);
        return ln(value, digits).divide(Decimals.nonZero(ln(base, digits)), scale, RoundingMode.HALF_UP);
    }

    static BigDecimal power(BigDecimal base, BigDecimal exponent) {
        boolean whole = exponent.scale() <= 0 || exponent.stripTrailingZeros().scale() <= 0;
        requirePower(base.signum(), exponent.signum(), whole);
        boolean small = whole && exponent.toBigInteger().bitLength() < Integer.SIZE;
        if (base.signum() == 0) {
            return (exponent.signum() == 0 ? BigDecimal.ONE : BigDecimal.ZERO)
                    .setScale(scale(0, small ? base.scale() : 0));
        }
        // A small whole power needs its size only to choose a precision, and a double knows that well enough.
        double magnitude =
                (small ? roughLn(base.abs()) * exponent.doubleValue() : lnOfPower(base.abs(), exponent)) * LOG10_E;
        if (magnitude > NumericType.MAX_WHOLE_DIGITS) {
            throw NumericType.overflow();
        }
        int scale = small
                ? scale(0, base.scale())
                : scale(
                        (int) Math.max(magnitude, -Decimals.MAX_DISPLAY_SCALE),
                        Math.max(base.scale(), exponent.scale()));
        if (magnitude < -scale - 2) {
            return BigDecimal.ZERO.setScale(scale);
        }
        MathContext digits = new MathContext(scale + (int) Math.max(0, magnitude) + GUARD_DIGITS);
        if (small && Math.abs(exponent.longValue()) < 999_999_999) {
            return base.pow(exponent.intValue(), digits).setScale(scale, RoundingMode.HALF_UP);
        }
        if (magnitude > LARGEST_EXPONENT.doubleValue() * LOG10_E) {
            throw NumericType.overflow();
        }
        BigDecimal result = exp(ln(base.abs(), digits).multiply(exponent, digits), scale);
        return base.signum() < 0 && exponent.toBigInteger().testBit(0) ? result.negate() : result;
    }

    /** Rounded as PostgreSQL rounds it, since that decides the scale of a result that is a power of ten. */
    private static double lnOfPower(BigDecimal base, BigDecimal exponent) {
        int scale = Math.max(0, ESTIMATED_DIGITS - lnMagnitude(base));
        return ln(base, ESTIMATE)
                .setScale(scale, RoundingMode.HALF_UP)
                .multiply(exponent)
                .setScale(scale, RoundingMode.HALF_UP)
                .doubleValue();
    }

    static void requirePower(double base, double exponent, boolean wholeExponent) {
        if (base == 0 && exponent < 0) {
            throw new SqlError(
                    SqlState.INVALID_ARGUMENT_FOR_POWER_FUNCTION, "zero raised to a negative power is undefined");
        }
        if (base < 0 && !wholeExponent) {
            throw new SqlError(
                    SqlState.INVALID_ARGUMENT_FOR_POWER_FUNCTION,
                    "a negative number raised to a non-integer power yields a complex result");
        }
    }

    static double requirePositive(double value) {
        if (value <= 0) {
            throw new SqlError(
                    SqlState.INVALID_ARGUMENT_FOR_LOGARITHM,
                    "cannot take logarithm of " + (value == 0 ? "zero" : "a negative number"));
        }
        return value;
    }

    static SqlError negativeRoot() {
        return new SqlError(
                SqlState.INVALID_ARGUMENT_FOR_POWER_FUNCTION, "cannot take square root of a negative number");
    }

    private static int scale(int magnitude, int least) {
        return Decimals.displayScale(Decimals.SIGNIFICANT_DIGITS - magnitude, least);
    }
    /** The power of ten of a logarithm's first digit, roughly. */
    private static int lnMagnitude(BigDecimal value) {
        requirePositive(value.signum());
        BigDecimal distance = value.subtract(BigDecimal.ONE).abs();
        if (distance.compareTo(TENTH) <= 0) {
            return distance.signum() == 0 ? 0 : distance.precision() - distance.scale() - 1;
        }
        return (int) Math.log10(Math.abs(roughLn(value)));
    }

    private static double roughLn(BigDecimal value) {
        int shift = value.precision() - value.scale() - 1;
        return Math.log(value.scaleByPowerOfTen(-shift).doubleValue()) + shift / LOG10_E;
    }

    private static BigDecimal exp(BigDecimal value, int scale) {
        if (value.abs().compareTo(LARGEST_EXPONENT) >= 0) {
            if (value.signum() > 0) {
                throw NumericType.overflow();
            }
            return BigDecimal.ZERO.setScale(scale);
        }
        return exp(value, new MathContext(scale + (int) Math.max(0, value.doubleValue() * LOG10_E) + GUARD_DIGITS))
                .setScale(scale, RoundingMode.HALF_UP);
    }
    /** Sums the Taylor series of a much smaller argument, then squares the result back up, all in binary fixed point. */
    private static BigDecimal exp(BigDecimal value, MathContext digits) {
        if (value.signum() < 0) {
            return BigDecimal.ONE.divide(exp(value.negate(), digits), digits);
        }
        int bits = digits.getPrecision() * 10 / 3 + 2 * HALVINGS;
        BigInteger small = value.multiply(new BigDecimal(BigInteger.ONE.shiftLeft(bits - HALVINGS)))
                .toBigInteger();
        BigInteger sum = BigInteger.ONE.shiftLeft(bits);
        BigInteger term = small;
        for (int n = 2; term.signum() != 0; n++) {
            Cancellation.checkCurrent();
            sum = sum.add(term);
            term = term.multiply(small).shiftRight(bits).divide(BigInteger.valueOf(n));
        }
        for (int i = 0; i < HALVINGS; i++) {
            sum = sum.multiply(sum).shiftRight(bits);
        }
        return new BigDecimal(
                sum.multiply(BigInteger.TEN.pow(digits.getPrecision())).shiftRight(bits), digits.getPrecision());
    }
    /** Halley's method, which triples the correct digits at each step. */
    private static BigDecimal ln(BigDecimal value, MathContext digits) {
        BigDecimal estimate = BigDecimal.valueOf(roughLn(value));
        MathContext working = new MathContext(
                digits.getPrecision() + Math.min(value.scale(), Decimals.MAX_DISPLAY_SCALE) + GUARD_DIGITS);
        for (int correct = 9; correct < working.getPrecision(); correct *= 3) {
            BigDecimal power = exp(estimate, working);
            BigDecimal step = value.subtract(power, working).divide(value.add(power, working), working);
            estimate = estimate.add(step.add(step), working);
        }
        return estimate;
    }
}
