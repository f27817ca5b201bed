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
import io.colonnade.planner.plan.SharedRows;
import io.colonnade.planner.plan.WindowCall;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** Computes aggregates over whole, unordered partitions by grouping, and joins them back. Unlike a window, that sorts nothing. */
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
                || estimates.rows(window.input()) < FEWEST_ROWS) {
            return node;
        }
        List<Column> columns = window.input().outputs();
        List<Column> twins = Plans.copies(columns);
        Map<Column, Column> twinOf = Plans.pairs(columns, twins);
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
        SharedRows rows = new SharedRows("input of a window");
        Plan totals = new Plan.Aggregate(new Plan.SharedScan(rows, twins), keys, calls);
        Plan joined =
                new Plan.Join(JoinKind.INNER, new Plan.SharedScan(rows, columns), totals, Exprs.and(samePartition));
        return new Plan.With(rows, window.input(), Plans.keep(joined, window.outputs()));
    }
}
