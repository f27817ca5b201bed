package io.colonnade.storage.encoding;

/**
 * Divides multiples of a number by multiplying with its inverse modulo 2^64, which also shows what is no multiple
 * (Granlund and Montgomery, "Division by Invariant Integers using Multiplication", 1994).
 */
final class ExactDivisor {
    final long value;
    private final int twos;
    private final long inverse;
    private final long largestQuotient;

    /** {@code value} must be positive. */
    ExactDivisor(long value) {
        this.value = value;
        twos = Long.numberOfTrailingZeros(value);
        largestQuotient = Long.MAX_VALUE / value;
        long odd = value >>> twos;
        long guess = odd;
        // Each of Newton's steps doubles the number of right bits.
        while (guess * odd != 1) {
            guess *= 2 - guess * odd;
        }
        inverse = guess;
    }

    /** For a number that is not negative. */
    boolean divides(long number) {
        long quotient = quotientOf(number);
        return quotient >= 0 && quotient <= largestQuotient;
    }

    long quotientOf(long multiple) {
        return Long.rotateRight(multiple * inverse, twos);
    }
}
