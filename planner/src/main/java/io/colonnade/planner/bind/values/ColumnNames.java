package io.colonnade.planner.bind.values;

import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.QueryBody;
import io.colonnade.planner.syntax.SelectItem;
import org.jspecify.annotations.Nullable;

/** The names that PostgreSQL gives to result columns without an alias. */
public final class ColumnNames {
    private ColumnNames() {}

    public static String of(Expression expression, Expr bound) {
        String name = strong(expression, bound);
        if (name != null) {
            return name;
        } else if (expression instanceof Expression.Cast cast) {
            return cast.type().name().name();
        }
        return expression instanceof Expression.Case ? "case" : "?column?";
    }

    /** A name that shows through a cast around the expression. */
    private static @Nullable String strong(@Nullable Expression expression, Expr bound) {
        if (expression instanceof Expression.Reference reference) {
            return reference.name();
        } else if (expression instanceof Expression.Call call) {
            return call.name().name();
        } else if (expression instanceof Expression.Cast cast) {
            return strong(cast.operand(), bound);
        } else if (expression instanceof Expression.Collate collate) {
            return strong(collate.operand(), bound);
        } else if (expression instanceof Expression.Subscript subscript) {
            return strong(subscript.array(), bound);
        } else if (expression instanceof Expression.Slice slice) {
            return strong(slice.array(), bound);
        } else if (expression instanceof Expression.Case choice) {
            return strong(choice.otherwise(), bound);
        } else if (expression instanceof Expression.Subquery subquery) {
            return first(subquery.query(), bound);
        } else if (expression instanceof Expression.Exists) {
            return "exists";
        } else if (expression instanceof Expression.Row) {
            return "row";
        } else if (expression instanceof Expression.FieldOf field) {
            return field.name();
        }
        return expression instanceof Expression.ArrayOf || expression instanceof Expression.ArrayQuery ? "array" : null;
    }

    private static String first(QueryBody body, Expr bound) {
        if (body instanceof Query query) {
            return first(query.body(), bound);
        } else if (body instanceof Query.SetOperation operation) {
            return first(operation.left(), bound);
        } else if (body instanceof Query.Select select) {
            SelectItem item = select.items().get(0);
            if (item.expression() instanceof Expression.Star && bound instanceof Expr.Scalar scalar) {
                return scalar.plan().outputs().get(0).name();
            }
            return item.alias() == null ? of(item.expression(), bound) : item.alias();
        }
        return "column1";
    }
}
