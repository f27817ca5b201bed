package io.colonnade.planner.plan;

import io.colonnade.planner.functions.AggregateFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate of a grouping, over columns of the grouping's input.
 *
 * @param filter a boolean column; only rows where it is TRUE count
 */
public record AggregateCall(
        Column output,
        AggregateFunction function,
        List<Column> arguments,
        boolean distinct,
        @Nullable Column filter,
        List<SortKey> order) {

    public AggregateCall withOutput(Column other) {
        return new AggregateCall(other, function, arguments, distinct, filter, order);
    }
}
