package io.colonnade.planner.optimize.rewrite;

import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.ExprText;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Computes once a call that a projection makes more than once. It looks only at calls that run for every row: one
 * hoisted out of a CASE arm could fail on a row that its condition keeps away.
 */
public final class ShareSubexpressions extends Rewriter {
    @Override
    protected Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.Project project) || project.expressions().size() < 2) {
            return node;
        }
        Set<Expr> seen = new HashSet<>();
        Map<Expr, Column> repeated = new LinkedHashMap<>();
        for (Expr expr : project.expressions()) {
            findRepeats(expr, seen, repeated);
        }
        if (repeated.isEmpty()) {
            return node;
        }
        Map<Column, Expr> definitions = new LinkedHashMap<>();
        repeated.forEach((expr, column) -> definitions.put(column, expr));
        return new Plan.Project(
                Plans.extend(project.input(), definitions),
                project.outputs(),
                replaceAll(project.expressions(), repeated));
    }

    private static void findRepeats(Expr written, Set<Expr> seen, Map<Expr, Column> repeated) {
        if (!(Exprs.withoutRelabeling(written) instanceof Expr.Call call) || Exprs.isVolatile(call)) {
            return;
        } else if (!seen.add(call)) {
            repeated.putIfAbsent(call, new Column(ExprText.of(call), call.type()));
            return;
        }
        for (Expr operand : call.operands()) {
            findRepeats(operand, seen, repeated);
        }
    }

    private static List<Expr> replaceAll(List<Expr> exprs, Map<Expr, Column> repeated) {
        List<Expr> replaced = new ArrayList<>();
        for (Expr expr : exprs) {
            Column shared = expr instanceof Expr.Call ? repeated.get(expr) : null;
            replaced.add(shared != null ? shared : Exprs.withOperands(expr, replaceAll(expr.operands(), repeated)));
        }
        return replaced;
    }
}
