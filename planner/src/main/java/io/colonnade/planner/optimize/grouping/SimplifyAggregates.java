package io.colonnade.planner.optimize.grouping;

import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.optimize.rewrite.Calls;
import io.colonnade.planner.optimize.rewrite.Rewriter;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.planner.plan.StoredFacts;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * Turns an average into a sum over a count, computes equal calls once, and turns DISTINCT aggregates of one
 * argument into two groupings, which unlike them run on all threads.
 */
public final class SimplifyAggregates extends Rewriter {
    private final StatementContext context;

    public SimplifyAggregates(StatementContext context) {
        this.context = context;
    }

    @Override
    protected Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.Aggregate aggregate)) {
            return node;
        }
        List<AggregateCall> calls = new ArrayList<>();
        List<Expr> results = new ArrayList<>(aggregate.keys());
        for (AggregateCall call : aggregate.calls()) {
            if (isSumOverCount(call)) {
                Column sum = once(Calls.aggregate("sum", call.arguments(), call.distinct(), call.filter()), calls);
                Column count = once(
                        countingRows(
                                Calls.aggregate("count", call.arguments(), call.distinct(), call.filter()), aggregate),
                        calls);
                results.add(Calls.cast(
                        Calls.operator(
                                "/",
                                Calls.cast(sum, sum.type() instanceof FloatType ? Types.DOUBLE : Types.NUMERIC),
                                count),
                        call.output().type()));
            } else {
                results.add(once(countingRows(call, aggregate), calls));
            }
        }
        Plan simplified = withoutDistinct(new Plan.Aggregate(aggregate.input(), aggregate.keys(), calls));
        return results.equals(node.outputs()) ? simplified : new Plan.Project(simplified, node.outputs(), results);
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

    /** Not for real, whose sum is a real but whose average is summed in double precision. */
    private static boolean isSumOverCount(AggregateCall call) {
        return call.function().role() == AggregateFunction.Role.AVERAGE
                && (call.output().type() instanceof NumericType
                        || Types.DOUBLE.equals(call.function().parameterTypes().get(0)));
    }

    /** Whether the call's results for parts of its rows can be {@link #combined}. */
    static boolean hasParts(AggregateCall call) {
        return !call.distinct()
                && call.order().isEmpty()
                && switch (call.function().role()) {
                    case COUNT, SUM, MINIMUM, MAXIMUM -> true;
                    default -> false;
                };
    }

    /** The output of an equal call among {@code calls}; if there is none, the call joins them. */
    static Column once(AggregateCall call, List<AggregateCall> calls) {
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

    /** What tells apart the rows that a DISTINCT call must see once each. */
    static List<Column> distinguishing(AggregateCall call) {
        return call.filter() == null ? call.arguments() : Plans.concat(call.arguments(), List.of(call.filter()));
    }

    /** The first grouping takes the distinct argument as a key too, and computes the plain calls in part. */
    private static Plan withoutDistinct(Plan.Aggregate aggregate) {
        List<Column> distinctBy = null;
        List<AggregateCall> partial = new ArrayList<>();
        List<AggregateCall> whole = new ArrayList<>();
        List<Expr> results = new ArrayList<>(aggregate.keys());
        for (AggregateCall call : aggregate.calls()) {
            AggregateFunction.Role role = call.function().role();
            if (!call.order().isEmpty() || role == AggregateFunction.Role.ORDERED) {
                return aggregate;
            } else if (call.distinct() && (distinctBy == null || distinctBy.equals(distinguishing(call)))) {
                distinctBy = distinguishing(call);
                whole.add(new AggregateCall(
                        call.output(), call.function(), call.arguments(), false, call.filter(), List.of()));
                results.add(call.output());
            } else if (!hasParts(call)) {
                return aggregate;
            } else {
                partial.add(call.withOutput(call.output().copy()));
            }
        }
        if (distinctBy == null) {
            return aggregate;
        }
        Iterator<AggregateCall> parts = partial.iterator();
        for (int i = 0; i < aggregate.calls().size(); i++) {
            if (!aggregate.calls().get(i).distinct()) {
                results.add(aggregate.keys().size() + i, combined(parts.next(), whole));
            }
        }
        List<Column> keys = List.copyOf(new LinkedHashSet<>(Plans.concat(aggregate.keys(), distinctBy)));
        Plan twice = new Plan.Aggregate(new Plan.Aggregate(aggregate.input(), keys, partial), aggregate.keys(), whole);
        return new Plan.Project(twice, aggregate.outputs(), results);
    }

    /** Adds the call that puts a count, sum, min or max together from its parts, and returns the result. */
    static Expr combined(AggregateCall part, List<AggregateCall> whole) {
        SqlType type = part.output().type();
        boolean isCount = part.function().role() == AggregateFunction.Role.COUNT;
        AggregateCall call =
                Calls.aggregate(isCount ? "sum" : part.function().name(), List.of(part.output()), false, null);
        whole.add(call);
        Expr result = Calls.cast(call.output(), type);
        return isCount ? new Expr.Coalesce(type, List.of(result, Exprs.bigint(0))) : result;
    }
}
