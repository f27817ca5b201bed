package io.colonnade.planner.evaluate;

import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import org.jspecify.annotations.Nullable;

/** Sums, differences and products without overflow checks, where the operands' bounds prove them needless. */
final class BoundedArithmetic {
    private static final double SAFE_MAGNITUDE = 0x1p62;

    private BoundedArithmetic() {}

    /** The function's result, or null if it is not such arithmetic or might leave its type's bounds. */
    static @Nullable LongVector apply(
            ScalarFunction function, LongVector left, LongVector right, long @Nullable [] validity, Scratch scratch) {
        ScalarFunction.Trait trait = function.trait();
        boolean product = trait == ScalarFunction.Trait.MULTIPLY;
        double reach = product ? left.magnitude() * right.magnitude() : left.magnitude() + right.magnitude();
        if (reach >= SAFE_MAGNITUDE) {
            return null;
        }
        long low;
        long high;
        if (product) {
            long lowLow = left.low() * right.low();
            long lowHigh = left.low() * right.high();
            long highLow = left.high() * right.low();
            long highHigh = left.high() * right.high();
            low = Math.min(Math.min(lowLow, lowHigh), Math.min(highLow, highHigh));
            high = Math.max(Math.max(lowLow, lowHigh), Math.max(highLow, highHigh));
        } else if (trait == ScalarFunction.Trait.ADD) {
            low = left.low() + right.low();
            high = left.high() + right.high();
        } else if (trait == ScalarFunction.Trait.SUBTRACT) {
            low = left.low() - right.high();
            high = left.high() - right.low();
        } else {
            return null;
        }
        if (low < function.resultType().minimum()
                || high > function.resultType().maximum()) {
            return null;
        }
        int size = left.size();
        long[] out = scratch.longs(size);
        switch (trait) {
            case ADD -> add(left.values(), right.values(), size, out);
            case SUBTRACT -> subtract(left.values(), right.values(), size, out);
            default -> multiply(left.values(), right.values(), size, out);
        }
        return new LongVector(out, size, validity, low, high);
    }

    private static void add(long[] left, long[] right, int size, long[] out) {
        for (int row = 0; row < size; row++) {
            out[row] = left[row] + right[row];
        }
    }

    private static void subtract(long[] left, long[] right, int size, long[] out) {
        for (int row = 0; row < size; row++) {
            out[row] = left[row] - right[row];
        }
    }

    private static void multiply(long[] left, long[] right, int size, long[] out) {
        for (int row = 0; row < size; row++) {
            out[row] = left[row] * right[row];
        }
    }
}
