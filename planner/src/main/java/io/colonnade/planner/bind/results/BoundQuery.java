package io.colonnade.planner.bind.results;

import io.colonnade.planner.plan.Plan;
import java.util.List;

/** A plan, and what its outputs are called. */
public record BoundQuery(Plan plan, List<OutputColumn> columns) {
    public BoundQuery withPlan(Plan other) {
        return new BoundQuery(other, columns);
    }
}
