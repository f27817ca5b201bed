package io.colonnade.planner.bind;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.values.Coercions;
import io.colonnade.planner.bind.values.Comparisons;
import io.colonnade.planner.bind.values.Numbers;
import io.colonnade.planner.bind.values.OnceOnly;
import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.Coercion;
import io.colonnade.planner.functions.TableFunction;
import io.colonnade.planner.functions.registry.Functions;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.Projector;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the syntax that makes and takes apart arrays. */
final class ArrayBinder {
    private final ExpressionBinder expressions;
    private final Coercions coercions;

    ArrayBinder(ExpressionBinder expressions) {
        this.expressions = expressions;
        this.coercions = expressions.coercions;
    }

    /** Null if the expression is not about arrays. */
    @Nullable
    Expr bind(Expression expression) {
        if (expression instanceof Expression.ArrayOf array) {
            return construct(array, null);
        } else if (expression instanceof Expression.ArrayQuery query) {
            return collect(expressions.singleColumn(query.query()));
        } else if (expression instanceof Expression.Subscript subscript) {
            Expr array = expressions.resolved(subscript.array());
            if (array.type().id() == TypeId.JSONB) {
                return coercions.operator("->", array, expressions.resolved(subscript.index()));
            }
            return coercions.call(
                    Functions.arraySubscript(arrayType(array)), List.of(array, index(subscript.index(), 0)));
        } else if (expression instanceof Expression.Slice slice) {
            Expr array = expressions.resolved(slice.array());
            List<Expr> arguments = List.of(array, index(slice.from(), 1), index(slice.to(), Integer.MAX_VALUE));
            return coercions.call(Functions.arraySlice(arrayType(array)), arguments);
        }
        return null;
    }

    private static SqlType arrayType(Expr array) {
        if (array.type().id() != TypeId.ARRAY) {
            String message =
                    "cannot subscript type " + array.type().base() + " because it does not support subscripting";
            throw new SqlError(SqlState.DATATYPE_MISMATCH, message);
        }
        return array.type();
    }

    private Expr index(@Nullable Expression written, int otherwise) {
        return written == null ? Numbers.integer(otherwise) : expressions.as(written, Types.INTEGER, "array subscript");
    }

    /** @param element the type that a cast around the constructor asks for */
    Expr construct(Expression.ArrayOf array, @Nullable SqlType element) {
        List<Expr> elements = expressions.bind(array.elements());
        if (element == null && elements.isEmpty()) {
            throw new SqlError(SqlState.INDETERMINATE_DATATYPE, "cannot determine type of empty array")
                    .withHint("Explicitly cast to the desired type, for example ARRAY[]::integer[].");
        }
        SqlType type = element == null ? Coercions.common("ARRAY", elements).storable() : element;
        for (int i = 0; i < elements.size(); i++) {
            if (elements.get(i).type().id() == TypeId.ARRAY) {
                throw SqlError.unsupported("a multidimensional array");
            }
            elements.set(i, coercions.cast(elements.get(i), type, Coercion.EXPLICIT));
        }
        return coercions.call(Functions.arrayConstructor(type, elements.size()), elements);
    }

    /** {@code ARRAY(query)}: the rows in the query's order, and an empty array if there are none. */
    private Expr collect(Plan plan) {
        Plan rows = plan;
        List<SortKey> order = List.of();
        Plan sorted =
                plan instanceof Plan.Project keep && keep.expressions().equals(keep.outputs()) ? keep.input() : plan;
        if (sorted instanceof Plan.Sort || (sorted instanceof Plan.Limit limit && limit.input() instanceof Plan.Sort)) {
            Plan.Sort sort = (Plan.Sort) (sorted instanceof Plan.Limit limit ? limit.input() : sorted);
            rows = sorted instanceof Plan.Limit ? sorted : sort.input();
            order = sort.keys();
        }
        Column element = plan.outputs().get(0);
        AggregateFunction function = Functions.aggregate("array_agg", List.of(element.type()));
        Projector input = new Projector(rows);
        List<Column> arguments = input.columns(coercions.cast(List.of(element), function.parameterTypes()));
        Column array = new Column("array", function.resultType());
        AggregateCall call = new AggregateCall(array, function, arguments, false, null, order);
        Expr all = new Expr.Scalar(new Plan.Aggregate(input.plan(), List.of(), List.of(call)));
        return new Expr.Coalesce(array.type(), List.of(all, new Expr.Constant(array.type(), List.of())));
    }

    /** {@code value op ANY (array)} or ALL. */
    Expr quantified(Expression.Quantified quantified) {
        Expr value = expressions.bind(quantified.left());
        Expr array = expressions.bind(quantified.source());
        if (Coercions.isUnknown(array)) {
            value = coercions.resolved(value);
            array = coercions.cast(
                    array,
                    Types.arrayOf(
                            value.type().id() == TypeId.VARCHAR
                                    ? Types.TEXT
                                    : value.type().base()));
        }
        if (array.type().id() != TypeId.ARRAY) {
            throw new SqlError(SqlState.WRONG_OBJECT_TYPE, "op ANY/ALL (array) requires array on right side");
        }
        SqlType element = array.type().element();
        Comparison written = Comparisons.named(quantified.symbol());
        Expr any;
        if (written == null) {
            any = throughRows(quantified, value, array);
        } else {
            Comparison comparison = quantified.all() ? written.negated() : written;
            value = coercions.resolvedLike(value, element);
            SqlType type = Comparisons.type(written, value.type(), element);
            value = coercions.cast(value, type);
            any = comparison == Comparison.EQUAL && !Exprs.isVolatile(value) ? asList(value, array) : null;
            any = any == null ? OnceOnly.any(comparison, value, coercions.cast(array, Types.arrayOf(type))) : any;
        }
        return quantified.all() ? new Expr.Not(any) : any;
    }

    /** An IN list, which scans and indexes can use, if the array's elements are in sight. */
    private @Nullable Expr asList(Expr value, Expr array) {
        List<Expr> members = new ArrayList<>();
        SqlType element = array.type().element();
        if (array instanceof Expr.Constant constant && constant.value() instanceof List<?> elements) {
            for (Object member : elements) {
                members.add(new Expr.Constant(element, member));
            }
        } else if (array instanceof Expr.Call call
                && call.function()
                        .equals(Functions.arrayConstructor(
                                element, call.operands().size()))) {
            members.addAll(call.operands());
        }
        members = coercions.castAll(members, value.type());
        return members.isEmpty() ? null : new Expr.InList(Plans.concat(List.of(value), members));
    }

    /** For an operator such as LIKE: a subquery over the elements, where a NULL array counts as one NULL element. */
    private Expr throughRows(Expression.Quantified quantified, Expr value, Expr array) {
        if (!expressions.scope.level.clause.allowsSubqueries()) {
            throw SqlError.unsupported(quantified.symbol() + " ANY in " + expressions.scope.level.clause.description);
        }
        Expr oneNull = new Expr.Constant(array.type(), Collections.singletonList(null));
        Expr elements = new Expr.Coalesce(array.type(), List.of(array, oneNull));
        TableFunction unnest = Functions.table("unnest", List.of(array.type()));
        Column element = new Column("element", unnest.columnTypes().get(0));
        Plan.TableCall call = new Plan.TableCall(
                unnest, coercions.cast(List.of(elements), unnest.parameterTypes()), List.of(element));
        Expr test = PredicateBinder.truth(new Comparisons(coercions).operator(quantified.symbol(), value, element));
        return new Expr.Any(
                new Plan.Expand(Plan.Values.oneRow(), List.of(call), null),
                quantified.all() ? new Expr.Not(test) : test);
    }
}
