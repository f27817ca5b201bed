package io.colonnade.planner.bind;

import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Projector;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.planner.plan.WindowCall;
import io.colonnade.planner.syntax.WindowSpec;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One call of a window function, before its expressions are columns.
 *
 * @param filter none or one condition
 * @param offsets those of the frame's start and end that have one, as {@link WindowCall.Bound} describes them
 */
record WindowUse(
        Column output,
        WindowCall.Operation operation,
        @Nullable AggregateFunction aggregate,
        List<Expr> arguments,
        List<Expr> filter,
        List<Expr> partition,
        Level.Order order,
        WindowCall.Frame frame,
        List<Expr> offsets) {

    /** Adds one operator for each distinct partitioning and order. */
    static Plan plan(Plan input, List<WindowUse> uses) {
        Projector conditions = new Projector(input);
        for (WindowUse use : uses) {
            use.filter.replaceAll(conditions::column);
        }
        Plan plan = conditions.plan();
        List<WindowUse> waiting = uses;
        while (!waiting.isEmpty()) {
            WindowUse first = waiting.get(0);
            Projector projector = new Projector(plan);
            List<WindowCall> calls = new ArrayList<>();
            List<WindowUse> rest = new ArrayList<>();
            for (WindowUse use : waiting) {
                if (use.hasWindowOf(first)) {
                    calls.add(use.call(projector));
                } else {
                    rest.add(use);
                }
            }
            List<Column> partition = List.copyOf(new LinkedHashSet<>(projector.columns(first.partition)));
            List<SortKey> order = first.order.project(projector);
            plan = new Plan.Window(projector.plan(), partition, order, calls);
            waiting = rest;
        }
        return plan;
    }

    List<List<Expr>> expressionLists() {
        return List.of(arguments, filter, partition, order.keys(), offsets);
    }

    boolean isSameAs(WindowUse other) {
        return operation == other.operation
                && Objects.equals(aggregate, other.aggregate)
                && hasWindowOf(other)
                && frame.equals(other.frame)
                && expressionLists().equals(other.expressionLists());
    }

    private boolean hasWindowOf(WindowUse other) {
        return partition.equals(other.partition) && order.isSameAs(other.order);
    }

    private WindowCall call(Projector projector) {
        Column condition = filter.isEmpty() ? null : (Column) filter.get(0);
        Iterator<Column> edges = projector.columns(offsets).iterator();
        WindowCall.Frame bounded = new WindowCall.Frame(
                frame.unit(), with(frame.start(), edges), with(frame.end(), edges), frame.exclusion());
        List<Column> columns = projector.columns(Grouping.guarded(arguments, condition));
        return new WindowCall(output, operation, aggregate, columns, condition, bounded);
    }

    private static WindowCall.Bound with(WindowCall.Bound bound, Iterator<Column> offsets) {
        boolean hasOffset = bound.edge() == WindowSpec.Edge.PRECEDING || bound.edge() == WindowSpec.Edge.FOLLOWING;
        return hasOffset ? new WindowCall.Bound(bound.edge(), offsets.next()) : bound;
    }
}
