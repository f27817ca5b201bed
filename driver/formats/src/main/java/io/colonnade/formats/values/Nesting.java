package io.colonnade.formats.values;

import io.colonnade.planner.functions.Conversions;
import io.colonnade.planner.functions.json.JsonValues;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.Json;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.TimeContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Nested values as Java values of our types: a list of scalars is an array, and anything else is jsonb. */
public final class Nesting {
    private Nesting() {}

    public static SqlType listOf(SqlType element) {
        return element.id() == TypeId.ARRAY || element.id() == TypeId.JSONB ? Types.JSONB : Types.arrayOf(element);
    }

    public static Object list(SqlType element, List<@Nullable Object> values) {
        if (listOf(element).id() == TypeId.ARRAY) {
            return ArrayType.valueOf(values);
        }
        return Json.array(
                values.stream().map(value -> member("", element, value)).toList());
    }

    /** A struct's field, for {@link Json#object}. */
    public static Json.Member member(String name, SqlType type, @Nullable Object value) {
        String json = JsonValues.of(value, type, TimeContext.UTC);
        return new Json.Member(name, type.id() == TypeId.JSONB ? json : Json.canonical(json));
    }

    /** A map's entry, whose key becomes text. */
    public static Json.Member entry(SqlType keyType, @Nullable Object key, SqlType type, @Nullable Object value) {
        return member(key == null ? "null" : Conversions.toText(key, keyType, TimeContext.UTC), type, value);
    }
}
