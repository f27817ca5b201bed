package io.colonnade.planner.optimize.rewrite;

import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.types.NumericType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Moves a numeric division, such as that of an average, into the join condition that compares rows with it. Dividends and
 * divisors are longs, from which the evaluator decides a comparison without dividing; quotients are objects to chase.
 */
public final class DeferQuotients extends Rewriter {
    private boolean changed;

    private DeferQuotients() {}

    public static Plan apply(Plan plan) {
        DeferQuotients rule = new DeferQuotients();
        Plan rewritten = rule.rewrite(plan);
        return rule.changed ? new MergeProjections().rewrite(rewritten) : plan;
    }

    @Override
    protected Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.Join join && join.kind() == JoinKind.INNER)) {
            return node;
        }
        Set<Column> ordered = new HashSet<>();
        Set<Column> others = new HashSet<>();
        for (Expr term : Exprs.conjuncts(join.condition())) {
            Exprs.addColumns(
                    term,
                    term instanceof Expr.Compare compare && !compare.operator().isEquality() ? ordered : others);
        }
        ordered.removeAll(others);
        // Without keys, each quotient would meet every row of the other side.
        if (ordered.isEmpty() || others.isEmpty()) {
            return node;
        }
        Map<Column, Expr> deferred = new HashMap<>();
        List<Plan> inputs =
                List.of(withOperands(join.left(), ordered, deferred), withOperands(join.right(), ordered, deferred));
        if (deferred.isEmpty()) {
            return node;
        }
        changed = true;
        return Plans.keep(Plans.substitute(join.withInputs(inputs), deferred), node.outputs());
    }

    /** Adds the operands of a projection's wanted quotients to its outputs, and notes each quotient in terms of them. */
    private static Plan withOperands(Plan input, Set<Column> wanted, Map<Column, Expr> deferred) {
        if (!(input instanceof Plan.Project project)) {
            return input;
        }
        Map<Column, Expr> definitions = Plans.definitions(project);
        for (Column output : project.outputs()) {
            if (wanted.contains(output)
                    && definitions.get(output) instanceof Expr.Call call
                    && call.function().name().equals("/")
                    && call.type() instanceof NumericType
                    && !Exprs.isVolatile(call)) {
                List<Expr> operands = new ArrayList<>();
                for (Expr operand : call.operands()) {
                    Column column = new Column("expr", operand.type());
                    definitions.put(column, operand);
                    operands.add(column);
                }
                deferred.put(output, call.withOperands(operands));
            }
        }
        return new Plan.Project(project.input(), List.copyOf(definitions.keySet()), List.copyOf(definitions.values()));
    }
}
