package io.colonnade.planner.execute.spill;

import io.colonnade.planner.execute.aggregate.AggregateOperator;
import io.colonnade.planner.execute.aggregate.Grouping;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.execute.keys.KeyReader;
import io.colonnade.planner.execute.window.WindowOperator;
import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plan;
import java.util.ArrayList;
import java.util.List;

/** An operator whose work falls apart by key, as a grouping's and a window's does. The rows of one key must fit. */
public abstract class SpillingByKey extends Spilling {
    private final Operator input;
    private final List<Column> keys;
    private final boolean needsOrder;

    private SpillingByKey(Operator inMemory, Operator input, List<Column> keys, boolean needsOrder) {
        super(inMemory, input);
        this.input = input;
        this.keys = keys;
        this.needsOrder = needsOrder;
    }

    /** The operator in memory, for one part. */
    abstract Operator on(SpilledRows part);

    /** As {@link AggregateOperator}. */
    public static Operator aggregate(Operator given, List<Column> outputs, Grouping grouping, boolean isVolatile) {
        if (grouping.keys().isEmpty() && !SpillingDistinct.suits(grouping)) {
            return new AggregateOperator(given, outputs, grouping);
        }
        Operator input = isVolatile ? VolatileInput.kept(given) : given;
        Operator inMemory = new AggregateOperator(input, outputs, grouping);
        if (SpillingDistinct.suits(grouping)) {
            return new SpillingDistinct(inMemory, input, grouping);
        }
        boolean needsOrder = false;
        for (AggregateCall call : grouping.calls()) {
            needsOrder |= call.function().role() == AggregateFunction.Role.ORDERED;
        }
        return new SpillingByKey(inMemory, input, grouping.identifying(), needsOrder) {
            @Override
            Operator on(SpilledRows part) {
                long groups = Math.min(part.rowCount, grouping.expectedGroups() / HashSplit.PARTS);
                return new AggregateOperator(
                        part, outputs, new Grouping(grouping.keys(), grouping.identifying(), grouping.calls(), groups));
            }
        };
    }

    /** As {@link WindowOperator}. */
    public static Operator window(Operator given, Plan.Window plan, boolean isVolatile) {
        if (plan.partition().isEmpty()) {
            return WindowOperator.of(given, plan);
        }
        Operator input = isVolatile ? VolatileInput.kept(given) : given;
        return new SpillingByKey(WindowOperator.of(input, plan), input, plan.partition(), true) {
            @Override
            Operator on(SpilledRows part) {
                return WindowOperator.of(part, plan);
            }
        };
    }

    @Override
    final Source spill(SpillFile file, Execution execution, List<KeyFilter> filters) {
        return inParts(input, KeyFilter.on(keys, filters), 0, file, execution);
    }

    private Source inParts(Operator rows, List<KeyFilter> filters, int round, SpillFile file, Execution execution) {
        List<SpilledRows> split = new HashSplit(KeyReader.plain(keys), keys.size(), round)
                .split(rows, filters, needsOrder, file, execution);
        split.removeIf(part -> part.rowCount == 0);
        boolean divisible = (round == 0 || split.size() > 1) && round + 1 < HashSplit.MOST_ROUNDS;
        List<Parts.Part> parts = new ArrayList<>();
        for (SpilledRows part : split) {
            parts.add(new Parts.Part(part.workingBytes(), own -> {
                if (!divisible) {
                    return on(part).open(own, List.of());
                }
                boolean forced = own.context().forcesSpilling() && part.workingBytes() > file.allowance();
                Source source = forced ? null : attempt(on(part), own, List.of(), List.of());
                return source != null ? source : inParts(part, List.of(), round + 1, file, own);
            }));
        }
        return new Parts(parts, outputs().size(), file, execution);
    }
}
