package io.colonnade.planner.optimize;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A second reading of a table, with the filters and projections above it, under columns of its own. */
final class Twin {
    private final Plan plan;
    private final Map<Column, Column> columns = new HashMap<>();

    Twin(Plan original) {
        plan = copied(original);
    }

    /** Whether a twin can be made, and would give the same rows. */
    static boolean canCopy(Plan plan) {
        return readsOneTable(plan) && !Plans.isVolatile(plan);
    }

    private static boolean readsOneTable(Plan plan) {
        return plan instanceof Plan.Scan
                || ((plan instanceof Plan.Filter || plan instanceof Plan.Project)
                        && readsOneTable(plan.inputs().get(0)));
    }

    private List<Column> of(Collection<Column> originals) {
        return originals.stream()
                .map(column -> requireNonNull(columns.get(column)))
                .toList();
    }

    private AggregateCall of(AggregateCall call) {
        return new AggregateCall(
                call.output(),
                call.function(),
                of(call.arguments()),
                call.distinct(),
                call.filter() == null ? null : columns.get(call.filter()),
                List.of());
    }

    /** The twin's groups, joined to the rows of {@code others}. Keys and calls, which have no order, name the original's columns. */
    Plan groupedAndJoined(Plan others, Collection<Column> keys, List<AggregateCall> calls) {
        List<Expr> sameGroup = new ArrayList<>();
        for (Column key : keys) {
            sameGroup.add(new Expr.Compare(Comparison.NOT_DISTINCT, key, requireNonNull(columns.get(key))));
        }
        Plan groups =
                new Plan.Aggregate(plan, of(keys), calls.stream().map(this::of).toList());
        return new Plan.Join(JoinKind.INNER, others, groups, Exprs.and(sameGroup));
    }

    private Plan copied(Plan node) {
        List<Column> outputs = new ArrayList<>();
        for (Column column : node.outputs()) {
            outputs.add(columns.computeIfAbsent(column, Column::copy));
        }
        if (node instanceof Plan.Scan scan) {
            return new Plan.Scan(scan.relation(), outputs, scan.ordinals());
        }
        Plan input = copied(node.inputs().get(0));
        List<Expr> expressions = Plans.expressions(node).stream()
                .map(expr -> Exprs.substitute(expr, columns))
                .toList();
        return node instanceof Plan.Filter
                ? Plans.filter(input, expressions)
                : new Plan.Project(input, outputs, expressions);
    }
}
