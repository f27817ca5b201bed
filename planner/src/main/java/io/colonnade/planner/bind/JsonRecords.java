package io.colonnade.planner.bind;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.values.Coercions;
import io.colonnade.planner.bind.values.OnceOnly;
import io.colonnade.planner.functions.Coercion;
import io.colonnade.planner.functions.TableFunction;
import io.colonnade.planner.functions.registry.Functions;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.FromItem;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code json_to_record} and its kin, whose columns are those that the alias defines. */
final class JsonRecords {
    private JsonRecords() {}

    static boolean isOne(String function) {
        return Set.of("json_to_record", "json_to_recordset", "jsonb_to_record", "jsonb_to_recordset")
                .contains(function);
    }

    static Plan bind(Expression.Call call, FromItem.@Nullable Alias alias, ExpressionBinder expressions) {
        String name = call.name().name();
        if (alias == null || alias.types().isEmpty()) {
            throw new SqlError(
                    SqlState.SYNTAX_ERROR, "a column definition list is required for functions returning \"record\"");
        }
        Coercions coercions = expressions.coercions;
        SqlType json = name.startsWith("jsonb") ? Types.JSONB : Types.JSON;
        List<Expr> arguments = expressions.bind(call.arguments());
        Expr document = arguments.size() == 1 ? coercions.attempt(arguments.get(0), json, Coercion.IMPLICIT) : null;
        if (document == null) {
            throw new SqlError(SqlState.UNDEFINED_FUNCTION, "function " + name + " takes one argument of type " + json);
        }
        Column element = new Column("object", json);
        Plan objects = new Plan.Values(List.of(element), List.of(List.of(document)));
        if (name.endsWith("set")) {
            TableFunction elements = Functions.table(json + "_array_elements", List.of(json));
            objects = new Plan.Expand(
                    Plan.Values.oneRow(),
                    List.of(new Plan.TableCall(elements, List.of(document), List.of(element))),
                    null);
        }
        Expr object = OnceOnly.call(name, List.of(element), json, values -> requireObject(values.nullable(0), name));
        List<Column> outputs = new ArrayList<>();
        List<Expr> fields = new ArrayList<>();
        for (Name column : alias.columns()) {
            SqlType type = expressions.binder.type(alias.types().get(outputs.size()));
            outputs.add(new Column(column.text(), type));
            fields.add(field(object, new Expr.Constant(Types.TEXT, column.text()), type, coercions));
        }
        return new Plan.Project(objects, outputs, fields);
    }

    private static Expr field(Expr object, Expr key, SqlType type, Coercions coercions) {
        Expr text = coercions.operator("->>", object, key);
        if (type.id() == TypeId.ARRAY) {
            throw SqlError.unsupported("an array in a column definition list").withHint("Read it as jsonb.");
        } else if (type.id() == TypeId.JSON || type.id() == TypeId.JSONB) {
            Expr part = coercions.cast(coercions.operator("->", object, key), type);
            return new Expr.Case(type, List.of(Exprs.isNotNull(text), part, new Expr.Constant(type, null)));
        }
        return coercions.cast(
                text, type, type.category() == TypeId.Category.STRING ? Coercion.ASSIGNMENT : Coercion.EXPLICIT);
    }

    private static @Nullable Object requireObject(@Nullable Object json, String function) {
        if (json != null && !json.toString().stripLeading().startsWith("{")) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "argument of " + function + " must hold objects");
        }
        return json;
    }
}
