package io.colonnade.planner.bind;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.values.Coercions;
import io.colonnade.planner.bind.values.OnceOnly;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.RowType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.List;

/** Rows as single values. */
final class RowValues {
    private RowValues() {}

    /** {@code ROW(...)}, whose fields are called f1, f2 and so on. */
    static Expr anonymous(List<Expr> fields) {
        List<String> names = new ArrayList<>();
        while (names.size() < fields.size()) {
            names.add("f" + (names.size() + 1));
        }
        return of(names, fields);
    }

    /** A table's current row, which is NULL where an outer join found none. */
    static Expr whole(Names.Range range) {
        List<String> names = new ArrayList<>();
        List<Expr> fields = new ArrayList<>();
        for (Names.Field field : range.fields()) {
            names.add(field.name());
            fields.add(field.column);
        }
        Expr row = of(names, fields);
        Column presence = range.presence();
        return presence == null
                ? row
                : new Expr.Case(
                        row.type(), List.of(Exprs.isNotNull(presence), row, new Expr.Constant(row.type(), null)));
    }

    static Expr field(Expr row, String name) {
        if (!(row.type() instanceof RowType type)) {
            String message = "column notation ." + name + " applied to type "
                    + row.type().base() + ", which is not a composite type";
            throw new SqlError(SqlState.WRONG_OBJECT_TYPE, message);
        }
        int place = type.names().indexOf(name);
        if (place < 0) {
            throw new SqlError(
                    SqlState.UNDEFINED_COLUMN, "could not identify column \"" + name + "\" in record data type");
        }
        return OnceOnly.call("." + name, List.of(row), type.fields().get(place), values -> {
            Object value = values.nullable(0);
            return value == null ? null : ArrayType.elements(value).get(place);
        });
    }

    /** IS NULL asks whether all fields are NULL, and IS NOT NULL whether none is. */
    static Expr isNull(Expr row, boolean negated) {
        return OnceOnly.call(negated ? "is not null" : "is null", List.of(row), Types.BOOLEAN, values -> {
            Object value = values.nullable(0);
            return value == null
                    ? !negated
                    : ArrayType.elements(value).stream().allMatch(field -> (field != null) == negated);
        });
    }

    private static Expr of(List<String> names, List<Expr> fields) {
        SqlType type = new RowType(names, Coercions.types(fields));
        return OnceOnly.call("row", fields, type, values -> ArrayType.valueOf(values.asList()));
    }
}
