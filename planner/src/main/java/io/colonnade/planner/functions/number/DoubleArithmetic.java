package io.colonnade.planner.functions.number;

import io.colonnade.planner.functions.Kernel;

/**
 * Adds or multiplies double precision values. A positive double's bits are its physical value, so whole batches of them need no
 * conversion, and one test afterwards shows whether any row was negative, overflowed or underflowed.
 */
final class DoubleArithmetic implements Kernel.Bulk {
    private static final long LARGEST = Double.doubleToRawLongBits(Double.MAX_VALUE);
    private static final int ROWS_SAMPLED = 8;

    private final Arithmetic operator;

    DoubleArithmetic(Arithmetic operator) {
        this.operator = operator;
    }

    @Override
    public boolean applyToAll(long[] left, long[] right, int count, long[] out) {
        long signs = 0;
        for (int row = 0; row < Math.min(count, ROWS_SAMPLED); row++) {
            signs |= left[row] | right[row];
        }
        return signs >= 0
                && (operator == Arithmetic.ADD ? add(left, right, count, out) : multiply(left, right, count, out)) >= 0;
    }

    private static long add(long[] left, long[] right, int count, long[] out) {
        long faults = 0;
        for (int row = 0; row < count; row++) {
            long one = left[row];
            long other = right[row];
            long sum = Double.doubleToRawLongBits(Double.longBitsToDouble(one) + Double.longBitsToDouble(other));
            faults |= one | other | (LARGEST - sum);
            out[row] = sum;
        }
        return faults;
    }

    private static long multiply(long[] left, long[] right, int count, long[] out) {
        long faults = 0;
        for (int row = 0; row < count; row++) {
            long one = left[row];
            long other = right[row];
            long product = Double.doubleToRawLongBits(Double.longBitsToDouble(one) * Double.longBitsToDouble(other));
            faults |= one | other | product | (LARGEST - product) | ((product - 1) & -one & -other);
            out[row] = product;
        }
        return faults;
    }
}
