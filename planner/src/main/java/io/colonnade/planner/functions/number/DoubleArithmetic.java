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
        switch (operator) {
            case ADD -> add(lefts, rights, size, out);
            case SUBTRACT -> subtract(lefts, rights, size, out);
            case MULTIPLY -> multiply(lefts, rights, size, out);
            case DIVIDE, MODULO -> divide(lefts, rights, size, out);
        }
        LongVector proven = (left.low() | right.low()) >= 0 ? provenByBounds(left, right, out, validity) : null;
        if (proven != null) {
            return proven;
        }
        boolean allPositive = areAllPositiveAndFinite(out, size);
        if (!allPositive && hasFault(left.values(), right.values(), validity, size, out)) {
            return null;
        }
        return allPositive || ((left.low() | right.low()) >= 0 && operator != Arithmetic.SUBTRACT)
                ? new LongVector(out, size, validity, 0, LARGEST)
                : new LongVector(converted(out, size, out), size, validity);
    }

    /** The results for operands that are not negative, if their bounds rule out overflow and underflow. */
    private @Nullable LongVector provenByBounds(
            LongVector left, LongVector right, long[] results, long @Nullable [] validity) {
        double leftLow = FloatType.toDouble(left.low());
        double leftHigh = FloatType.toDouble(left.high());
        double rightLow = FloatType.toDouble(right.low());
        double rightHigh = FloatType.toDouble(right.high());
        double low;
        double high;
        boolean mayUnderflow;
        if (operator == Arithmetic.ADD) {
            low = leftLow + rightLow;
            high = leftHigh + rightHigh;
            mayUnderflow = false;
        } else if (operator == Arithmetic.MULTIPLY) {
            low = leftLow * rightLow;
            high = leftHigh * rightHigh;
            mayUnderflow = low == 0 && Math.max(leftLow, rightLow) < 1;
        } else if (operator == Arithmetic.DIVIDE) {
            low = leftLow / rightHigh;
            high = leftHigh / rightLow;
            mayUnderflow = low == 0 && rightHigh > 1;
        } else {
            return null;
        }
        return Double.isFinite(low) && Double.isFinite(high) && !mayUnderflow
                ? new LongVector(results, left.size(), validity, FloatType.toPhysical(low), FloatType.toPhysical(high))
                : null;
    }

    /** Apart from the arithmetic, so that neither loop has a branch or moves values between kinds of register. */
    private static boolean areAllPositiveAndFinite(long[] bits, int count) {
        long outside = 0;
        for (int row = 0; row < count; row++) {
            outside |= (bits[row] - 1) | (LARGEST - bits[row]);
        }
        return outside >= 0;
    }

    /** Whether a result is not finite, or is zero only through underflow. */
    private boolean hasFault(long[] left, long[] right, long @Nullable [] validity, int count, long[] bits) {
        boolean scales = operator != Arithmetic.ADD && operator != Arithmetic.SUBTRACT;
        for (int row = 0; row < count; row++) {
            boolean faulty = (~bits[row] & EXPONENT) == 0
                    || (scales
                            && bits[row] << 1 == 0
                            && FloatType.toDouble(left[row]) != 0
                            && FloatType.toDouble(right[row]) != 0);
            if (faulty && Bits.isValid(validity, row)) {
                return true;
            }
        }
        return false;
    }

    /** From physical values to bits, or back. */
    private static long[] converted(long[] values, int count, long[] out) {
        for (int row = 0; row < count; row++) {
            out[row] = FloatType.ofBits(values[row]);
        }
        return out;
    }

    private static void add(long[] left, long[] right, int count, long[] out) {
        for (int row = 0; row < count; row++) {
            out[row] = Double.doubleToRawLongBits(
                    Double.longBitsToDouble(left[row]) + Double.longBitsToDouble(right[row]));
        }
    }

    private static void subtract(long[] left, long[] right, int count, long[] out) {
        for (int row = 0; row < count; row++) {
            out[row] = Double.doubleToRawLongBits(
                    Double.longBitsToDouble(left[row]) - Double.longBitsToDouble(right[row]));
        }
    }

    private static void multiply(long[] left, long[] right, int count, long[] out) {
        for (int row = 0; row < count; row++) {
            out[row] = Double.doubleToRawLongBits(
                    Double.longBitsToDouble(left[row]) * Double.longBitsToDouble(right[row]));
        }
    }

    private static void divide(long[] left, long[] right, int count, long[] out) {
        for (int row = 0; row < count; row++) {
            out[row] = Double.doubleToRawLongBits(
                    Double.longBitsToDouble(left[row]) / Double.longBitsToDouble(right[row]));
        }
    }
}
