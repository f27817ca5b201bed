package io.colonnade.planner.functions.json;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.Json;
import io.colonnade.planner.types.RowType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.TimeContext;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns SQL values into JSON. */
public final class JsonValues {
    private JsonValues() {}

    public static String of(@Nullable Object value, SqlType type, TimeContext context) {
        if (value == null) {
            return "null";
        }
        return switch (type.id()) {
            case JSON, JSONB, BOOLEAN -> value.toString();
            case ARRAY ->
                ArrayType.elements(value).stream()
                        .map(element -> of(element, type.element(), context))
                        .collect(Collectors.joining(",", "[", "]"));
            case RECORD -> object(ArrayType.elements(value), (RowType) type, context);
            case TIMESTAMP, TIMESTAMPTZ ->
                Json.quote(type.format(value, context)
                        .replaceFirst(" ", "T")
                        .replaceFirst("(:\\d\\d(\\.\\d+)?[-+]\\d\\d)( BC)?$", "$1:00$3"));
            default ->
                type.id().isNumber() && !(value instanceof Double real && !Double.isFinite(real))
                        ? type.format(value, context)
                        : Json.quote(type.format(value, context));
        };
    }

    private static String object(List<@Nullable Object> values, RowType type, TimeContext context) {
        StringJoiner members = new StringJoiner(",", "{", "}");
        for (int i = 0; i < values.size(); i++) {
            members.add(Json.quote(type.names().get(i)) + ":"
                    + of(values.get(i), type.fields().get(i), context));
        }
        return members.toString();
    }

    /** One member of an object, with the spacing that PostgreSQL's builders use. */
    public static String member(CallSite call, Arguments a, int key) {
        TypeId type = call.type(key).id();
        if (a.nullable(key) == null || type == TypeId.ARRAY || type == TypeId.JSON || type == TypeId.JSONB) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "an object's key must be a scalar and not null");
        }
        String name = of(a.value(key), call.type(key), a.environment());
        return (name.startsWith("\"") ? name : Json.quote(name)) + " : "
                + of(a.nullable(key + 1), call.type(key + 1), a.environment());
    }
    /** The text as a value of either JSON type. */
    public static String as(SqlType type, String json) {
        return type == Types.JSONB ? Json.canonical(json) : json;
    }
}
