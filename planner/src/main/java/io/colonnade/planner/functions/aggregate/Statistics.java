package io.colonnade.planner.functions.aggregate;

import static io.colonnade.planner.functions.Declarations.Form.AGGREGATE;
import static io.colonnade.planner.types.Types.BIGINT;
import static io.colonnade.planner.types.Types.DOUBLE;
import static io.colonnade.planner.types.Types.INTEGER;
import static io.colonnade.planner.types.Types.INTERVAL;
import static io.colonnade.planner.types.Types.NUMERIC;
import static io.colonnade.planner.types.Types.SMALLINT;
import static io.colonnade.planner.types.Types.arrayOf;
import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.AggregateFunction.Role;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Declarations.Form;
import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.functions.Reducer;
import io.colonnade.planner.functions.number.Decimals;
import io.colonnade.planner.keyed.Rows;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.Polymorphic;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.time.Interval;
import io.colonnade.planner.types.time.TimeContext;
import java.math.BigDecimal;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Declares the statistical aggregates. */
public final class Statistics {
    private record Sums(BigDecimal values, BigDecimal squares) {
        static Sums of(Object value) {
            BigDecimal number = value instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) value;
            return new Sums(number, number.multiply(number));
        }

        Sums plus(Sums other) {
            return new Sums(values.add(other.values), squares.add(other.squares));
        }
    }

    private Statistics() {}

    public static void declare(Declarations f) {
        if (f.named(AGGREGATE, "var_samp variance", "The variance of a sample.")) {
            spread(f, 1, false);
        }
        if (f.named(AGGREGATE, "var_pop", "The variance of a population.")) {
            spread(f, 0, false);
        }
        if (f.named(AGGREGATE, "stddev_samp stddev", "The standard deviation of a sample.")) {
            spread(f, 1, true);
        }
        if (f.named(AGGREGATE, "stddev_pop", "The standard deviation of a population.")) {
            spread(f, 0, true);
        }
        declareRegression(f);
        if (f.named(
                Form.ORDERED_SET,
                "percentile_cont",
                "The value at a fraction of the sorted values, between two of them if need be.")) {
            for (SqlType type : List.of(DOUBLE, INTERVAL)) {
                percentile(f, type, type == DOUBLE ? arrayOf(DOUBLE) : arrayOf(INTERVAL), Statistics::interpolated);
            }
        }
        if (f.named(Form.ORDERED_SET, "percentile_disc", "The first of the sorted values that reaches a fraction.")) {
            percentile(
                    f,
                    Polymorphic.ELEMENT,
                    Polymorphic.ARRAY,
                    (values, fraction) -> values.get(Math.max(0, (int) Math.ceil(fraction * values.size()) - 1)));
        }
        if (f.named(Form.ORDERED_SET, "mode", "The most frequent value; of several, the first in order.")) {
            f.takes(Polymorphic.ELEMENT)
                    .specialized(
                            Polymorphic.ELEMENT,
                            call -> call.reduces(
                                    Role.ORDERED, () -> new Sorted((values, direct) -> mode(values, call.result()))));
        }
    }

    private static void declareRegression(Declarations f) {
        if (f.named(AGGREGATE, "corr", "The correlation of y and x.")) {
            pairs(
                    f,
                    m -> m.squaresX == 0 || m.squaresY == 0
                            ? null
                            : (Object) (m.products / Math.sqrt(m.squaresX * m.squaresY)));
        }
        if (f.named(AGGREGATE, "covar_pop", "The covariance of a population.")) {
            pairs(f, m -> m.products / m.count);
        }
        if (f.named(AGGREGATE, "covar_samp", "The covariance of a sample.")) {
            pairs(f, m -> m.count < 2 ? null : (Object) (m.products / (m.count - 1)));
        }
        if (f.named(AGGREGATE, "regr_slope", "The slope of the least-squares line.")) {
            pairs(f, m -> m.squaresX == 0 ? null : (Object) (m.products / m.squaresX));
        }
        if (f.named(AGGREGATE, "regr_intercept", "Where the least-squares line meets the y axis.")) {
            pairs(f, m -> m.squaresX == 0 ? null : (Object) ((m.sumY - m.sumX * m.products / m.squaresX) / m.count));
        }
        if (f.named(AGGREGATE, "regr_r2", "The square of the correlation.")) {
            pairs(
                    f,
                    m -> m.squaresX == 0
                            ? null
                            : (Object) (m.squaresY == 0 ? 1 : m.products * m.products / (m.squaresX * m.squaresY)));
        }
        if (f.named(AGGREGATE, "regr_avgx", "The mean of x.")) {
            pairs(f, m -> m.sumX / m.count);
        }
        if (f.named(AGGREGATE, "regr_avgy", "The mean of y.")) {
            pairs(f, m -> m.sumY / m.count);
        }
        if (f.named(AGGREGATE, "regr_sxx", "The sum of the squared deviations of x.")) {
            pairs(f, m -> m.squaresX);
        }
        if (f.named(AGGREGATE, "regr_syy", "The sum of the squared deviations of y.")) {
            pairs(f, m -> m.squaresY);
        }
        if (f.named(AGGREGATE, "regr_sxy", "The sum of the products of the deviations.")) {
            pairs(f, m -> m.products);
        }
        if (f.named(AGGREGATE, "regr_count", "The number of rows in which neither is NULL.")) {
            f.takes(DOUBLE, DOUBLE)
                    .specialized(BIGINT, call -> call.reduces(Role.UNORDERED, BasicAggregate.Counting::new));
        }
    }

    private static void pairs(Declarations f, Moments.Statistic statistic) {
        f.takes(DOUBLE, DOUBLE).specialized(DOUBLE, call -> call.reduces(Role.UNORDERED, () -> new Moments(statistic)));
    }
    /** {@code lost} is the degree of freedom that a sample gives up. */
    private static void spread(Declarations f, int lost, boolean root) {
        for (SqlType type : List.of(SMALLINT, INTEGER, BIGINT, NUMERIC)) {
            f.takes(type)
                    .specialized(
                            NUMERIC,
                            call -> call.taking(0, type == NUMERIC ? call.numeric(0) : type)
                                    .reduces(Role.UNORDERED, () -> exactSpread(lost, root)));
        }
        f.takes(DOUBLE)
                .specialized(
                        DOUBLE,
                        call -> call.reduces(
                                Role.UNORDERED,
                                () -> new Moments(m -> {
                                    double variance = m.squaresX / (m.count - lost);
                                    return m.count <= lost ? null : (Object) (root ? Math.sqrt(variance) : variance);
                                })));
    }

    private static Reducer exactSpread(int lost, boolean root) {
        Folding.Finish finish = (sums, count) -> count <= lost ? null : exactSpread((Sums) sums, count, lost, root);
        return new Folding(Sums::of, (one, other) -> ((Sums) one).plus((Sums) other), finish)
                .givenBy((count, sum, squares) -> finish.result(new Sums(sum, squares), count));
    }

    private static BigDecimal exactSpread(Sums sums, long count, int lost, boolean root) {
        BigDecimal rows = BigDecimal.valueOf(count);
        BigDecimal numerator = sums.squares.multiply(rows).subtract(sums.values.multiply(sums.values));
        if (numerator.signum() == 0) {
            return BigDecimal.ZERO;
        }
        BigDecimal variance = Decimals.divide(numerator, rows.multiply(BigDecimal.valueOf(count - lost)));
        return root ? Decimals.squareRoot(variance, variance.scale()) : variance;
    }

    private static void percentile(
            Declarations f, SqlType type, SqlType array, BiFunction<List<Object>, Double, Object> pick) {
        f.takes(DOUBLE, type)
                .specialized(
                        type,
                        call -> call.reduces(
                                Role.ORDERED,
                                () -> new Sorted((values, direct) -> pick.apply(values, fraction(direct)))));
        f.takes(arrayOf(DOUBLE), type)
                .specialized(
                        array,
                        call -> call.reduces(
                                Role.ORDERED,
                                () -> new Sorted((values, direct) ->
                                        ArrayType.map(direct, each -> pick.apply(values, fraction(each))))));
    }

    private static double fraction(Object value) {
        double fraction = (Double) value;
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new SqlError(
                    SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                    "percentile value " + DOUBLE.format(value, TimeContext.UTC) + " is not between 0 and 1");
        }
        return fraction;
    }

    private static Object interpolated(List<Object> values, double fraction) {
        double place = fraction * (values.size() - 1);
        Object low = values.get((int) place);
        Object high = values.get((int) Math.ceil(place));
        if (place % 1 == 0) {
            return low;
        }
        return low instanceof Interval span
                ? span.plus(((Interval) high).plus(span.negated()).scaled(part -> part * (place % 1)))
                : (Object) Math.fma((Double) high - (Double) low, place % 1, (Double) low);
    }

    private static Object mode(List<Object> values, SqlType type) {
        int best = 0;
        int longest = 0;
        for (int start = 0, end; start < values.size(); start = end) {
            end = endOfRun(values, start, type);
            if (end - start > longest) {
                best = start;
                longest = end - start;
            }
        }
        return values.get(best);
    }

    /** In steps that double and then halve, so that a long run takes few looks. */
    private static int endOfRun(List<Object> sorted, int start, SqlType type) {
        Object value = sorted.get(start);
        int last = start;
        boolean growing = true;
        for (int step = 1; step > 0; step = growing ? 2 * step : step / 2) {
            boolean within = step < sorted.size() - last && type.compare(value, sorted.get(last + step)) == 0;
            last += within ? step : 0;
            growing &= within;
        }
        return last + 1;
    }
    /** Keeps the last argument's values, which arrive sorted, and the first argument's one value. */
    private static final class Sorted implements Reducer.OfSortedValues {
        private final BiFunction<List<Object>, Object, Object> finish;
        private List<Object> values = new ArrayList<>();
        private @Nullable Object direct;

        Sorted(BiFunction<List<Object>, Object, Object> finish) {
            this.finish = finish;
        }

        @Override
        public void add(Environment environment, @Nullable Object[] arguments) {
            Object value = arguments[arguments.length - 1];
            if (value != null) {
                values.add(value);
                direct = arguments[0];
            }
        }

        /** NULLs have been sorted to one end, and only the values that the result needs are ever looked at. */
        @Override
        public void addAll(Environment environment, Rows rows) {
            int first = 0;
            int end = rows.size();
            while (first < end && valueOf(rows.get(first)) == null) {
                first++;
            }
            while (first < end && valueOf(rows.get(end - 1)) == null) {
                end--;
            }
            int offset = first;
            int count = end - first;
            direct = count == 0 ? null : rows.get(first)[0];
            values = new AbstractList<>() {
                @Override
                public Object get(int index) {
                    return requireNonNull(valueOf(rows.get(offset + index)));
                }

                @Override
                public int size() {
                    return count;
                }
            };
        }

        private static @Nullable Object valueOf(@Nullable Object[] arguments) {
            return arguments[arguments.length - 1];
        }

        @Override
        public void merge(Reducer other) {
            throw new IllegalStateException("sorted values cannot be merged");
        }

        @Override
        public @Nullable Object result() {
            return direct == null ? null : finish.apply(values, direct);
        }
    }
}
