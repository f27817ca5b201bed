package io.colonnade.planner.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What follows OVER, or a member of a WINDOW clause.
 *
 * @param base the named window that this one extends or, if {@code bare}, simply is
 */
public record WindowSpec(
        @Nullable Name base,
        boolean bare,
        List<Expression> partition,
        List<Ordering> order,
        @Nullable Frame frame,
        int token) {

    public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {}

    public record Bound(Edge edge, @Nullable Expression offset) {}

    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    public enum Edge {
        UNBOUNDED_PRECEDING,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING,
        UNBOUNDED_FOLLOWING
    }

    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }
}
