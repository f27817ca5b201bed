package io.colonnade.planner.functions;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.functions.Kernel.Body;
import io.colonnade.planner.functions.ScalarFunction.Trait;
import io.colonnade.planner.types.Polymorphic;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One signature of a function, with the means to make it for the types of a call. */
public final class Overload {
    /** Makes the scalar, aggregate or table function for a call. */
    public interface Specializer {
        Object specialize(CallSite call);
    }

    final String name;
    final List<SqlType> parameters;
    SqlType result = Types.VOID;
    Volatility volatility = Volatility.IMMUTABLE;
    boolean strict = true;
    Trait trait = Trait.NONE;
    private int required;
    private boolean variadic;
    private @Nullable Kernel kernel;
    private @Nullable Specializer specializer;

    Overload(String name, List<SqlType> parameters) {
        this.name = name;
        this.parameters = parameters;
        this.required = parameters.size();
    }
    /** The last parameter may repeat. */
    public Overload variadic() {
        variadic = true;
        return this;
    }
    /** The last {@code count} parameters may be left out. */
    public Overload optional(int count) {
        required -= count;
        return this;
    }

    public Overload stable() {
        volatility = Volatility.STABLE;
        return this;
    }

    public Overload unrepeatable() {
        volatility = Volatility.VOLATILE;
        return this;
    }
    /** The body is called with NULLs too. */
    public Overload seesNulls() {
        strict = false;
        return this;
    }

    public Overload infallible() {
        trait = Trait.INFALLIBLE;
        return this;
    }

    public void returns(SqlType type, Body body) {
        runs(type, body);
    }

    public void writes(SqlType type, Kernel.Writing body) {
        runs(type, body);
    }

    public void runs(SqlType type, Kernel body) {
        result = type;
        kernel = body;
    }

    public void specialized(SqlType type, Specializer maker) {
        result = type;
        specializer = maker;
    }

    public Volatility volatility() {
        return volatility;
    }

    public boolean accepts(int count) {
        return count >= required && (variadic || count <= parameters.size());
    }

    public SqlType parameter(int index) {
        return parameters.get(Math.min(index, parameters.size() - 1));
    }

    Object make(CallSite call) {
        return specializer != null ? specializer.specialize(call) : call.runs(requireNonNull(kernel));
    }
    /** The parameters and result, for people to read. */
    public String signature() {
        StringJoiner out = new StringJoiner(
                ", ",
                "(",
                (variadic ? ", ..." : "") + ") → "
                        + (result instanceof Polymorphic ? result.name() : shortName(result)));
        for (int i = 0; i < parameters.size(); i++) {
            out.add(i < required ? shortName(parameters.get(i)) : "[" + shortName(parameters.get(i)) + "]");
        }
        return out.toString();
    }

    private static String shortName(SqlType type) {
        return type.category() == TypeId.Category.DATETIME ? type.catalogName() : type.name();
    }
}
