package io.colonnade.planner.optimize.grouping;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.optimize.estimate.DistinctCounts;
import io.colonnade.planner.optimize.estimate.Estimator;
import io.colonnade.planner.optimize.rewrite.Rewriter;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.types.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Where several aggregates pick their rows by the same few values, as {@code sum(CASE WHEN month = 1 THEN total END)} does
 * in a cross table, groups by those values too, and lets the aggregates pick among the groups.
 */
public final class PivotAfterGrouping extends Rewriter {
    private static final int FEWEST_ROWS = 1 << 16;
    private static final int FEWEST_ROWS_PER_GROUP = 4;
    private static final int FEWEST_PICKING_CALLS = 3;
    private static final int MOST_TESTED_VALUES = 1 << 12;

    private final Estimator estimator;

    public PivotAfterGrouping(Estimator estimator) {
        this.estimator = estimator;
    }

    @Override
    protected Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.Aggregate aggregate && aggregate.input() instanceof Plan.Project project)
                || aggregate.calls().size() < FEWEST_PICKING_CALLS) {
            return node;
        }
        Map<Column, Expr> terms = Plans.definitions(project);
        Set<Column> tested = new LinkedHashSet<>();
        int picking = 0;
        for (AggregateCall call : aggregate.calls()) {
            List<Expr> choice = choiceOf(call, terms);
            if (!canCombine(call, choice)) {
                return node;
            }
            for (int test = 0; test < choice.size() - 1; test += 2) {
                Exprs.addColumns(choice.get(test), tested);
            }
            picking += choice.size() > 1 ? 1 : 0;
        }
        return picking >= Math.max(FEWEST_PICKING_CALLS, 2 * tested.size())
                        && isWorthIt(aggregate, tested)
                        && !Plans.isVolatile(project)
                ? inTwoSteps(aggregate, project, tested)
                : node;
    }

    /** What a call reads, as the operands of a CASE: tests and values in turn, then the value for all other rows. */
    private static List<Expr> choiceOf(AggregateCall call, Map<Column, Expr> terms) {
        Expr value = call.arguments().isEmpty()
                ? Expr.Constant.TRUE
                : requireNonNull(terms.get(call.arguments().get(0)));
        if (call.filter() != null) {
            return List.of(requireNonNull(terms.get(call.filter())), value, new Expr.Constant(value.type(), null));
        }
        return Exprs.withoutRelabeling(value) instanceof Expr.Case choice ? choice.operands() : List.of(value);
    }

    /** Each value will be computed and summed for every row, so neither may fail; a floating-point sum can overflow. */
    private static boolean canCombine(AggregateCall call, List<Expr> choice) {
        boolean sumsFloats = call.function().role() == AggregateFunction.Role.SUM
                && !call.output().type().id().isExact();
        for (int value = 1; value < choice.size(); value++) {
            if (sumsFloats || (isValue(value, choice) && Exprs.canFail(choice.get(value)))) {
                return false;
            }
        }
        return SimplifyAggregates.hasParts(call);
    }

    private static boolean isValue(int place, List<Expr> choice) {
        return place % 2 == 1 || place == choice.size() - 1;
    }

    private boolean isWorthIt(Plan.Aggregate aggregate, Set<Column> tested) {
        double rows = estimator.rows(aggregate.input());
        double values = 1;
        for (Column column : tested) {
            // Grouping would merge values that a test can tell apart, such as 1.0 and 1.00.
            values *= column.type().isPlain() ? estimator.distinct.of(column) : DistinctCounts.UNKNOWN;
        }
        return rows >= FEWEST_ROWS
                && values <= MOST_TESTED_VALUES
                && values * estimator.rows(aggregate) * FEWEST_ROWS_PER_GROUP <= rows;
    }

    private static Plan inTwoSteps(Plan.Aggregate aggregate, Plan.Project project, Set<Column> tested) {
        Map<Column, Expr> terms = Plans.definitions(project);
        Map<Column, Expr> inputs = new LinkedHashMap<>();
        aggregate.keys().forEach(key -> inputs.put(key, requireNonNull(terms.get(key))));
        tested.forEach(column -> inputs.put(column, column));
        List<Column> keys = List.copyOf(inputs.keySet());

        Map<Expr, Column> values = new HashMap<>();
        List<AggregateCall> parts = new ArrayList<>();
        Map<Column, Expr> picked = new LinkedHashMap<>();
        List<AggregateCall> whole = new ArrayList<>();
        List<Expr> results = new ArrayList<>(aggregate.keys());
        for (AggregateCall call : aggregate.calls()) {
            SqlType type = call.output().type();
            List<Expr> choice = new ArrayList<>(choiceOf(call, terms));
            for (int place = 0; place < choice.size(); place++) {
                Expr value = choice.get(place);
                if (isValue(place, choice) && Exprs.isNull(value)) {
                    choice.set(place, new Expr.Constant(type, null));
                } else if (isValue(place, choice)) {
                    Column argument = values.computeIfAbsent(value, unused -> new Column("expr", value.type()));
                    inputs.put(argument, value);
                    List<Column> arguments = call.arguments().isEmpty() ? List.of() : List.of(argument);
                    choice.set(
                            place,
                            SimplifyAggregates.once(
                                    new AggregateCall(
                                            call.output().copy(), call.function(), arguments, false, null, List.of()),
                                    parts));
                }
            }
            Column part = call.output().copy();
            picked.put(part, choice.size() == 1 ? choice.get(0) : new Expr.Case(type, choice));
            results.add(SimplifyAggregates.combined(call.withOutput(part), whole));
        }
        Plan rows = new Plan.Project(project.input(), List.copyOf(inputs.keySet()), List.copyOf(inputs.values()));
        Plan groups = Plans.extend(new Plan.Aggregate(rows, keys, parts), picked);
        return new Plan.Project(new Plan.Aggregate(groups, aggregate.keys(), whole), aggregate.outputs(), results);
    }
}
