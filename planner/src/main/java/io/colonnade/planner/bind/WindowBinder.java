package io.colonnade.planner.bind;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.values.Coercions;
import io.colonnade.planner.bind.values.Comparisons;
import io.colonnade.planner.bind.values.OnceOnly;
import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.Coercion;
import io.colonnade.planner.functions.registry.Functions;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.WindowCall;
import io.colonnade.planner.plan.WindowCall.Operation;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.Ordering;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.WindowSpec;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Binds calls with an OVER clause. */
final class WindowBinder {
    private final ExpressionBinder expressions;
    private final Coercions coercions;
    private final Level level;

    WindowBinder(ExpressionBinder expressions) {
        this.expressions = expressions;
        this.coercions = expressions.coercions;
        this.level = expressions.scope.level;
    }

    static @Nullable Operation operation(String name) {
        for (Operation operation : Operation.values()) {
            if (operation != Operation.AGGREGATE && operation.name().equalsIgnoreCase(name)) {
                return operation;
            }
        }
        return null;
    }

    Expr bind(Expression.Call call, WindowSpec over) {
        Clause clause = level.clause;
        if (!clause.allowsWindows()) {
            throw new SqlError(SqlState.WINDOWING_ERROR, "window functions are not allowed in " + clause.description);
        }
        int sets = level.sets.size();
        level.clause = Clause.WINDOW;
        WindowUse use = use(call, resolve(over, level.namedWindows));
        level.clause = clause;
        expressions.refuseSetsSince(sets, "window function calls");
        for (WindowUse earlier : level.windows) {
            if (earlier.isSameAs(use)) {
                return earlier.output();
            }
        }
        level.windows.add(use);
        level.afterGrouping.addAll(use.expressionLists());
        return use.output();
    }

    private WindowUse use(Expression.Call call, WindowSpec window) {
        String name = call.name().name();
        Operation operation = operation(name);
        CallBinder calls = new CallBinder(expressions);
        List<Expr> arguments = calls.aggregateArguments(call);
        AggregateFunction aggregate = null;
        SqlType type;
        if (call.distinct() || !call.order().isEmpty() || (operation != null && call.filter() != null)) {
            String clause = call.distinct() ? "DISTINCT" : call.order().isEmpty() ? "FILTER" : "ORDER BY";
            throw SqlError.unsupported(clause + " in a call of the window function " + name);
        } else if (operation != null) {
            arguments = arguments(operation, arguments);
            type = resultType(operation, arguments);
        } else if (Functions.isAggregate(name)) {
            operation = Operation.AGGREGATE;
            aggregate = Functions.aggregate(name, Coercions.types(arguments));
            arguments = calls.converted(arguments, aggregate);
            type = aggregate.resultType();
        } else {
            Functions.scalar(name, Coercions.types(arguments));
            String message = "OVER specified, but " + name + " is not a window function nor an aggregate function";
            throw new SqlError(SqlState.WRONG_OBJECT_TYPE, message);
        }
        List<Expr> filter = new ArrayList<>();
        if (call.filter() != null) {
            filter.add(expressions.condition(call.filter(), "FILTER"));
        }
        List<Expr> partition = new ArrayList<>();
        for (Expression key : window.partition()) {
            for (Expr field : new PredicateBinder(expressions).fields(key)) {
                Coercions.requireComparable(field.type(), "equality");
                partition.add(coercions.resolved(field));
            }
        }
        Level.Order order = calls.order(window.order());
        List<Expr> offsets = new ArrayList<>();
        WindowCall.Frame frame =
                window.frame() == null ? WindowCall.Frame.DEFAULT : frame(window.frame(), order, offsets);
        return new WindowUse(
                new Column(name, type), operation, aggregate, arguments, filter, partition, order, frame, offsets);
    }

    private List<Expr> arguments(Operation operation, List<Expr> written) {
        int count = written.size();
        int counter = switch (operation) {
            case NTILE -> 0;
            case LAG, LEAD, NTH_VALUE -> 1;
            default -> -1;
        };
        boolean fits = switch (operation) {
            case NTILE, FIRST_VALUE, LAST_VALUE -> count == 1;
            case NTH_VALUE -> count == 2;
            case LAG, LEAD -> count >= 1 && count <= 3;
            default -> count == 0;
        };
        List<Expr> arguments = new ArrayList<>(written);
        if (fits && counter >= 0 && counter < count) {
            Expr integer = coercions.attempt(written.get(counter), Types.INTEGER, Coercion.IMPLICIT);
            fits = integer != null;
            arguments.set(counter, integer == null ? written.get(counter) : integer);
        }
        if (!fits) {
            StringJoiner signature = new StringJoiner(", ", operation.name().toLowerCase(Locale.ROOT) + "(", ")");
            written.forEach(argument -> signature.add(argument.type().base().name()));
            throw new SqlError(SqlState.UNDEFINED_FUNCTION, "function " + signature + " does not exist");
        }
        if (count == 3) {
            SqlType type = Coercions.common("LAG/LEAD", List.of(written.get(0), written.get(2)));
            arguments.set(0, coercions.cast(written.get(0), type));
            arguments.set(2, coercions.cast(written.get(2), type));
        } else if (count > 0) {
            arguments.set(0, coercions.resolved(arguments.get(0)));
        }
        return arguments;
    }

    private static SqlType resultType(Operation operation, List<Expr> arguments) {
        return switch (operation) {
            case ROW_NUMBER, RANK, DENSE_RANK -> Types.BIGINT;
            case PERCENT_RANK, CUME_DIST -> Types.DOUBLE;
            default -> arguments.get(0).type();
        };
    }

    /** Fills in what a window takes from the one that it names. */
    private static WindowSpec resolve(WindowSpec window, List<Query.NamedWindow> named) {
        Name name = window.base();
        if (name == null) {
            return window;
        }
        for (int i = 0; i < named.size(); i++) {
            if (named.get(i).name().text().equals(name.text())) {
                WindowSpec base = resolve(named.get(i).spec(), named.subList(0, i));
                return window.bare() ? base : extend(base, window, name);
            }
        }
        throw new SqlError(SqlState.UNDEFINED_OBJECT, "window \"" + name + "\" does not exist").at(name.token());
    }

    private static WindowSpec extend(WindowSpec base, WindowSpec window, Name name) {
        boolean reordered = !window.order().isEmpty() && !base.order().isEmpty();
        if (!window.partition().isEmpty() || reordered || base.frame() != null) {
            String clause = base.frame() != null ? "frame" : reordered ? "ORDER BY" : "PARTITION BY";
            throw new SqlError(
                            SqlState.WINDOWING_ERROR,
                            "cannot override " + clause + " clause of window \"" + name + "\"")
                    .at(name.token());
        }
        List<Ordering> order = window.order().isEmpty() ? base.order() : window.order();
        return new WindowSpec(null, false, base.partition(), order, window.frame(), window.token());
    }

    private WindowCall.Frame frame(WindowSpec.Frame frame, Level.Order order, List<Expr> offsets) {
        if (frame.unit() == WindowSpec.Unit.GROUPS && order.keys().isEmpty()) {
            throw new SqlError(SqlState.WINDOWING_ERROR, "GROUPS mode requires an ORDER BY clause");
        }
        for (WindowSpec.Bound bound : List.of(frame.start(), frame.end())) {
            Expression offset = bound.offset();
            if (offset != null) {
                int references = level.references;
                offsets.add(
                        frame.unit() == WindowSpec.Unit.RANGE
                                ? edge(expressions.bind(offset), bound.edge() == WindowSpec.Edge.PRECEDING, order)
                                : expressions.as(
                                        offset, Types.BIGINT, frame.unit().name()));
                if (level.references != references) {
                    String message = "argument of " + frame.unit() + " must not contain variables";
                    throw new SqlError(SqlState.INVALID_COLUMN_REFERENCE, message).at(offset.token());
                }
            }
        }
        if (frame.unit() == WindowSpec.Unit.RANGE && !offsets.isEmpty()) {
            List<Expr> aligned = new Comparisons(coercions)
                    .aligned(Plans.concat(List.of(widened(order.keys().get(0))), offsets));
            order.keys().set(0, aligned.remove(0));
            offsets.clear();
            offsets.addAll(aligned);
        }
        return new WindowCall.Frame(
                frame.unit(),
                new WindowCall.Bound(frame.start().edge(), null),
                new WindowCall.Bound(frame.end().edge(), null),
                frame.exclusion());
    }

    /** The sort key that the edge of a row's RANGE frame has. */
    private Expr edge(Expr offset, boolean preceding, Level.Order order) {
        if (order.keys().size() != 1) {
            String message = "RANGE with offset PRECEDING/FOLLOWING requires exactly one ORDER BY column";
            throw new SqlError(SqlState.WINDOWING_ERROR, message);
        }
        Expr key = order.keys().get(0);
        TypeId id = key.type().id();
        boolean temporal = id.category() == TypeId.Category.DATETIME || id == TypeId.INTERVAL;
        SqlType wanted =
                temporal ? Types.INTERVAL : id.isInteger() ? Types.BIGINT : id.isFloat() ? Types.DOUBLE : Types.NUMERIC;
        Expr distance = temporal || id.isNumber() ? coercions.attempt(offset, wanted, Coercion.IMPLICIT) : null;
        if (distance == null || Exprs.hasSubquery(key) || Exprs.isVolatile(key)) {
            throw SqlError.unsupported("RANGE with offset PRECEDING/FOLLOWING for column type "
                    + key.type().base() + " and offset type " + offset.type().base());
        }
        boolean subtracts = preceding != order.written().get(0).descending();
        return coercions.operator(subtracts ? "-" : "+", widened(key), OnceOnly.frameOffset(distance));
    }

    /** A type in which adding the offset neither overflows nor wraps around midnight. */
    private Expr widened(Expr key) {
        TypeId id = key.type().id();
        return id.isInteger()
                ? coercions.cast(key, Types.fixedNumeric(0))
                : id == TypeId.TIME ? coercions.cast(key, Types.INTERVAL) : key;
    }
}
