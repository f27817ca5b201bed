package io.colonnade.planner.execute.spill;

import io.colonnade.planner.execute.aggregate.Grouping;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plans;
import java.util.List;

/**
 * A grouping whose aggregates all take the distinct values of one column, as {@code count(DISTINCT x)} does. Even one
 * group's values may not fit, so it spills as two groupings, of which the first finds the values.
 */
final class SpillingDistinct extends Spilling {
    private final Operator input;
    private final Grouping grouping;

    SpillingDistinct(Operator inMemory, Operator input, Grouping grouping) {
        super(inMemory, input);
        this.input = input;
        this.grouping = grouping;
    }

    static boolean suits(Grouping grouping) {
        for (AggregateCall call : grouping.calls()) {
            if (!call.distinct()
                    || call.filter() != null
                    || !call.order().isEmpty()
                    || call.function().role() == AggregateFunction.Role.ORDERED
                    || call.arguments().size() != 1
                    || call.arguments().get(0)
                            != grouping.calls().get(0).arguments().get(0)) {
                return false;
            }
        }
        return !grouping.calls().isEmpty()
                && !grouping.keys().contains(grouping.calls().get(0).arguments().get(0));
    }

    @Override
    Source spill(SpillFile file, Execution execution, List<KeyFilter> filters) {
        List<Column> value = grouping.calls().get(0).arguments();
        List<Column> keys = Plans.concat(grouping.keys(), value);
        Grouping values =
                new Grouping(keys, Plans.concat(grouping.identifying(), value), List.of(), grouping.expectedGroups());
        List<AggregateCall> calls = grouping.calls().stream()
                .map(call -> new AggregateCall(call.output(), call.function(), value, false, null, List.of()))
                .toList();
        Operator rows = input instanceof VolatileInput kept ? kept.keptRows() : input;
        return SpillingByKey.aggregate(
                        SpillingByKey.aggregate(rows, keys, values, false),
                        outputs(),
                        new Grouping(grouping.keys(), grouping.identifying(), calls, grouping.expectedGroups()),
                        false)
                .open(execution, filters);
    }
}
