package io.colonnade.planner.functions;

import io.colonnade.planner.functions.Kernel.Body;
import io.colonnade.planner.functions.ScalarFunction.Trait;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.util.List;
import java.util.function.Supplier;

/** A call whose overload has been chosen. A specializer may narrow its types before it makes the function. */
public final class CallSite {
    private final Overload overload;
    private final List<SqlType> given;

    private final SqlType[] parameters;
    private SqlType result;
    private Trait trait;

    CallSite(Overload overload, List<SqlType> given, SqlType[] parameters, SqlType result) {
        this.overload = overload;
        this.given = given;

        this.parameters = parameters;
        this.result = result;
        this.trait = overload.trait;
    }

    public int count() {
        return parameters.length;
    }
    /** The type of an argument as written. */
    public SqlType given(int index) {
        return given.get(index);
    }
    /** The type that an argument will be cast to. */
    public SqlType type(int index) {
        return parameters[index];
    }

    public SqlType result() {
        return result;
    }

    /** The cheapest numeric type that holds an argument. */
    public NumericType numeric(int index) {
        return (NumericType) Casts.narrowest(given(index), Types.NUMERIC);
    }

    public CallSite taking(int index, SqlType type) {
        parameters[index] = type;
        return this;
    }

    public CallSite giving(SqlType type) {
        result = type;
        return this;
    }

    public CallSite with(Trait known) {
        trait = known;
        return this;
    }

    public ScalarFunction does(Body body) {
        return runs(body);
    }

    public ScalarFunction writes(Kernel.Writing body) {
        return runs(body);
    }

    public ScalarFunction runs(Kernel kernel) {
        return new ScalarFunction(
                overload.name, List.of(parameters), result, overload.volatility, overload.strict, trait, kernel);
    }

    public AggregateFunction reduces(AggregateFunction.Role role, Supplier<Reducer> reducer) {
        return new AggregateFunction(overload.name, List.of(parameters), result, role, reducer);
    }
    /** A table function of one column, which is named after it. */
    public TableFunction generates(TableFunction.Generator generator) {
        return generates(List.of(overload.name), List.of(result), generator);
    }

    public TableFunction generates(List<String> names, List<SqlType> types, TableFunction.Generator generator) {
        return new TableFunction(overload.name, List.of(parameters), names, types, generator);
    }
}
