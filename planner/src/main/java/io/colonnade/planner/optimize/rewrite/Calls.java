package io.colonnade.planner.optimize.rewrite;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.Casts;
import io.colonnade.planner.functions.Coercion;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.registry.Functions;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls that rules write, with the casts that the binder would add. */
public final class Calls {
    private Calls() {}

    public static Expr operator(String symbol, Expr left, Expr right) {
        ScalarFunction function = Functions.operator(symbol, List.of(left.type(), right.type()));
        return new Expr.Call(
                function,
                List.of(
                        cast(left, function.parameterTypes().get(0)),
                        cast(right, function.parameterTypes().get(1))));
    }

    public static Expr cast(Expr value, SqlType type) {
        return value.type().equals(type)
                ? value
                : new Expr.Call(requireNonNull(Casts.find(value.type(), type, Coercion.EXPLICIT)), List.of(value));
    }

    public static AggregateCall aggregate(
            String name, List<Column> arguments, boolean distinct, @Nullable Column filter) {
        List<SqlType> types = new ArrayList<>();
        for (Column argument : arguments) {
            types.add(argument.type());
        }
        AggregateFunction function = Functions.aggregate(name, types);
        return new AggregateCall(
                new Column(name, function.resultType()), function, arguments, distinct, filter, List.of());
    }
}
