package io.colonnade.planner.optimize;

import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.number.QuotientSum;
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
final class SumQuotients extends Rewriter {
    @Override
    Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.Aggregate aggregate && aggregate.input() instanceof Plan.Project project)) {
            return node;
        }
        List<Column> outputs = new ArrayList<>(project.outputs());
        List<Expr> expressions = new ArrayList<>(project.expressions());
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            boolean isSum = call.function().role() == AggregateFunction.Role.SUM && SimplifyAggregates.hasParts(call);
            Expr term = isSum ? Plans.definitions(project).get(call.arguments().get(0)) : null;
            if (term == null || !isQuotient(term) || call.filter() != null) {
                calls.add(call);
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

    private static boolean isQuotient(Expr term) {
        return term instanceof Expr.Call call
                && call.function().name().equals("/")
                && !Exprs.isVolatile(call)
                && call.operands().stream()
                        .allMatch(operand -> operand.type() instanceof NumericType type && type.isPlain());
    }
}
