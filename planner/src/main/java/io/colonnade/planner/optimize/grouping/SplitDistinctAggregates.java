package io.colonnade.planner.optimize.grouping;

import io.colonnade.planner.optimize.estimate.Estimator;
import io.colonnade.planner.optimize.rewrite.Rewriter;
import io.colonnade.planner.optimize.rewrite.Twin;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/**
 * Gives DISTINCT aggregates of different values a grouping each, on a reading of their own. {@link SimplifyAggregates}
 * can then put each on all threads.
 */
public final class SplitDistinctAggregates extends Rewriter {
    private static final int FEWEST_ROWS = 50_000;

    private final Estimator estimator;

    public SplitDistinctAggregates(Estimator estimator) {
        this.estimator = estimator;
    }

    @Override
    protected Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.Aggregate aggregate)) {
            return node;
        }
        Map<List<Column>, List<AggregateCall>> byValues = new LinkedHashMap<>();
        for (AggregateCall call : aggregate.calls()) {
            if (call.distinct() && call.order().isEmpty()) {
                byValues.computeIfAbsent(SimplifyAggregates.distinguishing(call), values -> new ArrayList<>())
                        .add(call);
            }
        }
        Plan input = aggregate.input();
        if (byValues.size() < 2
                || !Twin.canRescan(input)
                || estimator.within(input).rows(input) < FEWEST_ROWS) {
            return node;
        }
        List<List<AggregateCall>> apart = List.copyOf(byValues.values()).subList(1, byValues.size());
        List<AggregateCall> remaining = new ArrayList<>(aggregate.calls());
        apart.forEach(remaining::removeAll);
        Plan joined = new Plan.Aggregate(input, aggregate.keys(), remaining);
        for (List<AggregateCall> calls : apart) {
            joined = new Twin(input).groupedAndJoined(joined, new LinkedHashSet<>(aggregate.keys()), calls);
        }
        return Plans.keep(joined, aggregate.outputs());
    }
}
