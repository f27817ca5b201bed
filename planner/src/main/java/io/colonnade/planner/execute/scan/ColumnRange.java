package io.colonnade.planner.execute.scan;

import io.colonnade.error.SqlError;
import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.planner.plan.StoredColumn;
import io.colonnade.planner.types.FloatType;
import io.colonnade.storage.table.TableSnapshot;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongRange;
import io.colonnade.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A comparison with a constant, restated as a range of one column's stored longs. */
record ColumnRange(Column column, LongRange values) {

    static @Nullable ColumnRange of(Expr condition, Plan.Scan scan, TableSnapshot table, StatementContext context) {
        if (!(condition instanceof Expr.Compare compare
                && !compare.operator().isNullSafe()
                && compare.right() instanceof Expr.Constant constant
                && constant.value() != null
                && constant.type().encode(constant.value()) instanceof Long value)) {
            return null;
        }
        Expr left = Exprs.withoutRelabeling(compare.left());
        if (left instanceof Column column && column.type() instanceof FloatType) {
            boolean zero = FloatType.toDouble(value) == 0;
            return new ColumnRange(
                    column,
                    compare.operator()
                            .range(
                                    zero ? FloatType.toPhysical(-0.0) : value,
                                    zero ? FloatType.toPhysical(0.0) : value));
        } else if (!left.type().isPlain() || !constant.type().isPlain()) {
            return null;
        } else if (left instanceof Column column) {
            return new ColumnRange(column, compare.operator().range(value, value));
        }
        Expr inner = left;
        while (inner instanceof Expr.Call call
                && call.function().trait() == ScalarFunction.Trait.INCREASING
                && call.operands().size() == 1) {
            inner = Exprs.withoutRelabeling(call.operands().get(0));
        }
        return inner instanceof Column column
                ? new Inverse(Evaluator.compile(left, List.of(column), context))
                        .solve(column, StoredColumn.of(scan, column, table), compare.operator(), value)
                : null;
    }

    /** Finds by bisection where an increasing function of the column, such as a cast, crosses the constant. */
    private record Inverse(Evaluator function) {
        @Nullable
        ColumnRange solve(Column column, StoredColumn stored, Comparison operator, long target) {
            long low = stored.minimum();
            long high = stored.maximum();
            if (low == Long.MIN_VALUE
                    || high == Long.MAX_VALUE
                    || low > high
                    || !isDefinedAt(low)
                    || !isDefinedAt(high)) {
                return null;
            }
            long first = firstReaching(target, false, low, high);
            long last = firstReaching(target, true, low, high) - 1;
            boolean equality = operator == Comparison.EQUAL || operator == Comparison.NOT_EQUAL;
            // With no value equal to the constant, one past the column's maximum stands in.
            return new ColumnRange(
                    column,
                    equality && first > last ? operator.range(high + 1, high + 1) : operator.range(first, last));
        }

        private long firstReaching(long target, boolean strictly, long low, long high) {
            long from = low;
            long to = high + 1;
            while (from < to) {
                long middle = from + ((to - from) >>> 1);
                long value = at(middle).getLong(0);
                if (strictly ? value > target : value >= target) {
                    to = middle;
                } else {
                    from = middle + 1;
                }
            }
            return from;
        }

        private boolean isDefinedAt(long argument) {
            try {
                return at(argument).get(0) instanceof Long;
            } catch (SqlError outOfRange) {
                return false;
            }
        }

        private Vector at(long argument) {
            return function.evaluate(Batch.of(1, new ConstantVector(Kind.LONG, argument, 1)));
        }
    }
}
