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
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The sum of integers or numerics: in a long for each group, with what overflows it set aside as a BigDecimal. */
final class ExactSum extends Accumulator {
    private static final double SAFE_MAGNITUDE = 0x1p62;

    private final SqlType inputType;
    private final SqlType resultType;
    private final boolean scaleVaries;
    private final int fixedScale;
    private final FlatLongs flat = new FlatLongs();
    private final Map<Integer, BigDecimal> overflow = new ConcurrentHashMap<>();
    private long[] sums = {};
    private byte[] scales = {};
    // No sum's magnitude is above this, so adding needs no check while it stays small.
    private double reach;

    ExactSum(SqlType inputType, SqlType resultType) {
        this.inputType = inputType;
        this.resultType = resultType;
        this.scaleVaries = scaleOf(inputType) < 0;
        this.fixedScale = scaleOf(inputType);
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
        if (scaleVaries) {
            scales = Arrays.copyOf(scales, capacity);
        }
    }

    @Override
    void add(Vector[] arguments, int[] groups, int count, int groupCount) {
        if (arguments[0].kind() == Kind.OBJECT) {
            reach = SAFE_MAGNITUDE;
            for (int row = 0; row < count; row++) {
                Object value = requireNonNull(arguments[0].get(row));
                if (value instanceof Long fitting) {
                    addChecked(groups[row], fitting);
                } else {
                    setAside(groups[row], (BigDecimal) inputType.decode(value));
                }
            }
            return;
        }
        LongVector vector = flat.of(arguments[0]);
        long[] values = vector.values();
        if (scaleVaries || !staysSafe(vector)) {
            for (int row = 0; row < count; row++) {
                addChecked(groups[row], values[row]);
            }
        } else if (groupCount == 1) {
            long sum = 0;
            for (int row = 0; row < count; row++) {
                sum += values[row];
            }
            sums[0] += sum;
        } else {
            long[] totals = sums;
            for (int row = 0; row < count; row++) {
                totals[groups[row]] += values[row];
            }
        }
    }

    private boolean staysSafe(LongVector vector) {
        LongVector bounded =
                vector.low() == Long.MIN_VALUE || vector.high() == Long.MAX_VALUE ? vector.measured() : vector;
        reach += bounded.magnitude() * vector.size();
        return reach < SAFE_MAGNITUDE;
    }

    private void addChecked(int group, long physical) {
        if (scaleVaries) {
            addAtScale(group, NumericType.unscaledOf(physical), NumericType.scaleOf(physical));
        } else {
            addAtOwnScale(group, physical);
        }
    }

    private void addAtScale(int group, long unscaled, int scale) {
        int own = scales[group];
        if (scale == own) {
            addAtOwnScale(group, unscaled);
        } else if (scale > own) {
            setAside(group, BigDecimal.valueOf(sums[group], own));
            sums[group] = unscaled;
            scales[group] = (byte) scale;
        } else if (unscaled != 0) {
            long factor = own - scale <= NumericType.LONG_DIGITS ? NumericType.powerOfTen(own - scale) : Long.MAX_VALUE;
            if (Math.abs((double) unscaled) * factor < SAFE_MAGNITUDE) {
                addAtOwnScale(group, unscaled * factor);
            } else {
                setAside(group, BigDecimal.valueOf(unscaled, scale));
            }
        }
    }

    private void addAtOwnScale(int group, long value) {
        long before = sums[group];
        long sum = before + value;
        if (((before ^ sum) & (value ^ sum)) < 0) {
            setAside(group, BigDecimal.valueOf(before, scaleOf(group)));
            sum = value;
        }
        sums[group] = sum;
    }

    private void setAside(int group, BigDecimal amount) {
        if (amount.signum() != 0 || amount.scale() > scaleOf(group)) {
            overflow.merge(group, amount, BigDecimal::add);
        }
    }

    private int scaleOf(int group) {
        return scaleVaries ? scales[group] : fixedScale;
    }

    @Override
    void merge(Accumulator accumulator, int group, int target) {
        ExactSum other = (ExactSum) accumulator;
        if (scaleVaries) {
            addAtScale(target, other.sums[group], other.scales[group]);
        } else {
            addAtOwnScale(target, other.sums[group]);
        }
        BigDecimal extra = other.overflow.isEmpty() ? null : other.overflow.get(group);
        if (extra != null) {
            setAside(target, extra);
        }
    }

    @Override
    Vector results(int[] groups, int count, long @Nullable [] validity, Scratch scratch) {
        if (!scaleVaries && overflow.isEmpty() && scaleOf(resultType) == fixedScale) {
            long[] out = new LongVector(sums, sums.length, null)
                    .gather(groups, count, scratch)
                    .values();
            return new LongVector(out, count, validity).measured();
        }
        LongBuilder results = new LongBuilder(count);
        for (int i = 0; i < count; i++) {
            BigDecimal sum = BigDecimal.valueOf(sums[groups[i]], scaleOf(groups[i]))
                    .add(overflow.getOrDefault(groups[i], BigDecimal.ZERO));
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
