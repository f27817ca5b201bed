package io.colonnade.planner.optimize.rewrite;

import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import java.util.ArrayList;
import java.util.List;

/** A rule that looks at one node at a time, inputs first. */
public abstract class Rewriter {
    /** A plan with the node's rows and outputs; the node itself if the rule has nothing to do. */
    protected abstract Plan rewriteNode(Plan node);

    public final Plan rewrite(Plan plan) {
        // Most nodes have one input or none, and most rules leave them alone.
        if (plan instanceof Plan.Unary unary) {
            Plan given = unary.input();
            Plan input = rewrite(given);
            return rewriteNode(input == given ? plan : unary.withInput(input));
        } else if (plan instanceof Plan.Scan) {
            return rewriteNode(plan);
        }
        List<Plan> inputs = new ArrayList<>(2);
        for (Plan input : plan.inputs()) {
            inputs.add(rewrite(input));
        }
        return rewriteNode(Plans.withInputs(plan, inputs));
    }
}
