package io.colonnade.planner.optimize;

import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.planner.plan.StoredFacts;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Turns an exact average into a sum over a count, computes equal calls once, and turns DISTINCT aggregates of one
 * argument into two groupings, which unlike them run on all threads.
 */
final class SimplifyAggregates extends Rewriter {
    private final StatementContext context;

    SimplifyAggregates(StatementContext context) {
        this.context = context;
    }

    @Override
    Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.Aggregate aggregate)) {
            return node;
        }
        List<AggregateCall> calls = new ArrayList<>();
        List<Expr> results = new ArrayList<>(aggregate.keys());
        for (AggregateCall call : aggregate.calls()) {
            if (isExactAverage(call)) {
                Column sum = once(Calls.aggregate("sum", call.arguments(), call.distinct(), call.filter()), calls);
                Column count = once(
                        countingRows(
                                Calls.aggregate("count", call.arguments(), call.distinct(), call.filter()), aggregate),
                        calls);
                results.add(Calls.cast(
                        Calls.operator("/", Calls.cast(sum, Types.NUMERIC), count),
                        call.output().type()));
            } else {
                results.add(once(countingRows(call, aggregate), calls));
            }
        }
        Plan simplified = withoutDistinct(new Plan.Aggregate(aggregate.input(), aggregate.keys(), calls));
        return simplified.outputs().equals(node.outputs())
                ? simplified
                : new Plan.Project(simplified, node.outputs(), results);
    }

    /** A count of values that are never NULL is a count of rows. */
    private AggregateCall countingRows(AggregateCall call, Plan.Aggregate aggregate) {
        boolean countsRows = call.function().role() == AggregateFunction.Role.COUNT
                && call.arguments().size() == 1
                && !call.distinct()
                && new StoredFacts(aggregate.input(), context)
                        .isNeverNull(call.arguments().get(0));
        return countsRows
                ? Calls.aggregate("count", List.of(), false, call.filter()).withOutput(call.output())
                : call;
    }

    private static boolean isExactAverage(AggregateCall call) {
        return call.function().role() == AggregateFunction.Role.AVERAGE
                && call.output().type() instanceof NumericType;
    }

    private static Column once(AggregateCall call, List<AggregateCall> calls) {
        for (AggregateCall earlier : calls) {
            if (earlier.arguments().equals(call.arguments())
                    && earlier.function().equals(call.function())
                    && earlier.distinct() == call.distinct()
                    && earlier.filter() == call.filter()
                    && earlier.order().equals(call.order())) {
                return earlier.output();
            }
        }
        calls.add(call);
        return call.output();
    }

    private static Plan withoutDistinct(Plan.Aggregate aggregate) {
        List<AggregateCall> calls = new ArrayList<>();
        Set<Column> keys = new LinkedHashSet<>(aggregate.keys());
        for (AggregateCall call : aggregate.calls()) {
            if (!call.distinct()
                    || call.filter() != null
                    || call.function().role() == AggregateFunction.Role.ORDERED
                    || !call.order().isEmpty()
                    || !call.arguments().equals(aggregate.calls().get(0).arguments())) {
                return aggregate;
            }
            keys.addAll(call.arguments());
            calls.add(new AggregateCall(call.output(), call.function(), call.arguments(), false, null, List.of()));
        }
        return calls.isEmpty()
                ? aggregate
                : new Plan.Aggregate(
                        new Plan.Aggregate(aggregate.input(), List.copyOf(keys), List.of()), aggregate.keys(), calls);
    }
}
