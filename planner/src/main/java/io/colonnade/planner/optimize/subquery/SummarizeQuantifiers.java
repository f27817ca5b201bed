package io.colonnade.planner.optimize.subquery;

import io.colonnade.planner.optimize.rewrite.Calls;
import io.colonnade.planner.optimize.rewrite.Rewriter;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.IntegerType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.List;

/**
 * {@code x > ANY (q)} needs only three facts about an uncorrelated q: its least value, whether it holds a NULL, and
 * whether it is empty. The subquery is cut down to its extremes and one NULL, which gives the same three answers.
 */
public final class SummarizeQuantifiers extends Rewriter {
    @Override
    protected Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.Join join)
                || join.kind().outputsRight()
                || (join.mark() != null && !Exprs.isTrue(join.condition()))) {
            return node;
        }
        Expr test = join.mark() == null ? join.condition() : join.mark().test();
        Expr.Compare sides =
                Exprs.across(test, join.left().outputs(), join.right().outputs());
        if (sides == null
                || sides.operator().isNullSafe()
                || sides.operator() == Comparison.EQUAL
                || !hasExtremes(sides.right().type())) {
            return node;
        }
        Column value = new Column("value", sides.right().type());
        Column isNull = new Column("is null", Types.BOOLEAN);
        Plan values = new Plan.Project(
                join.right(), List.of(value, isNull), List.of(sides.right(), new Expr.IsNull(sides.right())));
        AggregateCall least = Calls.aggregate("min", List.of(value), false, null);
        AggregateCall greatest = Calls.aggregate("max", List.of(value), false, null);
        if (!least.function().parameterTypes().get(0).equals(value.type())) {
            return node;
        }
        Plan extremes = new Plan.Aggregate(values, List.of(isNull), List.of(least, greatest));
        List<Expr> tests = new ArrayList<>();
        if (sides.operator().holds(1)) {
            tests.add(new Expr.Compare(sides.operator(), sides.left(), least.output()));
        }
        if (sides.operator().holds(-1)) {
            tests.add(new Expr.Compare(sides.operator(), sides.left(), greatest.output()));
        }
        return join.mark() == null
                ? new Plan.Join(join.kind(), join.left(), extremes, Exprs.or(tests))
                : new Plan.Join(
                        join.kind(),
                        join.left(),
                        extremes,
                        join.condition(),
                        new Plan.Mark(join.mark().output(), Exprs.or(tests)));
    }

    private static boolean hasExtremes(SqlType type) {
        return type instanceof IntegerType
                || type instanceof NumericType
                || type instanceof FloatType
                || Types.DATE.equals(type)
                || Types.TIMESTAMP.equals(type)
                || Types.TIMESTAMPTZ.equals(type)
                || Types.TEXT.equals(type);
    }
}
