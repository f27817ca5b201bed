package io.colonnade.planner.optimize;

import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.number.TerminatingQuotient;
import io.colonnade.planner.functions.registry.Functions;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.types.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sums a {@link TerminatingQuotient} in longs, and pads only the total. The total's scale is the largest of any term's,
 * as in PostgreSQL.
 */
final class SumQuotients extends Rewriter {

    @Override
    Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.Aggregate aggregate && aggregate.input() instanceof Plan.Project project)) {
            return node;
        }
        Map<Column, Expr> definitions = Plans.definitions(project);
        Map<Column, Expr> added = new LinkedHashMap<>();
        List<AggregateCall> calls = new ArrayList<>();
        List<Expr> results = new ArrayList<>(aggregate.keys());
        for (AggregateCall call : aggregate.calls()) {
            Expr term = call.function().role() == AggregateFunction.Role.SUM && SimplifyAggregates.hasParts(call)
                    ? definitions.get(call.arguments().get(0))
                    : null;
            TerminatingQuotient quotient = term == null ? null : quotientOf(term);
            if (term == null || quotient == null) {
                calls.add(call);
                results.add(call.output());
                continue;
            }
            List<Expr> dividend = term.operands().subList(0, 1);
            AggregateCall sum = over("sum", new Expr.Call(quotient.value(), dividend), call, added);
            AggregateCall scale = over("max", new Expr.Call(quotient.scale(), dividend), call, added);
            calls.addAll(List.of(sum, scale));
            ScalarFunction round = Functions.scalar("round", List.of(Types.NUMERIC, Types.INTEGER), List.of());
            results.add(Calls.cast(
                    new Expr.Call(
                            round,
                            List.of(
                                    Calls.cast(
                                            sum.output(), round.parameterTypes().get(0)),
                                    scale.output())),
                    call.output().type()));
        }
        if (added.isEmpty()) {
            return node;
        }
        Plan input = new Plan.Project(
                project.input(),
                Plans.concat(project.outputs(), List.copyOf(added.keySet())),
                Plans.concat(project.expressions(), List.copyOf(added.values())));
        return new Plan.Project(new Plan.Aggregate(input, aggregate.keys(), calls), node.outputs(), results);
    }

    private static @Nullable TerminatingQuotient quotientOf(Expr term) {
        return term instanceof Expr.Call call
                        && call.function().name().equals("/")
                        && !Exprs.isVolatile(call)
                        && call.operands().get(1) instanceof Expr.Constant constant
                        && constant.value() instanceof BigDecimal divisor
                ? TerminatingQuotient.of(call.operands().get(0).type(), divisor)
                : null;
    }

    private static AggregateCall over(String name, Expr argument, AggregateCall original, Map<Column, Expr> added) {
        Column column = new Column("expr", argument.type());
        added.put(column, argument);
        return Calls.aggregate(name, List.of(column), false, original.filter());
    }
}
