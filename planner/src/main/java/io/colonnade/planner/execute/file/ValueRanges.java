package io.colonnade.planner.execute.file;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.files.FileTable;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.StatementContext;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Judges comparisons with constants against the least and greatest values in part of a file. */
record ValueRanges(Plan.FileScan scan, List<Expr> conditions, StatementContext context) implements FileTable.RangeTest {
    @Override
    public boolean mayPass(int ordinal, Object least, Object greatest) {
        int place = scan.ordinals().indexOf(ordinal);
        if (place < 0) {
            return true;
        }
        Range range = new Range(scan.outputs().get(place), least, greatest);
        return conditions.stream().allMatch(condition -> mayHold(condition, range));
    }

    private record Range(Column column, Object least, Object greatest) {}

    private boolean mayHold(Expr condition, Range range) {
        if (condition instanceof Expr.Or or) {
            return or.operands().stream().anyMatch(operand -> mayHold(operand, range));
        } else if (condition instanceof Expr.And and) {
            return and.operands().stream().allMatch(operand -> mayHold(operand, range));
        } else if (condition instanceof Expr.InList list) {
            return list.members().stream()
                    .anyMatch(member -> mayHold(new Expr.Compare(Comparison.EQUAL, list.value(), member), range));
        }
        if (!(condition instanceof Expr.Compare compare
                && !compare.operator().isNullSafe()
                && compare.right() instanceof Expr.Constant constant
                && constant.value() != null
                && growsWith(compare.left(), range.column()))) {
            return true;
        }
        try {
            int low = Integer.signum(order(compare.left(), range.column(), range.least(), constant));
            int high = Integer.signum(order(compare.left(), range.column(), range.greatest(), constant));
            return IntStream.rangeClosed(Math.min(low, high), Math.max(low, high))
                    .anyMatch(compare.operator()::holds);
        } catch (SqlError beyondTheFunction) {
            return true;
        }
    }

    private int order(Expr function, Column column, Object argument, Expr.Constant constant) {
        Object value = Evaluator.constant(
                Exprs.substitute(function, Map.of(column, new Expr.Constant(column.type(), argument))), context);
        return constant.type().compare(requireNonNull(value), requireNonNull(constant.value()));
    }

    private static boolean growsWith(Expr expr, Column column) {
        Expr inner = Exprs.withoutRelabeling(expr);
        return inner == column
                || (inner instanceof Expr.Call call
                        && call.function().trait() == ScalarFunction.Trait.INCREASING
                        && call.operands().size() == 1
                        && growsWith(call.operands().get(0), column));
    }
}
