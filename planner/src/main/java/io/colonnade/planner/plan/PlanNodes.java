package io.colonnade.planner.plan;

import java.util.ArrayList;
import java.util.List;

/** Lists the nodes of a plan, those of its subqueries included. */
public final class PlanNodes {
    private PlanNodes() {}

    public static List<Plan> of(Plan plan) {
        List<Plan> nodes = new ArrayList<>();
        nodes.add(plan);
        for (int next = 0; next < nodes.size(); next++) {
            Plan node = nodes.get(next);
            nodes.addAll(node.inputs());
            for (Expr expr : Plans.expressions(node)) {
                addSubqueries(expr, nodes);
            }
        }
        return nodes;
    }

    private static void addSubqueries(Expr expr, List<Plan> into) {
        if (expr instanceof Expr.Subquery subquery) {
            into.add(subquery.plan());
        }
        for (Expr operand : expr.operands()) {
            addSubqueries(operand, into);
        }
    }
}
