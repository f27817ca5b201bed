package io.colonnade.planner.bind;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.values.Coercions;
import io.colonnade.planner.bind.values.Comparisons;
import io.colonnade.planner.bind.values.NamedArguments;
import io.colonnade.planner.bind.values.Numbers;
import io.colonnade.planner.bind.values.OnceOnly;
import io.colonnade.planner.bind.values.Overlaps;
import io.colonnade.planner.bind.values.SequenceCalls;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.Casts;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.TableFunction;
import io.colonnade.planner.functions.number.Rounding;
import io.colonnade.planner.functions.registry.Functions;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Ordering;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.describe.Quoting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** Binds calls of scalar, aggregate and set-returning functions. */
final class CallBinder {
    private final ExpressionBinder expressions;
    private final Coercions coercions;
    private final Level level;

    CallBinder(ExpressionBinder expressions) {
        this.expressions = expressions;
        this.coercions = expressions.coercions;
        this.level = expressions.scope.level;
    }

    Expr bind(Expression.Call call) {
        String name = name(call, expressions.binder);
        if (call.over() != null) {
            return new WindowBinder(expressions).bind(call, call.over());
        } else if (WindowBinder.operation(name) != null) {
            if (call.withinGroup()) {
                throw SqlError.unsupported("the hypothetical-set aggregate " + name);
            }
            throw new SqlError(SqlState.WRONG_OBJECT_TYPE, "window function " + name + " requires an OVER clause");
        } else if (Functions.isAggregate(name)) {
            return aggregate(call);
        }
        Expr value = name.equals("grouping") ? grouping(call) : Functions.isTable(name) ? set(call) : scalar(call);
        if (call.distinct() || call.filter() != null || !call.order().isEmpty()) {
            String clause = call.distinct() ? "DISTINCT" : call.filter() != null ? "FILTER" : "ORDER BY";
            throw new SqlError(
                    SqlState.WRONG_OBJECT_TYPE, clause + " specified, but " + name + " is not an aggregate function");
        }
        return value;
    }

    /** Every function is built in, and an extension's functions are found in any schema that exists. */
    static String name(Expression.Call call, Binder binder) {
        String schema = call.name().schema();
        if (schema != null && !schema.equals(Catalog.SYSTEM) && !binder.namespace.hasSchema(schema)) {
            throw new SqlError(SqlState.INVALID_SCHEMA_NAME, "schema \"" + schema + "\" does not exist");
        }
        return call.name().name();
    }

    private Expr scalar(Expression.Call call) {
        String name = call.name().name();
        List<Expression> written = NamedArguments.inOrder(call);
        if (name.equals("current_time")) {
            throw SqlError.unsupported("current_time, a time with time zone,").withHint("Use localtime or now().");
        } else if (written.size() == 1 && written.get(0) instanceof Expression.Literal digits && isClock(name)) {
            Expr now = coercions.call(Functions.scalar(name, List.of()), List.of());
            if (!(Numbers.constant(digits, expressions.binder.literals).value() instanceof Long precision)) {
                throw new SqlError(SqlState.SYNTAX_ERROR, "the precision of " + name + " must be an integer");
            }
            return coercions.cast(
                    now, requireNonNull(Types.named(now.type().catalogName(), List.of(precision.intValue()))));
        } else if (name.equals("extract") && written.size() == 2) {
            Expr source = expressions.bind(written.get(1));
            return coercions.call(Functions.extract(text(written.get(0)), source.type()), List.of(source));
        } else if (written.size() == 1 && isTypeName(name)) {
            return expressions.cast(written.get(0), requireNonNull(Types.named(name, List.of())));
        }
        int sets = level.sets.size();
        List<Expr> arguments = expressions.bind(withSequenceResolved(name, written));
        if (name.equals("coalesce") && !arguments.isEmpty()) {
            expressions.refuseSetsSince(sets, "COALESCE");
            SqlType type = Coercions.common("COALESCE", arguments);
            return new Expr.Coalesce(type, coercions.castAll(arguments, type));
        } else if (name.equals("nullif") && arguments.size() == 2) {
            return nullIf(arguments.get(0), arguments.get(1));
        } else if (name.equals("overlaps") && arguments.size() == 4) {
            return Overlaps.bind(arguments, coercions);
        } else if (name.equals("coalesce") || name.equals("nullif")) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "wrong number of arguments for " + name);
        }
        ScalarFunction function = Functions.scalar(name, Coercions.types(arguments));
        if (arguments.size() == 2
                && arguments.get(1) instanceof Expr.Constant second
                && second.value() instanceof Long digits) {
            function = Rounding.withDigits(function, digits);
        }
        return coercions.call(function, arguments);
    }

    /** A view or default means the sequence that it named when it was written, whatever that is called now. */
    private List<Expression> withSequenceResolved(String function, List<Expression> written) {
        Binder binder = expressions.binder;
        QualifiedName name =
                binder.namespace.isDefinition() ? SequenceCalls.named(function, written, binder.literals) : null;
        if (name == null) {
            return written;
        }
        SequenceDefinition sequence = binder.namespace.sequence(name);
        List<Expression> resolved = new ArrayList<>(written);
        resolved.set(
                0,
                new Expression.Text(
                        Quoting.identifier(sequence.schema()) + "." + Quoting.identifier(sequence.name()),
                        written.get(0).token()));
        return resolved;
    }

    private static boolean isTypeName(String name) {
        return switch (name) {
            case "date",
                    "text",
                    "bool",
                    "int2",
                    "int4",
                    "int8",
                    "float4",
                    "float8",
                    "numeric",
                    "timestamp",
                    "timestamptz",
                    "uuid" -> true;
            default -> false;
        };
    }

    private static boolean isClock(String name) {
        return name.equals("current_timestamp") || name.equals("localtimestamp") || name.equals("localtime");
    }

    private String text(Expression field) {
        if (field instanceof Expression.Literal literal) {
            return expressions.binder.literals.text(literal.slot()).toLowerCase(Locale.ROOT);
        }
        return ((Expression.Text) field).value();
    }

    /** The result has the type that the first operand takes in PostgreSQL's equality operator. */
    private Expr nullIf(Expr first, Expr second) {
        Expr value = coercions.resolvedLike(first, second.type());
        Expr other = coercions.resolvedLike(second, value.type());
        TypeId id = value.type().id();
        SqlType compared = Comparisons.type(Comparison.EQUAL, value.type(), other.type());
        if (id.isExact() && other.type().id().isFloat()) {
            value = coercions.cast(value, Types.DOUBLE);
        } else if (id.isInteger() && other.type().id() == TypeId.NUMERIC) {
            value = coercions.cast(value, Casts.narrowest(value.type(), Types.NUMERIC));
        } else if ((id == TypeId.VARCHAR || id == TypeId.CHAR) && compared.id() != TypeId.CHAR) {
            value = coercions.cast(value, Types.TEXT);
        } else if (id == TypeId.VARCHAR) {
            value = coercions.cast(value, other.type().base());
        }
        if (Exprs.hasSubquery(value) || Exprs.isVolatile(value)) {
            // The base type keeps a numeric's scale and a char's padding.
            Expr result = OnceOnly.nullIf(coercions.castAll(List.of(value, other), compared.base()));
            return coercions.cast(result, value.type());
        }
        OnceOnly.requireRepeatable(value);
        Expr equal = new Comparisons(coercions).compare(Comparison.EQUAL, value, other);
        return new Expr.Case(value.type(), List.of(equal, new Expr.Constant(value.type(), null), value));
    }

    private Expr set(Expression.Call call) {
        if (!level.clause.allowsWindows() && level.clause != Clause.GROUP_BY) {
            throw new SqlError(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "set-returning functions are not allowed in " + level.clause.description);
        }
        List<Expr> arguments = expressions.bind(call.arguments());
        TableFunction function = Functions.table(call.name().name(), Coercions.types(arguments));
        if (function.columnTypes().size() != 1) {
            throw SqlError.unsupported(function.name() + " outside FROM");
        }
        arguments = coercions.cast(arguments, function.parameterTypes());
        for (Level.SetUse use : level.sets) {
            if (level.clause != Clause.SELECT
                    && use.function().name().equals(function.name())
                    && use.arguments().equals(arguments)) {
                return use.output();
            }
        }
        Column output = new Column(function.name(), function.columnTypes().get(0));
        level.sets.add(new Level.SetUse(output, function, arguments));
        return output;
    }

    private Expr grouping(Expression.Call call) {
        int[] before = referenceCounts();
        List<Expr> keys = expressions.bind(call.arguments());
        Level owner = owner(before, "grouping operations");
        if (keys.isEmpty() || keys.size() >= Integer.SIZE) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "GROUPING must have from 1 to 31 arguments");
        }
        for (Level.GroupingUse use : owner.groupings) {
            if (use.keys().equals(keys)) {
                return use.output();
            }
        }
        Column output = new Column("grouping", Types.INTEGER);
        owner.groupings.add(new Level.GroupingUse(output, keys, call.token()));
        return output;
    }

    private Expr aggregate(Expression.Call call) {
        String name = call.name().name();
        if (call.withinGroup() != Functions.isOrderedSet(name)) {
            throw new SqlError(
                    SqlState.WRONG_OBJECT_TYPE,
                    call.withinGroup()
                            ? name + " is not an ordered-set aggregate, so it cannot have WITHIN GROUP"
                            : "WITHIN GROUP is required for ordered-set aggregate " + name);
        }
        int[] before = referenceCounts();
        int sets = level.sets.size();
        List<Expr> arguments = aggregateArguments(call);
        Level.Order order = order(call.order());
        Expr filter = call.filter() == null ? null : expressions.condition(call.filter(), "FILTER");
        expressions.refuseSetsSince(sets, "aggregate function calls");
        Level owner = owner(before, "aggregate functions");
        refuseNesting(
                owner,
                Plans.concat(Plans.concat(arguments, order.keys()), filter == null ? List.of() : List.of(filter)));
        if (call.distinct() && !arguments.containsAll(order.keys())) {
            String message = "in an aggregate with DISTINCT, ORDER BY expressions must appear in argument list";
            throw new SqlError(SqlState.INVALID_COLUMN_REFERENCE, message);
        }
        if (call.withinGroup()) {
            // The direct arguments are the same for a whole group, so grouping checks them like the select list.
            owner.afterGrouping.add(new ArrayList<>(arguments));
            arguments = Plans.concat(arguments, order.keys());
        }
        AggregateFunction function = Functions.aggregate(name, Coercions.types(arguments));
        arguments = converted(arguments, function);
        for (int i = 0; call.distinct() && i < arguments.size(); i++) {
            Coercions.requireComparable(arguments.get(i).type(), "equality");
        }
        return register(
                owner,
                new Level.AggregateUse(
                        new Column(name, function.resultType()), function, arguments, call.distinct(), filter, order));
    }

    List<Expr> converted(List<Expr> arguments, AggregateFunction function) {
        List<Expr> converted = coercions.cast(arguments, function.parameterTypes());
        for (int i = 0; i < converted.size(); i++) {
            converted.set(i, coercions.resolved(converted.get(i)));
        }
        return converted;
    }

    List<Expr> aggregateArguments(Expression.Call call) {
        List<Expression> written = call.arguments();
        if (call.name().name().equals("count") && written.isEmpty()) {
            throw new SqlError(
                    SqlState.WRONG_OBJECT_TYPE, "count(*) must be used to call a parameterless aggregate function");
        }
        boolean star = written.size() == 1
                && written.get(0) instanceof Expression.Star all
                && all.qualifier().isEmpty();
        return star && !call.distinct() ? List.of() : expressions.bind(written);
    }

    Level.Order order(List<Ordering> written) {
        List<Expr> keys = new ArrayList<>();
        for (Ordering ordering : written) {
            Expr key = expressions.resolved(ordering.key());
            Coercions.requireComparable(key.type(), "ordering");
            keys.add(key);
        }
        return new Level.Order(keys, written);
    }

    private static Column register(Level owner, Level.AggregateUse use) {
        for (Level.AggregateUse earlier : owner.aggregates) {
            if (earlier.function().equals(use.function())
                    && earlier.distinct() == use.distinct()
                    && earlier.arguments().equals(use.arguments())
                    && Objects.equals(earlier.filter(), use.filter())
                    && earlier.order().isSameAs(use.order())) {
                return earlier.output();
            }
        }
        owner.aggregates.add(use);
        return use.output();
    }

    private void refuseNesting(Level owner, List<Expr> inputs) {
        Set<Column> read = new HashSet<>();
        for (Expr input : inputs) {
            Exprs.addColumns(input, read);
        }
        for (Level.AggregateUse use : Plans.concat(owner.aggregates, level.aggregates)) {
            if (read.contains(use.output())) {
                throw new SqlError(SqlState.GROUPING_ERROR, "aggregate function calls cannot be nested");
            }
        }
        for (WindowUse use : level.windows) {
            if (read.contains(use.output())) {
                throw new SqlError(
                        SqlState.GROUPING_ERROR, "aggregate function calls cannot contain window function calls");
            }
        }
    }

    private int[] referenceCounts() {
        int depth = 0;
        for (Scope scope = expressions.scope; scope != null; scope = scope.outer) {
            depth++;
        }
        int[] counts = new int[depth];
        for (Scope scope = expressions.scope; scope != null; scope = scope.outer) {
            counts[--depth] = scope.level.references;
        }
        return counts;
    }

    /** An aggregate belongs to the innermost query whose columns it reads. */
    private Level owner(int[] countsBefore, String kind) {
        Level owner = level;
        int depth = countsBefore.length;
        for (Scope scope = expressions.scope; scope != null; scope = scope.outer) {
            if (scope.level.references != countsBefore[--depth]) {
                owner = scope.level;
                break;
            }
        }
        if (!owner.clause.allowsAggregates()) {
            throw new SqlError(SqlState.GROUPING_ERROR, kind + " are not allowed in " + owner.clause.description);
        }
        return owner;
    }
}
