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
    void add(Vector[] arguments, RowGroups groups) {
        long[] values = flat.of(arguments[0]).values();
        if (groups.groupCount == 1) {
            sums[0] = sumOf(sums[0], values, groups.count);
            return;
        }
        int[] ids = groups.ids;
        double[] totals = sums;
        for (int row = 0, count = groups.count; row < count; row++) {
            totals[ids[row]] = plus(totals[ids[row]], FloatType.toDouble(values[row]));
        }
    }

    /** A sum that ends finite has never overflowed, so only any other is done again with checks. */
    private static double sumOf(double start, long[] values, int count) {
        double sum = start;
        for (int row = 0; row < count; row++) {
            sum += FloatType.toDouble(values[row]);
        }
        if (!Double.isFinite(sum)) {
            sum = start;
            for (int row = 0; row < count; row++) {
                sum = plus(sum, FloatType.toDouble(values[row]));
            }
        }
        return sum;
    }

    @Override
    void merge(Accumulator other, int[] groups, int[] targets, int count) {
        double[] theirs = ((DoubleSum) other).sums;
        for (int i = 0; i < count; i++) {
            sums[targets[i]] = plus(sums[targets[i]], theirs[groups[i]]);
        }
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
