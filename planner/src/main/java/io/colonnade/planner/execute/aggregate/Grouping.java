package io.colonnade.planner.execute.aggregate;

import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import java.util.List;

/**
 * What to aggregate.
 *
 * @param identifying the keys that tell groups apart; the other keys follow from them
 * @param expectedGroups an estimate, which only sizes tables
 * @param groupsNeeded how many groups the consumer takes at most, in the order that they come
 */
public record Grouping(
        List<Column> keys,
        List<Column> identifying,
        List<AggregateCall> calls,
        long expectedGroups,
        long groupsNeeded) {
    public Grouping(List<Column> keys, List<Column> identifying, List<AggregateCall> calls, long expectedGroups) {
        this(keys, identifying, calls, expectedGroups, Long.MAX_VALUE);
    }

    /** Whether the rest of the input can be left unread once enough groups have been found. */
    boolean canStopEarly() {
        return calls.isEmpty() && groupsNeeded < Long.MAX_VALUE;
    }
    /** Whether a key's value is kept from the group's first row, because the key table does not hold it as it is. */
    boolean isCarried(Column key) {
        return !key.type().isPlain() || !identifying.contains(key);
    }
}
