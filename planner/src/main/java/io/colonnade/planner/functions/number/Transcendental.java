package io.colonnade.planner.functions.number;

import static io.colonnade.planner.functions.number.Approximations.GUARD_DIGITS;
import static io.colonnade.planner.functions.number.Approximations.LOG10_E;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.NumericType;
import java.math.BigDecimal;

/** Roots, powers and logarithms of numerics, each to the scale that PostgreSQL chooses. */
final class Transcendental {
    private static final BigDecimal LARGEST_EXPONENT = BigDecimal.valueOf(6000);
    private static final BigDecimal TENTH = new BigDecimal("0.1");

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
        return Approximations.ln(value, scale(lnMagnitude(value), value.scale()));
    }

    static BigDecimal log(BigDecimal base, BigDecimal value) {
        int magnitude = lnMagnitude(value) - lnMagnitude(base);
        int scale = scale(magnitude, Math.max(base.scale(), value.scale()));
        return Approximations.quotient(
                Approximations.ln(value, lnScale(value, scale + magnitude)),
                Approximations.ln(base, lnScale(base, scale + magnitude)),
                scale);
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
        double magnitude = (small
                        ? roughLn(base.abs()) * exponent.doubleValue()
                        : lnOfPower(base.abs(), exponent, 0).doubleValue())
                * LOG10_E;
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
        if (small) {
            return Approximations.wholePower(base, exponent.longValue(), (int) magnitude, scale);
        }
        if (magnitude > LARGEST_EXPONENT.doubleValue() * LOG10_E + 1) {
            throw NumericType.overflow();
        }
        BigDecimal result = exp(lnOfPower(base.abs(), exponent, Math.max(0, scale + (int) magnitude)), scale);
        return base.signum() < 0 && exponent.toBigInteger().testBit(0) ? result.negate() : result;
    }

    private static BigDecimal lnOfPower(BigDecimal base, BigDecimal exponent, int digits) {
        int scale = lnScale(base, digits);
        return Approximations.product(Approximations.ln(base, scale), exponent, scale);
    }

    /** The scale at which a logarithm has so many significant digits, and some to spare. */
    private static int lnScale(BigDecimal value, int digits) {
        return Math.max(0, digits - lnMagnitude(value) + GUARD_DIGITS);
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
        return Approximations.exp(value, scale);
    }
}
