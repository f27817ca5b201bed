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
import io.colonnade.planner.plan.RowEstimates;
import io.colonnade.planner.plan.WindowCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/**
 * Computes aggregates over whole, unordered partitions of one table by grouping it, and joins them to a second reading.
 * Unlike a window, that neither holds nor sorts the rows. It would be wrong if the two readings could differ.
 */
final class JoinPartitionTotals extends Rewriter {
    private static final int FEWEST_ROWS = 50_000;

    private final RowEstimates estimates;

    JoinPartitionTotals(RowEstimates estimates) {
        this.estimates = estimates;
    }

    @Override
    Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.Window window)
                || !window.order().isEmpty()
                || !window.calls().stream()
                        .allMatch(
                                call -> call.aggregate() != null && call.frame().isWholePartition(false))
                || !readsOneTable(window.input())
                || Plans.isVolatile(window.input())
                || estimates.rows(window.input()) < FEWEST_ROWS) {
            return node;
        }
        Map<Column, Column> twinOf = new HashMap<>();
        Plan twin = copied(window.input(), twinOf);
        List<AggregateCall> calls = new ArrayList<>();
        for (WindowCall call : window.calls()) {
            calls.add(new AggregateCall(
                    call.output(),
                    requireNonNull(call.aggregate()),
                    call.arguments().stream().map(twinOf::get).toList(),
                    false,
                    call.filter() == null ? null : twinOf.get(call.filter()),
                    List.of()));
        }
        List<Column> keys = new ArrayList<>();
        List<Expr> samePartition = new ArrayList<>();
        for (Column key : new LinkedHashSet<>(window.partition())) {
            keys.add(requireNonNull(twinOf.get(key)));
            samePartition.add(new Expr.Compare(Comparison.NOT_DISTINCT, key, keys.get(keys.size() - 1)));
        }
        Plan totals = new Plan.Aggregate(twin, keys, calls);
        return Plans.keep(
                new Plan.Join(JoinKind.INNER, window.input(), totals, Exprs.and(samePartition)), window.outputs());
    }

    private static boolean readsOneTable(Plan plan) {
        return plan instanceof Plan.Scan
                || ((plan instanceof Plan.Filter || plan instanceof Plan.Project)
                        && readsOneTable(plan.inputs().get(0)));
    }

    private static Plan copied(Plan plan, Map<Column, Column> twinOf) {
        List<Column> outputs = new ArrayList<>();
        for (Column column : plan.outputs()) {
            outputs.add(twinOf.computeIfAbsent(column, Column::copy));
        }
        if (plan instanceof Plan.Scan scan) {
            return new Plan.Scan(scan.relation(), outputs, scan.ordinals());
        }
        Plan input = copied(plan.inputs().get(0), twinOf);
        List<Expr> expressions = Plans.expressions(plan).stream()
                .map(expr -> Exprs.substitute(expr, twinOf))
                .toList();
        return plan instanceof Plan.Filter
                ? Plans.filter(input, expressions)
                : new Plan.Project(input, outputs, expressions);
    }
}
