package io.colonnade.planner.optimize.grouping;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.optimize.rewrite.Rewriter;
import io.colonnade.planner.optimize.rewrite.Twin;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.RowEstimates;
import io.colonnade.planner.plan.WindowCall;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * Computes aggregates over whole, unordered partitions of one table by grouping it, and joins them to a second reading.
 * Unlike a window, that neither holds nor sorts the rows. It would be wrong if the two readings could differ.
 */
public final class JoinPartitionTotals extends Rewriter {
    private static final int FEWEST_ROWS = 50_000;

    private final RowEstimates estimates;

    public JoinPartitionTotals(RowEstimates estimates) {
        this.estimates = estimates;
    }

    @Override
    protected Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.Window window)
                || !window.order().isEmpty()
                || !window.calls().stream()
                        .allMatch(
                                call -> call.aggregate() != null && call.frame().isWholePartition(false))
                || !Twin.canRescan(window.input())
                || estimates.rows(window.input()) < FEWEST_ROWS) {
            return node;
        }

        List<AggregateCall> calls = new ArrayList<>();
        for (WindowCall call : window.calls()) {
            calls.add(new AggregateCall(
                    call.output(),
                    requireNonNull(call.aggregate()),
                    call.arguments(),
                    false,
                    call.filter(),
                    List.of()));
        }
        return Plans.keep(
                new Twin(window.input())
                        .groupedAndJoined(window.input(), new LinkedHashSet<>(window.partition()), calls),
                window.outputs());
    }
}
