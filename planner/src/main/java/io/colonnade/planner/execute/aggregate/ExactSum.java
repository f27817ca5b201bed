package io.colonnade.planner.execute.aggregate;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.evaluate.FlatLongs;
import io.colonnade.planner.types.IntegerType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The sum of integers or numerics: in a long for each group, with what overflows it set aside as a BigDecimal. Where
 * the input's scale varies, all longs are at the largest scale so far, and each group notes the largest of its own.
 */
final class ExactSum extends Accumulator {
    private static final double SAFE_MAGNITUDE = 0x1p62;
    // Bounds above this may be just those of the type, and are worth measuring.
    private static final double TRUSTED_MAGNITUDE = 0x1p39;

    private final SqlType inputType;
    private final SqlType resultType;
    private final boolean scaleVaries;
    private final FlatLongs flat = new FlatLongs();

    private final Scratch rescaled = new Scratch();
    private final Map<Integer, BigDecimal> overflow = new ConcurrentHashMap<>();
    private long[] sums = {};
    // How many times 2^64 each sum has lost by wrapping around; absent until one has.
    private long @Nullable [] wraps;
    private byte[] shownScales = {};
    private int scale;
    // For each smaller scale, what brings a value to this one.
    private long[] factors;
    // No sum's magnitude is above this, so adding needs no check while it stays small.
    private double reach;

    ExactSum(SqlType inputType, SqlType resultType) {
        this.inputType = inputType;
        this.resultType = resultType;
        this.scaleVaries = scaleOf(inputType) < 0;
        this.scale = Math.max(0, scaleOf(inputType));
        this.factors = scaleVaries ? factorsTo(0) : new long[0];
    }

    static boolean accepts(SqlType type) {
        return type instanceof NumericType || type instanceof IntegerType;
    }

    private static int scaleOf(SqlType type) {
        return type instanceof NumericType ? type.scale() : 0;
    }

    @Override
    void grow(int capacity) {
        sums = Arrays.copyOf(sums, capacity);
        wraps = wraps == null ? null : Arrays.copyOf(wraps, capacity);
        if (scaleVaries) {
            shownScales = Arrays.copyOf(shownScales, capacity);
        }
    }

    @Override
    void add(Vector[] arguments, RowGroups rowGroups) {
        int[] groups = rowGroups.ids;
        int count = rowGroups.count;
        int groupCount = rowGroups.groupCount;
        LongVector vector = arguments[0].kind() == Kind.LONG ? flat.of(arguments[0]) : null;
        vector = vector != null && scaleVaries ? atCommonScale(vector, groups, groupCount) : vector;
        if (vector == null) {
            for (int row = 0; row < count; row++) {
                setAside(groups[row], (BigDecimal) requireNonNull(inputType.valueAt(arguments[0], row)));
            }
            return;
        }
        long[] values = vector.values();
        reach += (vector.magnitude() < TRUSTED_MAGNITUDE ? vector : vector.measured()).magnitude() * count;
        if (reach >= SAFE_MAGNITUDE && !scaleVaries) {
            addWrapping(values, groups, count);
        } else if (reach >= SAFE_MAGNITUDE) {
            for (int row = 0; row < count; row++) {
                addChecked(groups[row], values[row]);
            }
        } else if (groupCount == 1) {
            sums[0] += sumOf(values, count);
        } else if (rowGroups.areFew()) {
            int[] rows = rowGroups.lists();
            for (int group = 0; group < groupCount; group++) {
                sums[group] += sumAt(values, rows, rowGroups.start(group), rowGroups.end(group));
            }
        } else {
            addEach(values, groups, count, sums);
        }
    }

    private static long sumOf(long[] values, int count) {
        long sum = 0;
        for (int row = 0; row < count; row++) {
            sum += values[row];
        }
        return sum;
    }

    private static void addEach(long[] values, int[] groups, int count, long[] totals) {
        for (int row = 0; row < count; row++) {
            totals[groups[row]] += values[row];
        }
    }

    private void addWrapping(long[] values, int[] groups, int count) {
        long[] totals = sums;
        for (int row = 0; row < count; row++) {
            long before = totals[groups[row]];
            long sum = before + values[row];
            totals[groups[row]] = sum;
            if (overflows(before, values[row], sum)) {
                wraps = wraps == null ? new long[totals.length] : wraps;
                wraps[groups[row]] += Long.signum(values[row]);
            }
        }
    }

    private static boolean overflows(long left, long right, long sum) {
        return ((left ^ sum) & (right ^ sum)) < 0;
    }

    /** What a group's sum has beyond its long. */
    private @Nullable BigDecimal excess(int group) {
        BigDecimal aside = overflow.isEmpty() ? null : overflow.get(group);
        if (wraps == null || wraps[group] == 0) {
            return aside;
        }
        BigDecimal wrapped = new BigDecimal(BigInteger.valueOf(wraps[group]).shiftLeft(Long.SIZE), scale);
        return aside == null ? wrapped : wrapped.add(aside);
    }

    private static long sumAt(long[] values, int[] rows, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += values[rows[i]];
        }
        return sum;
    }

    /** Tagged numerics as longs at {@link #scale}, which is raised if need be; null if they might not fit. */
    private @Nullable LongVector atCommonScale(LongVector tagged, int[] groups, int groupCount) {
        long[] values = tagged.values();
        int count = tagged.size();
        long[] out = rescaled.longs(count);
        long scalesSeen = 0;
        long digits = 0;
        for (int row = 0; row < count; row++) {
            long unscaled = NumericType.unscaledOf(values[row]);
            int own = NumericType.scaleOf(values[row]);
            scalesSeen |= 1L << own;
            digits |= unscaled ^ (unscaled >> 63);
            out[row] = unscaled * factors[own];
        }
        int largest = Long.SIZE - 1 - Long.numberOfLeadingZeros(scalesSeen | 1);
        if (largest > NumericType.LONG_DIGITS) {
            return null;
        } else if (largest > scale) {
            raiseScaleTo(largest);
            return atCommonScale(tagged, groups, groupCount);
        }
        double bound = (digits + 1.0) * factors[Long.numberOfTrailingZeros(scalesSeen | (1L << largest))];
        if (bound >= SAFE_MAGNITUDE && !allFit(values, count)) {
            return null;
        }
        for (int row = 0; groupCount > 1 && row < count; row++) {
            shownScales[groups[row]] = (byte) Math.max(shownScales[groups[row]], NumericType.scaleOf(values[row]));
        }
        shownScales[0] = groupCount > 1 ? shownScales[0] : (byte) Math.max(shownScales[0], largest);
        return bound < SAFE_MAGNITUDE
                ? new LongVector(out, count, null, -2 * (long) bound, 2 * (long) bound)
                : new LongVector(out, count, null);
    }

    private boolean allFit(long[] tagged, int count) {
        long misfits = 0;
        for (int row = 0; row < count; row++) {
            long unscaled = NumericType.unscaledOf(tagged[row]);
            long factor = factors[NumericType.scaleOf(tagged[row])];
            misfits |= Math.multiplyHigh(unscaled, factor) ^ ((unscaled * factor) >> 63);
        }
        return misfits == 0;
    }

    private static long[] factorsTo(int scale) {
        long[] factors = new long[Long.SIZE];
        for (int own = 0; own <= scale; own++) {
            factors[own] = NumericType.powerOfTen(scale - own);
        }
        return factors;
    }

    private void raiseScaleTo(int larger) {
        int smaller = scale;
        scale = larger;
        factors = factorsTo(larger);
        reach *= NumericType.powerOfTen(larger - smaller);
        for (int group = 0; larger > smaller && group < sums.length; group++) {
            long sum = sums[group];
            sums[group] = 0;
            addFromScale(group, sum, smaller, shownScales[group]);
        }
    }

    private void addFromScale(int group, long unscaled, int from, int shown) {
        if (from <= scale && Math.abs((double) unscaled) * NumericType.powerOfTen(scale - from) < SAFE_MAGNITUDE) {
            addChecked(group, unscaled * NumericType.powerOfTen(scale - from));
        } else {
            setAside(group, BigDecimal.valueOf(unscaled, from).setScale(shown, RoundingMode.UNNECESSARY));
        }
    }

    private void addChecked(int group, long value) {
        long before = sums[group];
        long sum = before + value;
        if (overflows(before, value, sum)) {
            setAside(group, held(group));
            sum = value;
        }
        sums[group] = sum;
    }

    private BigDecimal held(int group) {
        BigDecimal sum = BigDecimal.valueOf(sums[group], scale);
        return scaleVaries ? sum.setScale(shownScales[group], RoundingMode.UNNECESSARY) : sum;
    }

    private void setAside(int group, BigDecimal amount) {
        overflow.merge(group, amount, BigDecimal::add);
    }

    @Override
    void merge(Accumulator accumulator, int[] groups, int[] targets, int count) {
        ExactSum other = (ExactSum) accumulator;
        for (int i = 0; i < count; i++) {
            merge(other, groups[i], targets[i]);
        }
    }

    private void merge(ExactSum other, int group, int target) {
        if (!scaleVaries) {
            addChecked(target, other.sums[group]);
        } else if (other.scale > scale) {
            setAside(target, other.held(group));
        } else {
            shownScales[target] = (byte) Math.max(shownScales[target], other.shownScales[group]);
            addFromScale(target, other.sums[group], other.scale, other.shownScales[group]);
        }
        BigDecimal extra = other.excess(group);
        if (extra != null) {
            setAside(target, extra);
        }
    }

    @Override
    Vector results(int[] groups, int count, long @Nullable [] validity, Scratch scratch) {
        if (!scaleVaries && overflow.isEmpty() && wraps == null && scaleOf(resultType) == scale) {
            long[] out = new LongVector(sums, sums.length, null)
                    .gather(groups, count, scratch)
                    .values();
            return new LongVector(out, count, validity).measured();
        }
        LongBuilder results = new LongBuilder(count);
        for (int i = 0; i < count; i++) {
            BigDecimal excess = excess(groups[i]);
            BigDecimal sum = excess == null ? held(groups[i]) : held(groups[i]).add(excess);
            resultType.append(
                    results,
                    !Bits.isValid(validity, i) ? null : resultType instanceof NumericType ? sum : (Object) bigint(sum));
        }
        return results.view();
    }

    private static long bigint(BigDecimal sum) {
        if (sum.unscaledValue().bitLength() >= Long.SIZE) {
            throw new SqlError(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "bigint out of range");
        }
        return sum.longValue();
    }
}
