package io.colonnade.planner.execute.aggregate;

import io.colonnade.planner.execute.flow.Concatenation;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.ExprText;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Groups its input and computes aggregates. */
public final class AggregateOperator extends Operator {
    private final Grouping grouping;
    private @Nullable String tableChosen;

    public AggregateOperator(Operator input, List<Column> outputs, Grouping grouping) {
        super(outputs, input);
        this.grouping = grouping;
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        Operator input = inputs().get(0);
        Source source = input.open(execution, KeyFilter.on(grouping.keys(), filters));
        boolean mergeable = true;

        for (AggregateCall call : grouping.calls()) {
            mergeable &= Aggregator.isMergeable(call);
        }
        boolean isLarge =
                filters.isEmpty() && !grouping.canStopEarly() && Partitioner.mayPay(grouping.expectedGroups());
        ClusteredGroups clustered =
                isLarge && mergeable ? ClusteredGroups.of(grouping, source, execution.threads()) : null;
        if (clustered != null) {
            tableChosen = "one for each of " + clustered.tableCount() + " segments";
            return clustered.run(input.outputs(), execution);
        }
        int laneCount = mergeable ? execution.lanesFor(source) : 1;
        List<Groups> lanes = new ArrayList<>();
        for (int lane = 0; lane < laneCount; lane++) {
            lanes.add(new Groups(
                    grouping, input.outputs(), filters.isEmpty() ? grouping.expectedGroups() : 0, execution));
        }
        // The order of the groups depends on which thread read what.
        boolean repeatable =
                execution.needsRepeatableOrder() && !grouping.keys().isEmpty();
        if (grouping.canStopEarly()) {
            // The first lane's groups come first, so stopping gives the start of what reading on would.
            lanes.get(0).stopAt(grouping.groupsNeeded());
        }
        if (isLarge) {
            PartitionedGroups partitioned = new PartitionedGroups(grouping, input.outputs(), execution);
            execution.drain(source, lanes.stream().map(partitioned::lane).toList(), repeatable);
            List<Source> partitions = partitioned.finish();
            if (!partitions.isEmpty()) {
                tableChosen = "one for each of " + partitions.size() + " partitions";
                return new Concatenation(partitions, false);
            }
        } else {
            execution.drain(source, lanes, repeatable);
        }
        tableChosen = lanes.get(0).describeTable();
        return Groups.combine(lanes, execution);
    }

    @Override
    public String describe() {
        StringJoiner calls = new StringJoiner(", ", " ", "").setEmptyValue("");
        for (AggregateCall call : grouping.calls()) {
            calls.add(call.function().name() + "(" + (call.distinct() ? "DISTINCT " : "")
                    + ExprText.join(call.arguments(), ", ") + ")");
        }
        return grouping.keys().isEmpty()
                ? "Aggregate" + calls
                : "Aggregate" + calls + " by " + ExprText.join(grouping.identifying(), ", ")
                        + (tableChosen == null ? "" : " [table: " + tableChosen + "]");
    }
}
