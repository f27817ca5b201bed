package io.colonnade.planner.execute.aggregate;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.evaluate.FlatLongs;
import io.colonnade.planner.types.FloatType;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The sum of double precision values. */
final class DoubleSum extends Accumulator {
    private final FlatLongs flat = new FlatLongs();
    private double[] sums = {};

    @Override
    void grow(int capacity) {
        int known = sums.length;
        sums = Arrays.copyOf(sums, capacity);
        // Only -0 leaves every first term as it is.
        Arrays.fill(sums, known, capacity, -0.0);
    }

    @Override
    void add(Vector[] arguments, int[] groups, int count, int groupCount) {
        long[] values = flat.of(arguments[0]).values();
        if (groupCount == 1) {
            double sum = sums[0];
            for (int row = 0; row < count; row++) {
                sum = plus(sum, FloatType.toDouble(values[row]));
            }
            sums[0] = sum;
            return;
        }
        for (int row = 0; row < count; row++) {
            sums[groups[row]] = plus(sums[groups[row]], FloatType.toDouble(values[row]));
        }
    }

    @Override
    void merge(Accumulator other, int group, int target) {
        sums[target] = plus(sums[target], ((DoubleSum) other).sums[group]);
    }

    @Override
    Vector results(int[] groups, int count, long @Nullable [] validity, Scratch scratch) {
        long[] out = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            out[i] = FloatType.toPhysical(sums[groups[i]]);
        }
        return new LongVector(out, count, validity);
    }

    private static double plus(double left, double right) {
        double sum = left + right;
        if (Math.abs(sum) > Double.MAX_VALUE && !Double.isInfinite(left) && !Double.isInfinite(right)) {
            throw new SqlError(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "value out of range: overflow");
        }
        return sum;
    }
}
