package io.colonnade.planner.keyed;

import io.colonnade.planner.functions.Reducer;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** GROUP BY, DISTINCT or aggregates over a few rows, with the aggregates' own row-at-a-time reducers. */
final class GroupingStep extends Step.Unary {
    /** For more rows than this, the executor's operator earns what it costs to open. */
    private static final int MOST_ROWS = 64;

    private final Plan.Aggregate aggregate;
    private final StatementContext context;
    private @Nullable OperatorStep operator;

    GroupingStep(Step input, Plan.Aggregate aggregate, StatementContext context) {
        super(input, aggregate.outputs());
        this.aggregate = aggregate;
        this.context = context;
    }

    static boolean canRun(Plan.Aggregate aggregate) {
        for (AggregateCall call : aggregate.calls()) {
            if (call.distinct() || !call.order().isEmpty()) {
                return false;
            }
        }
        return true;
    }

    @Override
    @Nullable
    Rows run(int wanted) {
        Rows rows = input.run(ALL);
        if (rows == null || (rows.size() == 0 && !aggregate.keys().isEmpty())) {
            return rows;
        } else if (rows.size() > MOST_ROWS) {
            operator = operator == null ? OperatorStep.of(aggregate, List.of(input), layout, context) : operator;
            return operator.combine(List.of(rows));
        }
        int[] groupOfRow = new int[rows.size()];
        int[] firstRows = new int[rows.size()];
        int groups = aggregate.keys().isEmpty() ? 1 : group(rows, groupOfRow, firstRows);
        Vector[] results = new Vector[layout.size()];
        int next = 0;
        for (Column key : aggregate.keys()) {
            results[next++] = column(rows, key).gather(firstRows, groups, new Scratch());
        }
        for (AggregateCall call : aggregate.calls()) {
            results[next++] = reduce(call, rows, groupOfRow, groups);
        }
        return new Rows(groups, results);
    }

    private int group(Rows rows, int[] groupOfRow, int[] firstRows) {
        Map<Object, Integer> groups = new HashMap<>();
        for (int row = 0; row < rows.size(); row++) {
            Object key = rows.keyOf(row, aggregate.keys(), input.layout);
            Integer known = groups.putIfAbsent(key, groups.size());
            groupOfRow[row] = known == null ? groups.size() - 1 : known;
            if (known == null) {
                firstRows[groupOfRow[row]] = row;
            }
        }
        return groups.size();
    }

    private Vector reduce(AggregateCall call, Rows rows, int[] groupOfRow, int groups) {
        Reducer[] reducers = new Reducer[groups];
        for (int group = 0; group < groups; group++) {
            reducers[group] = call.function().reducer().get();
        }
        @Nullable Object[] arguments = new Object[call.arguments().size()];
        Vector filter = call.filter() == null || rows.size() == 0 ? null : column(rows, call.filter());
        for (int row = 0; row < rows.size(); row++) {
            if (filter != null && (filter.isNull(row) || filter.getLong(row) == 0)) {
                continue;
            }
            for (int i = 0; i < arguments.length; i++) {
                Column argument = call.arguments().get(i);
                arguments[i] = argument.type().valueAt(column(rows, argument), row);
            }
            reducers[groupOfRow[row]].add(context.environment(), arguments);
        }
        VectorBuilder results = VectorBuilder.of(call.output().type().kind(), groups);
        for (Reducer reducer : reducers) {
            call.output().type().append(results, reducer.result());
        }
        return results.view();
    }

    private Vector column(Rows rows, Column column) {
        return rows.column(input.layout.indexOf(column));
    }
}
