package io.colonnade.planner.optimize.grouping;

import io.colonnade.planner.optimize.estimate.Estimator;
import io.colonnade.planner.optimize.rewrite.Rewriter;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.planner.plan.StoredFacts;
import java.util.ArrayList;
import java.util.List;

/**
 * Where many rows are grouped by several columns of a small table, groups them first by that table's key, which is one
 * narrow number, and only those groups by the columns themselves. It needs aggregates that can be put together from parts.
 */
public final class GroupByRowFirst extends Rewriter {
    private static final int FEWEST_ROWS = 1 << 16;
    private static final int FEWEST_VALUES_SPARED_PER_KEY = 12;
    private static final int FEWEST_COLUMNS = 3;
    private static final int FEWEST_VALUES = 1 << 10;

    private final Estimator estimator;
    private final StatementContext context;

    public GroupByRowFirst(Estimator estimator, StatementContext context) {
        this.estimator = estimator;
        this.context = context;
    }

    @Override
    protected Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.Aggregate aggregate)
                || aggregate.keys().size() < FEWEST_COLUMNS
                || !aggregate.calls().stream().allMatch(SimplifyAggregates::hasParts)) {
            return node;
        }
        Plan source = aggregate.input();
        while (source instanceof Plan.Project project) {
            source = project.input();
        }
        StoredFacts facts = new StoredFacts(aggregate.input(), context);
        for (Column candidate : source.outputs()) {
            List<Column> dependents = aggregate.keys().stream()
                    .filter(key -> facts.areFromOneRow(key, candidate))
                    .toList();
            if (dependents.size() >= FEWEST_COLUMNS
                    && facts.identifiesRow(candidate)
                    && dependents.stream().noneMatch(facts::identifiesRow)
                    && isWorthIt(candidate, dependents, source)) {
                return inTwoSteps(aggregate, candidate);
            }
        }
        return node;
    }

    /** Columns with few values pack into a short key by themselves. */
    private boolean isWorthIt(Column key, List<Column> dependents, Plan source) {
        double rows = estimator.rows(source);
        double keys = estimator.distinct.tableRows(key);
        return rows >= FEWEST_ROWS
                && (rows - keys) * dependents.size() >= FEWEST_VALUES_SPARED_PER_KEY * keys
                && dependents.stream().anyMatch(column -> estimator.distinct.of(column) >= FEWEST_VALUES);
    }

    private static Plan passingOn(Column key, Plan plan) {
        return plan instanceof Plan.Project project && !project.outputs().contains(key)
                ? new Plan.Project(
                        passingOn(key, project.input()),
                        Plans.concat(project.outputs(), List.of(key)),
                        Plans.concat(project.expressions(), List.of(key)))
                : plan;
    }

    private static Plan inTwoSteps(Plan.Aggregate aggregate, Column key) {

        List<AggregateCall> parts = aggregate.calls().stream()
                .map(call -> call.withOutput(call.output().copy()))
                .toList();
        List<AggregateCall> whole = new ArrayList<>();
        List<Expr> results = new ArrayList<>(aggregate.keys());
        parts.forEach(part -> results.add(SimplifyAggregates.combined(part, whole)));
        Plan byRow = new Plan.Aggregate(
                passingOn(key, aggregate.input()), Plans.concat(List.of(key), aggregate.keys()), parts);
        return new Plan.Project(new Plan.Aggregate(byRow, aggregate.keys(), whole), aggregate.outputs(), results);
    }
}
