package io.colonnade.planner.functions;

import io.colonnade.planner.types.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function, operator or cast, resolved for exact argument types.
 *
 * @param strict whether any NULL argument makes the result NULL without a call
 */
public record ScalarFunction(
        String name,
        List<SqlType> parameterTypes,
        SqlType resultType,
        Volatility volatility,
        boolean strict,
        Trait trait,
        Kernel kernel) {

    /** What the engine may assume about the function's effect on physical values. */
    public enum Trait {
        NONE,
        /** Returns its argument's physical value unchanged and never fails: integer to bigint, varchar to text. */
        RELABEL,
        /** One long in, one long out, never smaller for a greater argument; the argument's type is plain. */
        INCREASING,
        /** The exact sum of two longs, whenever that lies within the result type's bounds. */
        ADD,
        /** Likewise their difference. */
        SUBTRACT,
        /** Likewise their product. */
        MULTIPLY,
        /** Never raises an error, so it may run on rows that another condition would have dropped. */
        INFALLIBLE,
        /** Becomes {@link #INFALLIBLE} if its {@link Kernel.Preparing} accepts the call's constants. */
        INFALLIBLE_ONCE_PREPARED
    }

    public ScalarFunction with(Trait known) {
        return new ScalarFunction(name, parameterTypes, resultType, volatility, strict, known, kernel);
    }

    /** Two resolutions of one signature are the same function, although their kernels are different objects. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ScalarFunction that
                && name.equals(that.name)
                && parameterTypes.equals(that.parameterTypes)
                && resultType.equals(that.resultType);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
