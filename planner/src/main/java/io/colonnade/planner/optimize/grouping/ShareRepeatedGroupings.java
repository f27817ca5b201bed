package io.colonnade.planner.optimize.grouping;

import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.SharedRows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Computes once a grouping that a query spells out twice, as it does by naming a view twice. Only groupings qualify:
 * their results are small beside their work, and a shared part gets no filters from the joins above it.
 */
public final class ShareRepeatedGroupings {

    private ShareRepeatedGroupings() {}

    public static Plan rewrite(Plan plan) {
        List<Plan> groupings = new ArrayList<>();
        findGroupings(plan, groupings);
        if (groupings.size() < 2) {
            return plan;
        }
        Map<List<Object>, List<Plan>> byShape = new LinkedHashMap<>();
        for (Plan grouping : groupings) {
            List<Object> shape = new ArrayList<>();
            if (describe(grouping, new HashMap<>(), shape) && !Plans.isVolatile(grouping)) {
                byShape.computeIfAbsent(shape, key -> new ArrayList<>()).add(grouping);
            }
        }
        for (List<Plan> twins : byShape.values()) {
            if (twins.size() > 1) {
                SharedRows rows = new SharedRows("repeated grouping");
                return new Plan.With(rows, twins.get(0), rewrite(readingShared(plan, twins, rows)));
            }
        }
        return plan;
    }

    /** Outer ones first, so that the largest repeated part is found. */
    private static void findGroupings(Plan plan, List<Plan> into) {
        if (plan instanceof Plan.Aggregate) {
            into.add(plan);
        }
        for (Plan input : plan.inputs()) {
            findGroupings(input, into);
        }
    }

    private static Plan readingShared(Plan plan, List<Plan> twins, SharedRows rows) {
        if (twins.stream().anyMatch(twin -> twin == plan)) {
            return new Plan.SharedScan(rows, plan.outputs());
        }
        return Plans.withInputs(
                plan,
                plan.inputs().stream()
                        .map(input -> readingShared(input, twins, rows))
                        .toList());
    }

    /** Adds all that decides the plan's rows, with columns as numbers; false for a kind of node that it does not know. */
    private static boolean describe(Plan plan, Map<Column, Expr> numbered, List<Object> shape) {
        for (Plan input : plan.inputs()) {
            if (!describe(input, numbered, shape)) {
                return false;
            }
        }
        for (Column column : plan.outputs()) {
            numbered.putIfAbsent(column, new Expr.Parameter(-1 - numbered.size(), column.type()));
        }
        shape.add(plan.getClass());
        for (Expr expr : Plans.concat(plan.outputs(), Plans.expressions(plan))) {
            shape.add(Exprs.substitute(expr, numbered));
        }
        if (plan instanceof Plan.Scan scan) {
            shape.addAll(List.of(scan.relation(), scan.ordinals()));
        } else if (plan instanceof Plan.Join join) {
            shape.add(join.kind());
        } else if (plan instanceof Plan.Aggregate aggregate) {
            for (AggregateCall call : aggregate.calls()) {
                if (!call.order().isEmpty()) {
                    return false;
                }
                shape.addAll(List.of(
                        call.function(),
                        call.distinct(),
                        Exprs.substitute(call.filter() == null ? Expr.Constant.TRUE : call.filter(), numbered)));
                call.arguments().forEach(argument -> shape.add(Exprs.substitute(argument, numbered)));
            }
        } else {
            return plan instanceof Plan.Filter || plan instanceof Plan.Project;
        }
        return true;
    }
}
