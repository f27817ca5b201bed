package io.colonnade.planner.optimize.grouping;

import io.colonnade.planner.optimize.rewrite.Rewriter;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.SharedRows;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Where shared rows are read only by groupings, as for ROLLUP and CUBE, groups them once by all the keys, and lets each
 * grouping combine those results. It needs aggregates that can be put together from parts.
 */
public final class AggregateOnce extends Rewriter {
    @Override
    protected Plan rewriteNode(Plan node) {
        List<Plan.Aggregate> readers = new ArrayList<>();
        if (!(node instanceof Plan.With with) || !findReaders(with.body(), with.rows(), readers) || readers.isEmpty()) {
            return node;
        }
        List<Column> originals = with.definition().outputs();
        Set<Column> keys = new LinkedHashSet<>();
        List<AggregateCall> parts = new ArrayList<>();
        for (Plan.Aggregate reader : readers) {
            keys.addAll(inDefinition(reader.keys(), reader, originals));
            reader.calls().forEach(call -> partFor(call, reader, originals, parts));
        }
        Plan.Aggregate finest = new Plan.Aggregate(with.definition(), List.copyOf(keys), parts);
        Plan body = new Rewriter() {
            @Override
            protected Plan rewriteNode(Plan inner) {
                return reads(inner, with.rows()) ? combining((Plan.Aggregate) inner, finest, with.rows()) : inner;
            }
        }.rewrite(with.body());
        return new Plan.With(with.rows(), finest, body);
    }

    private static boolean reads(Plan plan, SharedRows rows) {
        return plan instanceof Plan.Aggregate aggregate
                && aggregate.input() instanceof Plan.SharedScan scan
                && scan.rows() == rows;
    }

    /** False if some reader is not a grouping that can be done in two steps. */
    private static boolean findReaders(Plan plan, SharedRows rows, List<Plan.Aggregate> readers) {
        if (plan instanceof Plan.Aggregate aggregate && reads(plan, rows)) {
            readers.add(aggregate);
            return aggregate.calls().stream().allMatch(SimplifyAggregates::hasParts);
        }
        return !(plan instanceof Plan.SharedScan scan && scan.rows() == rows)
                && plan.inputs().stream().allMatch(input -> findReaders(input, rows, readers));
    }

    private static List<Column> inDefinition(List<Column> columns, Plan.Aggregate reader, List<Column> originals) {
        return columns.stream()
                .map(column -> originals.get(reader.input().outputs().indexOf(column)))
                .toList();
    }

    private static Column partFor(
            AggregateCall call, Plan.Aggregate reader, List<Column> originals, List<AggregateCall> parts) {
        Column filter = call.filter() == null
                ? null
                : inDefinition(List.of(call.filter()), reader, originals).get(0);
        return SimplifyAggregates.once(
                new AggregateCall(
                        call.output().copy(),
                        call.function(),
                        inDefinition(call.arguments(), reader, originals),
                        false,
                        filter,
                        List.of()),
                parts);
    }

    private static Plan combining(Plan.Aggregate reader, Plan.Aggregate finest, SharedRows rows) {
        List<Column> originals = finest.input().outputs();
        List<Column> shared = finest.outputs();
        List<Column> columns = Plans.copies(shared);
        List<Column> keys = inDefinition(reader.keys(), reader, originals).stream()
                .map(key -> columns.get(shared.indexOf(key)))
                .toList();
        boolean isFinest = keys.size() == finest.keys().size();
        List<AggregateCall> whole = new ArrayList<>();
        List<Expr> results = new ArrayList<>(keys);
        for (AggregateCall call : reader.calls()) {
            Column part = columns.get(shared.indexOf(partFor(call, reader, originals, finest.calls())));
            results.add(isFinest ? part : SimplifyAggregates.combined(call.withOutput(part), whole));
        }
        Plan scan = new Plan.SharedScan(rows, columns);
        return new Plan.Project(isFinest ? scan : new Plan.Aggregate(scan, keys, whole), reader.outputs(), results);
    }
}
