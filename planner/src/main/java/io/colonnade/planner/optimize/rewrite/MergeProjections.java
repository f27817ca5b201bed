package io.colonnade.planner.optimize.rewrite;

import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Lifts projections that only choose and rename columns above filters and joins, so that the joins beneath can be
 * ordered together. Computed columns stay where they are: above an outer join they would miss being made NULL.
 */
public final class MergeProjections extends Rewriter {
    @Override
    protected Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.Project || node instanceof Plan.Filter || node instanceof Plan.Join)) {
            return node;
        }
        Map<Column, Expr> renamed = new HashMap<>();
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : node.inputs()) {
            if (input instanceof Plan.Project project && onlyRenames(project)) {
                renamed.putAll(Plans.definitions(project));
                inputs.add(project.input());
            } else {
                inputs.add(input);
            }
        }
        Plan bypassing = Plans.withInputs(node, inputs);
        if (bypassing == node || node instanceof Plan.Project) {
            return bypassing == node ? node : Plans.substitute(bypassing, renamed);
        }
        return Plans.substitute(
                new Plan.Project(Plans.substitute(bypassing, renamed), node.outputs(), List.copyOf(node.outputs())),
                renamed);
    }

    private static boolean onlyRenames(Plan.Project project) {
        for (Expr expr : project.expressions()) {
            if (!(expr instanceof Column)) {
                return false;
            }
        }
        return true;
    }
}
