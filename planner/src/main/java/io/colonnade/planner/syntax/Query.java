package io.colonnade.planner.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A complete query: a body, with what names, orders, limits and locks its rows. */
public record Query(@Nullable WithClause with, QueryBody body, List<Ordering> order, Tail tail)
        implements Command, QueryBody {

    public static Query of(QueryBody body) {
        return new Query(null, body, List.of(), Tail.NONE);
    }

    /** Whether the body is all there is. */
    public boolean isBare() {
        return with == null
                && order.isEmpty()
                && tail.offset() == null
                && tail.limit() == null
                && tail.locks().isEmpty();
    }

    /** What follows ORDER BY. */
    public record Tail(
            @Nullable Expression offset, @Nullable Expression limit, boolean withTies, List<Locking> locks) {
        public static final Tail NONE = new Tail(null, null, false, List.of());
    }

    /**
     * One SELECT.
     *
     * @param distinctOn empty for a plain DISTINCT
     */
    public record Select(
            boolean distinct,
            List<Expression> distinctOn,
            List<SelectItem> items,
            List<FromItem> from,
            @Nullable Expression where,
            List<Expression> groupBy,
            boolean distinctGroupingSets,
            @Nullable Expression having,
            List<NamedWindow> windows,
            int token)
            implements QueryBody {}

    public record NamedWindow(Name name, WindowSpec spec) {}

    public record Values(List<List<Expression>> rows, int token) implements QueryBody {}

    public record SetOperation(SetOperator operator, boolean all, QueryBody left, QueryBody right)
            implements QueryBody {}

    public enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }
}
