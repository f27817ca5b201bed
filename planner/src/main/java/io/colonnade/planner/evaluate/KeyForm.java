package io.colonnade.planner.evaluate;

import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.Volatility;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.vector.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns values of any type into plain ones that order and match alike, so that tables and sorts know no types. */
public final class KeyForm {
    private KeyForm() {}

    /** An expression of a plain type; {@code value} itself if it has one. */
    public static Expr of(Expr value) {
        SqlType type = value.type();
        if (type.isPlain()) {
            return value;
        }
        SqlType keyType = type.keyKind() == Kind.LONG ? Types.BIGINT : Types.BYTEA;
        Kernel kernel = type instanceof FloatType ? new FloatKey() : new AnyKey(type);
        return new Expr.Call(
                new ScalarFunction(
                        "key",
                        List.of(type),
                        keyType,
                        Volatility.IMMUTABLE,
                        true,
                        ScalarFunction.Trait.INFALLIBLE,
                        kernel),
                List.of(value));
    }

    /** As {@link #of(Expr)}, where only equality matters. A numeric then just loses its trailing zeros, and stays a long. */
    public static Expr forEquality(Expr value) {
        SqlType type = value.type();
        if (type.isPlain() || !(type instanceof NumericType)) {
            return of(value);
        }
        Kernel kernel = new Kernel.Widening(new TrimmedLong(), new TrimmedDecimal());
        return new Expr.Call(
                new ScalarFunction(
                        "trimmed",
                        List.of(type),
                        type,
                        Volatility.IMMUTABLE,
                        true,
                        ScalarFunction.Trait.INFALLIBLE,
                        kernel),
                List.of(value));
    }

    /** The physical value that {@link #of(Expr)} gives for a Java value. */
    static @Nullable Object of(SqlType type, @Nullable Object value) {
        return value == null ? null : type.key(type.encode(value));
    }

    private static final class FloatKey implements Kernel.LongUnary {
        private static final long NEGATIVE_ZERO = FloatType.toPhysical(-0.0);

        @Override
        public long apply(long value) {
            return value == NEGATIVE_ZERO ? FloatType.toPhysical(0.0) : value;
        }
    }

    private static final class TrimmedLong implements Kernel.LongUnary {
        @Override
        public long apply(long tagged) {
            return NumericType.trimmed(NumericType.unscaledOf(tagged), NumericType.scaleOf(tagged));
        }
    }

    private static final class TrimmedDecimal implements Kernel.Body {
        @Override
        public Object call(Arguments arguments) {
            return arguments.decimal(0).stripTrailingZeros();
        }
    }

    private record AnyKey(SqlType type) implements Kernel.Body {
        @Override
        public @Nullable Object call(Arguments arguments) {
            return of(type, arguments.nullable(0));
        }
    }
}
