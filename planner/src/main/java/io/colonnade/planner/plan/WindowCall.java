package io.colonnade.planner.plan;

import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.syntax.WindowSpec.Edge;
import io.colonnade.planner.syntax.WindowSpec.Exclusion;
import io.colonnade.planner.syntax.WindowSpec.Unit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One function over a window, on columns of the window's input.
 *
 * @param aggregate present when {@code function} is {@link Operation#AGGREGATE}
 */
public record WindowCall(
        Column output,
        Operation function,
        @Nullable AggregateFunction aggregate,
        List<Column> arguments,
        @Nullable Column filter,
        Frame frame) {

    public enum Operation {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST,
        NTILE,
        LAG,
        LEAD,
        FIRST_VALUE,
        LAST_VALUE,
        NTH_VALUE,
        AGGREGATE
    }

    public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {
        public static final Frame DEFAULT = new Frame(
                Unit.RANGE,
                new Bound(Edge.UNBOUNDED_PRECEDING, null),
                new Bound(Edge.CURRENT_ROW, null),
                Exclusion.NO_OTHERS);

        /** Whether it is every row's whole partition, in a window with or without ORDER BY. */
        public boolean isWholePartition(boolean ordered) {
            return start.edge == Edge.UNBOUNDED_PRECEDING
                    && exclusion == Exclusion.NO_OTHERS
                    && (end.edge == Edge.UNBOUNDED_FOLLOWING
                            || (!ordered && unit != Unit.ROWS && end.edge == Edge.CURRENT_ROW));
        }
    }

    /**
     * @param offset for PRECEDING and FOLLOWING: under ROWS and GROUPS a bigint distance; under RANGE the sort key of
     *     the frame's edge for this row, already added or subtracted and in the sort key's representation
     */
    public record Bound(Edge edge, @Nullable Column offset) {}
}
