package io.colonnade.planner.execute.aggregate;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.evaluate.FlatLongs;
import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.Reducer;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A mean or a spread of exact numbers, from their count, their sum and, for a spread, the sum of their squares. */
final class PowerSums extends Accumulator {
    private static final double LARGEST_ROOT = 0x1p31;

    private final SqlType resultType;
    private final Reducer.OfSums statistic;
    private final NumericType sumType;
    private final NumericType squareType;
    private final Count counts = new Count();
    private final ExactSum sums;
    private final ExactSum squares;
    private final List<Accumulator> parts;
    private final FlatLongs flat = new FlatLongs();
    private final Scratch scratch = new Scratch();

    PowerSums(AggregateFunction function) {
        int scale = Math.max(0, function.parameterTypes().get(0).scale());
        this.resultType = function.resultType();
        this.statistic = requireNonNull(function.reducer().get().fromSums());
        this.sumType = Types.fixedNumeric(scale);
        this.squareType = Types.fixedNumeric(2 * scale);
        this.sums = new ExactSum(sumType, sumType);
        this.squares = new ExactSum(squareType, squareType);
        this.parts = function.role() == AggregateFunction.Role.AVERAGE
                ? List.of(counts, sums)
                : List.of(counts, sums, squares);
    }

    static boolean accepts(AggregateFunction function, SqlType input) {
        return ExactSum.accepts(input)
                && input.isPlain()
                && input.scale() <= NumericType.LONG_DIGITS
                && function.reducer().get().fromSums() != null;
    }

    @Override
    int bytesPerGroup() {
        return parts.size() * Long.BYTES;
    }

    @Override
    void grow(int capacity) {
        parts.forEach(part -> part.grow(capacity));
    }

    @Override
    void add(Vector[] arguments, RowGroups groups) {
        counts.add(arguments, groups);
        sums.add(arguments, groups);
        if (parts.contains(squares)) {
            squares.add(new Vector[] {squared(arguments[0])}, groups);
        }
    }

    private Vector squared(Vector values) {
        int size = values.size();
        LongVector longs = values.kind() == Kind.LONG ? flat.of(values) : null;
        longs = longs != null && longs.magnitude() >= LARGEST_ROOT ? longs.measured() : longs;
        if (longs == null || longs.magnitude() >= LARGEST_ROOT) {
            LongBuilder wide = new LongBuilder(size);
            for (int row = 0; row < size; row++) {
                squareType.append(wide, ((BigDecimal) requireNonNull(sumType.valueAt(values, row))).pow(2));
            }
            return wide.view();
        }
        long[] in = longs.values();
        long[] out = scratch.longs(size);
        for (int row = 0; row < size; row++) {
            out[row] = in[row] * in[row];
        }
        long largest = (long) longs.magnitude();
        return new LongVector(out, size, null, 0, largest * largest);
    }

    @Override
    void merge(Accumulator other, int[] groups, int[] targets, int count) {
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).merge(((PowerSums) other).parts.get(i), groups, targets, count);
        }
    }

    @Override
    Vector results(int[] groups, int count, long @Nullable [] validity, Scratch unused) {
        List<Vector> totals = parts.stream()
                .map(part -> part.results(groups, count, null, new Scratch()))
                .toList();
        VectorBuilder results = VectorBuilder.of(resultType.kind(), count);
        for (int i = 0; i < count; i++) {
            Cancellation.pollAt(i);
            long rows = totals.get(0).getLong(i);
            Object squareSum = parts.contains(squares) ? squareType.valueAt(totals.get(2), i) : BigDecimal.ZERO;
            resultType.append(
                    results,
                    rows == 0
                            ? null
                            : statistic.of(
                                    rows, (BigDecimal) requireNonNull(sumType.valueAt(totals.get(1), i)), (BigDecimal)
                                            requireNonNull(squareSum)));
        }
        return results.view();
    }
}
