package io.colonnade.planner.bind.values;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Casts;
import io.colonnade.planner.functions.Coercion;
import io.colonnade.planner.functions.CommonTypes;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.registry.Functions;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.TimeContext;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts values between types, and decides the types of quoted literals, NULLs and parameters. */
public final class Coercions {
    private final Parameters parameters;
    private final TimeContext time;
    /** Outputs of a query whose types are for a set operation or an INSERT to decide, and the values they stand for. */
    private final Map<Column, Expr> openColumns = new HashMap<>();

    public Coercions(Parameters parameters, TimeContext time) {
        this.parameters = parameters;
        this.time = time;
    }

    public static boolean isUnknown(Expr value) {
        return value.type().id() == TypeId.UNKNOWN;
    }

    public static List<SqlType> types(List<? extends Expr> values) {
        List<SqlType> types = new ArrayList<>(values.size());
        for (Expr value : values) {
            types.add(value.type());
        }
        return types;
    }

    /** The type in which the values can flow into one column. */
    public static SqlType common(String construct, List<Expr> values) {
        List<SqlType> known = new ArrayList<>(values.size());
        boolean open = false;
        for (Expr value : values) {
            if (!isUnknown(value)) {
                known.add(value.type());
            } else {
                open |= !Exprs.isNull(value);
            }
        }
        SqlType type = known.isEmpty() ? Types.TEXT : CommonTypes.of(construct, known);
        return open ? type.base() : type;
    }

    public static void requireComparable(SqlType type, String operator) {
        if (!type.isComparable()) {
            throw new SqlError(
                    SqlState.UNDEFINED_FUNCTION, "could not identify an " + operator + " operator for type " + type);
        }
    }

    /** The value, as text if nothing has decided its type. */
    public Expr resolved(Expr value) {
        return isUnknown(value) ? cast(value, Types.TEXT) : value;
    }

    /** For a conversion that resolving a function or common type has already allowed. */
    public Expr cast(Expr value, SqlType type) {
        return cast(value, type, Coercion.ASSIGNMENT);
    }

    public List<Expr> cast(List<Expr> values, List<SqlType> types) {
        List<Expr> converted = new ArrayList<>(values.size());
        for (int i = 0; i < values.size(); i++) {
            converted.add(cast(values.get(i), types.get(i)));
        }
        return converted;
    }

    public List<Expr> castAll(List<Expr> values, SqlType type) {
        return cast(values, Collections.nCopies(values.size(), type));
    }

    public Expr cast(Expr value, SqlType type, Coercion coercion) {
        Expr converted = attempt(value, type, coercion);
        if (converted == null) {
            throw new SqlError(
                    SqlState.CANNOT_COERCE, "cannot cast type " + value.type().base() + " to " + type.base());
        }
        return converted;
    }

    public @Nullable Expr attempt(Expr value, SqlType type, Coercion coercion) {
        if (value.type().equals(type)) {
            return value;
        }
        if (isUnknown(value)) {
            // The fields of an interval type say what a bare number in the text counts.
            SqlType read = type.id() == TypeId.INTERVAL ? type : type.base();
            if (type.id() == TypeId.REGCLASS) {
                // The name is looked up by a cast, since the answer belongs to the catalog of each execution.
                return attempt(requireNonNull(attempt(value, Types.TEXT, coercion)), type, coercion);
            } else if (value instanceof Expr.Parameter open) {
                return attempt(parameters.resolve(open, read), type, coercion);
            } else if (value instanceof Expr.Constant constant) {
                return new Expr.Constant(
                        type,
                        constant.value() instanceof String text
                                ? type.fit(read.parse(text, time), coercion == Coercion.EXPLICIT)
                                : null);
            }
        }
        ScalarFunction cast = Casts.find(value.type(), type, coercion);
        return cast == null ? null : new Expr.Call(cast, List.of(value));
    }

    /** Types a value as the other side of a comparison, or the target of a CAST, would have it. */
    public Expr resolvedLike(Expr value, SqlType other) {
        if (!isUnknown(value)) {
            return value;
        }
        boolean text = other.id() == TypeId.UNKNOWN || other.id() == TypeId.VARCHAR;
        Expr typed = cast(value, text ? Types.TEXT : Exprs.isNull(value) ? other : other.base());
        return typed instanceof Expr.Constant constant && constant.value() instanceof BigDecimal number
                ? new Expr.Constant(Types.ofLiteral(number), number)
                : typed;
    }

    public Expr call(ScalarFunction function, List<Expr> arguments) {
        List<Expr> operands = cast(arguments, function.parameterTypes());
        return new Expr.Call(function, operands);
    }

    public Expr operator(String symbol, Expr left, Expr right) {
        List<Expr> operands = List.of(left, right);
        return call(Functions.operator(symbol, types(operands)), operands);
    }

    public void leaveOpen(Column output, Expr value) {
        openColumns.put(output, value);
    }

    /** A plan's outputs, with the values of those that were left open in their place. */
    public List<Expr> values(Plan plan) {
        List<Expr> values = new ArrayList<>();
        for (Column column : plan.outputs()) {
            values.add(openColumns.getOrDefault(column, column));
        }
        return values;
    }

    public Plan convert(Plan plan, List<SqlType> types) {
        List<Column> inputs = plan.outputs();
        List<Expr> values = cast(values(plan), types);
        List<Column> outputs = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            outputs.add(
                    values.get(i) instanceof Column same
                            ? same
                            : new Column(inputs.get(i).name(), types.get(i)));
        }
        return outputs.equals(inputs) ? plan : new Plan.Project(plan, outputs, values);
    }
}
