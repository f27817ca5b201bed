package io.colonnade.planner.functions.number;

import io.colonnade.resource.Cancellation;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Exponentials, logarithms and whole powers to a given scale. Every step keeps as many digits as it does in PostgreSQL: with
 * more, a result that lies almost halfway between two numbers would be rounded to the other one.
 */
final class Approximations {
    static final int GUARD_DIGITS = 8;
    static final double LOG10_E = Math.log10(Math.E);

    private static final double LOG10_2 = Math.log10(2);
    private static final double SMALL_EXPONENT = 0.01;
    private static final BigDecimal HALF = new BigDecimal("0.5");
    private static final BigDecimal TENTH = new BigDecimal("0.1");

    private Approximations() {}

    /** Sums the Taylor series of a much smaller argument, then squares the result back up. */
    static BigDecimal exp(BigDecimal value, int scale) {
        double estimate = value.doubleValue();
        int halvings = 0;
        while (Math.scalb(Math.abs(estimate), -halvings) > SMALL_EXPONENT) {
            halvings++;
        }
        BigDecimal small = value.multiply(HALF.pow(halvings));
        int digits = Math.max(0, 1 + (int) (estimate * LOG10_E) + scale + (int) (halvings * LOG10_2)) + GUARD_DIGITS;
        BigDecimal sum = BigDecimal.ONE;
        BigDecimal term = small;
        for (int n = 2; term.signum() != 0; n++) {
            sum = sum.add(term);
            term = quotient(product(term, small, digits - 1), BigDecimal.valueOf(n), digits - 1);
        }
        for (int i = 0; i < halvings; i++) {
            sum = significantProduct(sum, sum, digits);
        }
        return sum.setScale(scale, RoundingMode.HALF_UP);
    }

    /** Takes square roots until the argument is near one, where the series of the inverse hyperbolic tangent is short. */
    static BigDecimal ln(BigDecimal value, int scale) {
        BigDecimal root = value;
        int doublings = 1;
        for (; root.subtract(BigDecimal.ONE).abs().compareTo(TENTH) >= 0; doublings++) {
            Cancellation.checkCurrent();
            root = Decimals.squareRoot(root, scale - Decimals.weight(root) * Decimals.GROUP / 2 + GUARD_DIGITS);
        }
        int working = scale + (int) (doublings * LOG10_2) + GUARD_DIGITS;
        BigDecimal oddPower = quotient(root.subtract(BigDecimal.ONE), root.add(BigDecimal.ONE), working);
        BigDecimal square = product(oddPower, oddPower, working);
        BigDecimal sum = BigDecimal.ZERO;
        BigDecimal term = oddPower;
        for (int n = 3; term.signum() != 0; n += 2) {
            sum = sum.add(term);
            oddPower = product(oddPower, square, working);
            term = quotient(oddPower, BigDecimal.valueOf(n), working);
        }
        return product(sum, BigDecimal.valueOf(1L << doublings), scale);
    }

    /** By repeated squaring. {@code magnitude} is the power of ten of the result's first digit, roughly. */
    static BigDecimal wholePower(BigDecimal base, long exponent, int magnitude, int scale) {
        long times = Math.abs(exponent);
        if (exponent == 2) {
            return product(base, base, scale);
        }
        int digits = 1 + scale + magnitude + (int) Math.log((double) Math.max(1, times)) + GUARD_DIGITS;
        BigDecimal result = times % 2 == 1 ? base : BigDecimal.ONE;
        BigDecimal square = base;
        for (long rest = times / 2; rest > 0; rest /= 2) {
            square = significantProduct(square, square, digits);
            if (rest % 2 == 1) {
                result = significantProduct(result, square, digits);
            }
        }
        return exponent < 0 ? quotient(BigDecimal.ONE, result, scale) : result.setScale(scale, RoundingMode.HALF_UP);
    }

    /** Keeps at least so many digits from the first one on, and all those before the point. */
    private static BigDecimal significantProduct(BigDecimal left, BigDecimal right, int digits) {
        int scale = digits - (Decimals.weight(left) + Decimals.weight(right)) * Decimals.GROUP;
        return product(left, right, Math.max(0, Math.min(scale, left.scale() + right.scale())));
    }

    static BigDecimal product(BigDecimal left, BigDecimal right, int scale) {
        Cancellation.checkCurrent();
        return left.multiply(right).setScale(scale, RoundingMode.HALF_UP);
    }

    static BigDecimal quotient(BigDecimal dividend, BigDecimal divisor, int scale) {
        return dividend.divide(Decimals.nonZero(divisor), scale, RoundingMode.HALF_UP);
    }
}
