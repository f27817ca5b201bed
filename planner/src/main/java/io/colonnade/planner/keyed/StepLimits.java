package io.colonnade.planner.keyed;

import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.PlanNodes;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.SequenceUse;
import java.util.Collections;
import java.util.List;

/** What a plan as a whole must be like for {@link Step}s to run it. */
final class StepLimits {
    /** A larger plan is no small statement, and would be slow to look through. */
    private static final int MOST_NODES = 100;

    private StepLimits() {}

    static boolean allow(Plan plan) {
        List<Plan> nodes = PlanNodes.of(plan);
        if (nodes.size() > MOST_NODES || !hasEffectsOnlyOnTop(plan)) {
            return false;
        }
        boolean oneRow = true;
        boolean recurses = false;
        boolean stopsEarly = false;
        for (Plan node : nodes) {
            if (node instanceof Plan.Join join && isLateral(join)) {
                return false;
            }
            oneRow &= node instanceof Plan.Project
                    || (node instanceof Plan.Values values && values.rows().size() == 1);
            recurses |= node instanceof Plan.Recursion;
            stopsEarly |= node instanceof Plan.Limit limit && !(limit.input() instanceof Plan.Sort);
        }
        // A step runs all of a recursion's rounds, and computes a column for all rows before it starts the next.
        return !(recurses && stopsEarly) && (oneRow || !Plans.isVolatile(plan) || !SequenceUse.isShared(plan));
    }

    /** Steps run each side of a join once, so the right one cannot read the left. */
    private static boolean isLateral(Plan.Join join) {
        return !(join.right() instanceof Plan.Scan)
                && !Collections.disjoint(
                        Plans.outerColumns(join.right()), join.left().outputs());
    }

    /** A step may give up after those beneath it have run, so only the last projection may have effects. */
    private static boolean hasEffectsOnlyOnTop(Plan plan) {
        Plan top = plan;
        while (top instanceof Plan.Project project
                && (project.input() instanceof Plan.Project || project.input() instanceof Plan.Values)
                && !Plans.hasSubquery(project)) {
            top = project.input();
        }
        boolean effectsAllowed = (top instanceof Plan.Project || top instanceof Plan.Values) && !Plans.hasSubquery(top);
        for (Plan below : effectsAllowed ? top.inputs() : List.of(top)) {
            if (Plans.isVolatile(below)) {
                return false;
            }
        }
        return true;
    }
}
