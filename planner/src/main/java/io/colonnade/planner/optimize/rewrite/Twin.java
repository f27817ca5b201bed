package io.colonnade.planner.optimize.rewrite;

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

/** A second reading of some tables, with the joins, filters and projections above them, under columns of its own. */
public final class Twin {
    private final Plan original;
    private final Plan plan;
    private final Map<Column, Column> columns = new HashMap<>();

    public Twin(Plan original) {
        this.original = original;
        plan = copied(original);
    }

    /** Whether a twin can be made, and would give the same rows. */
    static boolean canCopy(Plan plan) {
        return hasOnlyKnownNodes(plan) && !Plans.isVolatile(plan);
    }

    private static boolean hasOnlyKnownNodes(Plan plan) {
        boolean known = plan instanceof Plan.Scan
                || plan instanceof Plan.Filter
                || plan instanceof Plan.Project
                || (plan instanceof Plan.Join join && join.mark() == null);
        return known && plan.inputs().stream().allMatch(Twin::hasOnlyKnownNodes);
    }

    /** The same, and whether it takes no more than a scan. */
    public static boolean canRescan(Plan plan) {
        return readsOneTable(plan) && canCopy(plan);
    }

    private static boolean readsOneTable(Plan plan) {
        return plan instanceof Plan.Scan
                || ((plan instanceof Plan.Filter || plan instanceof Plan.Project)
                        && readsOneTable(plan.inputs().get(0)));
    }

    /** The twin's rows, with these columns in the place of the original's. */
    Plan named(List<Column> outputs) {
        return new Plan.Project(plan, outputs, List.copyOf(of(original.outputs())));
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
    public Plan groupedAndJoined(Plan others, Collection<Column> keys, List<AggregateCall> calls) {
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
        Plan copy = Plans.substitute(
                node.withInputs(node.inputs().stream().map(this::copied).toList()), columns);
        return copy instanceof Plan.Project project
                ? new Plan.Project(project.input(), outputs, project.expressions())
                : copy;
    }
}
