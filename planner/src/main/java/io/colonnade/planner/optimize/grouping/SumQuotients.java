package io.colonnade.planner.optimize.grouping;

import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.number.QuotientSum;
import io.colonnade.planner.optimize.rewrite.Calls;
import io.colonnade.planner.optimize.rewrite.Rewriter;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.types.NumericType;
import java.util.ArrayList;
import java.util.List;

/** Gives a sum of numeric quotients their dividends and divisors, so that it can be a {@link QuotientSum}. */
public final class SumQuotients extends Rewriter {
    @Override
    protected Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.Aggregate aggregate && aggregate.input() instanceof Plan.Project project)) {
            return node;
        }
        List<Column> outputs = new ArrayList<>(project.outputs());
        List<Expr> expressions = new ArrayList<>(project.expressions());
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            AggregateFunction.Role role = call.function().role();
            Expr term =
                    call.arguments().size() == 1 && isSummed(call.arguments().get(0), aggregate) && isOfAllRows(call)
                            ? Plans.definitions(project).get(call.arguments().get(0))
                            : null;
            if (term == null
                    || !isQuotient(term)
                    || (role != AggregateFunction.Role.SUM && role != AggregateFunction.Role.COUNT)) {
                calls.add(call);
                continue;
            } else if (role == AggregateFunction.Role.COUNT) {
                // The count in an average need not divide: a product is NULL in the same rows.
                Expr product = Calls.operator(
                        "*", term.operands().get(0), term.operands().get(1));
                Column counted = new Column("expr", product.type());
                outputs.add(counted);
                expressions.add(product);
                calls.add(
                        Calls.aggregate("count", List.of(counted), false, null).withOutput(call.output()));
                continue;
            }
            List<Column> operands = term.operands().stream()
                    .map(operand -> new Column("expr", operand.type()))
                    .toList();
            outputs.addAll(operands);
            expressions.addAll(term.operands());
            calls.add(new AggregateCall(
                    call.output(),
                    QuotientSum.function(operands.get(0).type(), operands.get(1).type()),
                    operands,
                    false,
                    null,
                    List.of()));
        }
        return outputs.size() == project.outputs().size()
                ? node
                : new Plan.Aggregate(new Plan.Project(project.input(), outputs, expressions), aggregate.keys(), calls);
    }

    private static boolean isOfAllRows(AggregateCall call) {
        return SimplifyAggregates.hasParts(call) && call.filter() == null;
    }

    private static boolean isSummed(Column value, Plan.Aggregate aggregate) {
        for (AggregateCall call : aggregate.calls()) {
            if (call.function().role() == AggregateFunction.Role.SUM
                    && isOfAllRows(call)
                    && call.arguments().contains(value)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isQuotient(Expr term) {
        return term instanceof Expr.Call call
                && call.function().name().equals("/")
                && !Exprs.isVolatile(call)
                && call.operands().stream()
                        .allMatch(operand -> operand.type() instanceof NumericType type && type.isPlain());
    }
}
