package io.colonnade.planner.functions.number;

import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.types.FloatType;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * An operator on whole batches of double precision values. Their physical values are their bits, with all but the sign
 * inverted if that is set. So a batch that its bounds show to have no negative value needs no conversion, and any other
 * is converted in a loop of its own, which the JIT compiler turns into vector instructions.
 */
record DoubleArithmetic(Arithmetic operator) implements Kernel.Bulk {
    private static final long EXPONENT = Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);
    private static final long LARGEST = FloatType.toPhysical(Double.MAX_VALUE);

    @Override
    public @Nullable LongVector applyToAll(
            LongVector left, LongVector right, long @Nullable [] validity, Scratch result, Scratch spare) {
        int size = left.size();
        long[] out = result.longs(size);
        long[] lefts = left.low() >= 0 ? left.values() : converted(left.values(), size, out);
        long[] rights = right.low() >= 0 ? right.values() : converted(right.values(), size, spare.longs(size));
        boolean ordinary = switch (operator) {
            case ADD -> add(lefts, rights, size, out);
            case SUBTRACT -> subtract(lefts, rights, size, out);
            case MULTIPLY -> multiply(lefts, rights, size, out);
            case DIVIDE, MODULO -> divide(lefts, rights, validity, size, out);
        };
        if (!ordinary) {
            return null;
        }
        return (left.low() | right.low()) >= 0 && operator != Arithmetic.SUBTRACT
                ? new LongVector(out, size, validity, 0, LARGEST)
                : new LongVector(converted(out, size, out), size, validity);
    }

    /** From physical values to bits, or back. */
    private static long[] converted(long[] values, int count, long[] out) {
        for (int row = 0; row < count; row++) {
            out[row] = FloatType.ofBits(values[row]);
        }
        return out;
    }

    private static boolean add(long[] left, long[] right, int count, long[] out) {
        for (int row = 0; row < count; row++) {
            long sum = Double.doubleToRawLongBits(
                    Double.longBitsToDouble(left[row]) + Double.longBitsToDouble(right[row]));
            if (!isFinite(sum)) {
                return false;
            }
            out[row] = sum;
        }
        return true;
    }

    private static boolean subtract(long[] left, long[] right, int count, long[] out) {
        for (int row = 0; row < count; row++) {
            long difference = Double.doubleToRawLongBits(
                    Double.longBitsToDouble(left[row]) - Double.longBitsToDouble(right[row]));
            if (!isFinite(difference)) {
                return false;
            }
            out[row] = difference;
        }
        return true;
    }

    private static boolean multiply(long[] left, long[] right, int count, long[] out) {
        for (int row = 0; row < count; row++) {
            long product = Double.doubleToRawLongBits(
                    Double.longBitsToDouble(left[row]) * Double.longBitsToDouble(right[row]));
            if (!isFinite(product) || (isZero(product) && !isZero(left[row]) && !isZero(right[row]))) {
                return false;
            }
            out[row] = product;
        }
        return true;
    }

    private static boolean divide(long[] left, long[] right, long @Nullable [] validity, int count, long[] out) {
        for (int row = 0; row < count; row++) {
            long quotient = Double.doubleToRawLongBits(
                    Double.longBitsToDouble(left[row]) / Double.longBitsToDouble(right[row]));
            // What lies under a NULL divisor is mostly zero.
            if ((!isFinite(quotient) || (isZero(quotient) && !isZero(left[row]))) && Bits.isValid(validity, row)) {
                return false;
            }
            out[row] = quotient;
        }
        return true;
    }

    /** Testing the bits leaves the floating-point unit to the arithmetic. */
    private static boolean isFinite(long bits) {
        return (~bits & EXPONENT) != 0;
    }

    private static boolean isZero(long bits) {
        return bits << 1 == 0;
    }
}
