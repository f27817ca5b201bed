package io.colonnade.planner.functions;

import io.colonnade.planner.types.SqlType;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An aggregate, resolved for exact argument types. {@code count(*)} has none. */
public record AggregateFunction(
        String name, List<SqlType> parameterTypes, SqlType resultType, Role role, Supplier<Reducer> reducer) {

    /** The aggregates that the optimizer can rewrite and the executor can run on whole vectors. */
    public enum Role {
        COUNT,
        SUM,
        AVERAGE,
        MINIMUM,
        MAXIMUM,
        /** Any other whose result does not depend on the order of its input. */
        UNORDERED,
        /** One whose result does, such as {@code string_agg}. */
        ORDERED
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AggregateFunction that
                && name.equals(that.name)
                && parameterTypes.equals(that.parameterTypes);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
