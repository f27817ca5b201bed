package io.colonnade.planner.functions.json;

import static io.colonnade.planner.types.Types.BOOLEAN;
import static io.colonnade.planner.types.Types.INTEGER;
import static io.colonnade.planner.types.Types.JSON;
import static io.colonnade.planner.types.Types.JSONB;
import static io.colonnade.planner.types.Types.TEXT;
import static io.colonnade.planner.types.Types.arrayOf;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Declarations.Form;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.ListedRows;
import io.colonnade.planner.functions.Overload;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.Slice;
import io.colonnade.planner.functions.TableFunction;
import io.colonnade.planner.functions.json.JsonPaths.Change;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.Json;
import io.colonnade.planner.types.Json.Member;
import io.colonnade.planner.types.Json.Shape;
import io.colonnade.planner.types.JsonCursor;
import io.colonnade.planner.types.Polymorphic;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.vector.ByteSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Declares the JSON functions and operators. Most exist for both types. */
public final class JsonFunctions {
    private static final SqlType PATH = arrayOf(TEXT);

    private JsonFunctions() {}

    public static void declare(Declarations f) {
        declareOperators(f);
        for (SqlType type : List.of(JSON, JSONB)) {
            declareBuilders(f, type);
            declareReaders(f, type);
        }
        if (f.named("row_to_json", "A row as a JSON object.")) {
            f.takes(Polymorphic.RECORD).stable().specialized(JSON, JsonFunctions::conversion);
        }
        if (f.named("array_to_json", "An array as JSON.")) {
            f.takes(Polymorphic.ARRAY).stable().specialized(JSON, JsonFunctions::conversion);
        }
        if (f.named("jsonb_set", "Replaces the part at a path; unless told false, adds it if it is missing.")) {
            f.takes(JSONB, PATH, JSONB, BOOLEAN)
                    .optional(1)
                    .returns(
                            JSONB,
                            a -> JsonPaths.changed(
                                    a.text(0),
                                    a.array(1),
                                    a.count() < 4 || a.bool(3) ? Change.REPLACE_OR_ADD : Change.REPLACE,
                                    a.text(2)));
        }
        if (f.named("jsonb_insert", "Inserts a value before the part at a path or, if told true, after it.")) {
            f.takes(JSONB, PATH, JSONB, BOOLEAN)
                    .optional(1)
                    .returns(
                            JSONB,
                            a -> JsonPaths.changed(
                                    a.text(0),
                                    a.array(1),
                                    a.count() > 3 && a.bool(3) ? Change.INSERT_AFTER : Change.INSERT_BEFORE,
                                    a.text(2)));
        }
        if (f.named("jsonb_pretty", "The document, indented.")) {
            f.takes(JSONB).returns(TEXT, a -> JsonPaths.pretty(a.text(0), ""));
        }
    }
    /** Adds the {@code jsonb} overloads of an operator that other types have too. */
    public static void extend(Declarations f, String operator) {
        switch (operator) {
            case "||" -> f.takes(JSONB, JSONB).returns(JSONB, a -> JsonPaths.joined(a.text(0), a.text(1)));
            case "@>" -> f.takes(JSONB, JSONB).returns(BOOLEAN, a -> JsonPaths.contains(a.text(0), a.text(1)));
            case "<@" -> f.takes(JSONB, JSONB).returns(BOOLEAN, a -> JsonPaths.contains(a.text(1), a.text(0)));
            default -> {
                Overload.Specializer deletion = new Deletion();
                for (SqlType part : List.of(TEXT, PATH, INTEGER)) {
                    f.takes(JSONB, part).specialized(JSONB, deletion);
                }
            }
        }
    }
    /** A class and not lambdas, so that the first subtraction of numbers need not link them. */
    private static final class Deletion implements Overload.Specializer {
        @Override
        public ScalarFunction specialize(CallSite call) {
            return call.does(a -> call.type(1) == INTEGER
                    ? JsonPaths.withoutElement(a.text(0), a.whole(1))
                    : JsonPaths.without(
                            a.text(0), call.type(1) == PATH ? a.array(1) : ArrayType.valueOf(List.of(a.text(1)))));
        }
    }

    private static void declareOperators(Declarations f) {
        for (boolean asText : new boolean[] {false, true}) {
            String suffix = asText ? ", as text." : ".";
            if (f.named(
                    asText ? "->>" : "->",
                    "An object's member by its key, or an array's element counted from 0" + suffix)) {
                getter(f, TEXT, asText);
                getter(f, INTEGER, asText);
            }
            if (f.named(asText ? "#>>" : "#>", "The part at a path" + suffix)) {
                getter(f, PATH, asText);
            }
        }
        if (f.named(
                "? jsonb_exists",
                "Whether the text is a key, or a string in an array. In a prepared statement, write `??`.")) {
            f.takes(JSONB, TEXT).returns(BOOLEAN, a -> JsonPaths.has(a.text(0), a.text(1)));
        }
        if (f.named("?| jsonb_exists_any", "Whether any of the texts is.")) {
            f.takes(JSONB, PATH)
                    .returns(BOOLEAN, a -> a.array(1).stream().anyMatch(key -> JsonPaths.has(a.text(0), key)));
        }
        if (f.named("?& jsonb_exists_all", "Whether all of the texts are.")) {
            f.takes(JSONB, PATH)
                    .returns(
                            BOOLEAN,
                            a -> a.array(1).stream().allMatch(key -> key == null || JsonPaths.has(a.text(0), key)));
        }
        if (f.named("#-", "The document without the part at a path.")) {
            f.takes(JSONB, PATH).returns(JSONB, a -> JsonPaths.changed(a.text(0), a.array(1), Change.DELETE, ""));
        }
    }

    private static void declareBuilders(Declarations f, SqlType type) {
        if (f.named("to_" + type, "Any value as JSON.")) {
            f.takes(Polymorphic.ANY).stable().specialized(type, JsonFunctions::conversion);
        }
        if (f.named(type + "_build_array", "An array of the arguments.")) {
            f.takes(Polymorphic.ANY)
                    .variadic()
                    .optional(1)
                    .stable()
                    .seesNulls()
                    .specialized(
                            type,
                            call -> call.does(a -> JsonValues.as(
                                    type,
                                    IntStream.range(0, a.count())
                                            .mapToObj(i -> JsonValues.of(a.nullable(i), call.type(i), a.environment()))
                                            .collect(Collectors.joining(", ", "[", "]")))));
        }
        if (f.named(type + "_build_object", "An object of alternating keys and values.")) {
            f.takes(Polymorphic.ANY)
                    .variadic()
                    .optional(1)
                    .stable()
                    .seesNulls()
                    .specialized(
                            type,
                            call -> call.does(a -> {
                                if (a.count() % 2 != 0) {
                                    throw new SqlError(
                                            SqlState.INVALID_PARAMETER_VALUE,
                                            "argument list must have even number of elements");
                                }
                                return JsonValues.as(
                                        type,
                                        IntStream.range(0, a.count() / 2)
                                                .mapToObj(i -> JsonValues.member(call, a, 2 * i))
                                                .collect(Collectors.joining(", ", "{", "}")));
                            }));
        }
        if (f.named(type + "_strip_nulls", "The document without members that are null.")) {
            f.takes(type).returns(type, a -> JsonValues.as(type, JsonPaths.withoutNulls(a.text(0))));
        }
    }

    private static void declareReaders(Declarations f, SqlType type) {
        if (f.named(type + "_typeof", "The kind of the outermost value.")) {
            f.takes(type).returns(TEXT, a -> Json.shape(a.text(0)).name().toLowerCase(Locale.ROOT));
        }
        if (f.named(type + "_array_length", "The number of elements.")) {
            f.takes(type).returns(INTEGER, a ->
                    (long) members(a.text(0), Shape.ARRAY).size());
        }
        if (f.named(Form.TABLE, type + "_object_keys", "An object's keys, as rows.")) {
            f.takes(type)
                    .specialized(
                            TEXT,
                            call -> call.generates(
                                    rows(Shape.OBJECT, List.of(TEXT), member -> new Object[] {member.key()})));
        }
        for (SqlType result : List.of(type, TEXT)) {
            boolean asText = result == TEXT;
            String suffix = asText ? "_text" : "";
            if (f.named(type + "_extract_path" + suffix, "The part at the path that the other arguments spell.")) {
                f.takes(type, TEXT)
                        .variadic()
                        .writes(
                                result,
                                (a, out) -> writePart(
                                        a.slice(0), JsonStep.of(a.asList().subList(1, a.count()), type), asText, out));
            }
            if (f.named(Form.TABLE, type + "_array_elements" + suffix, "An array's elements, as rows.")) {
                f.takes(type)
                        .specialized(
                                result,
                                call -> call.generates(
                                        List.of("value"), List.of(result), rows(Shape.ARRAY, List.of(result), member ->
                                                new @Nullable Object[] {part(member.json(), asText)})));
            }
            if (f.named(Form.TABLE, type + "_each" + suffix, "An object's members, as rows of key and value.")) {
                List<SqlType> types = List.of(TEXT, result);
                f.takes(type)
                        .specialized(
                                result,
                                call -> call.generates(
                                        List.of("key", "value"), types, rows(Shape.OBJECT, types, member ->
                                                new @Nullable Object[] {member.key(), part(member.json(), asText)})));
            }
        }
    }

    private static void getter(Declarations f, SqlType operand, boolean asText) {
        for (SqlType type : List.of(JSON, JSONB)) {
            Kernel.Writing general = (a, out) -> writePart(a.slice(0), JsonStep.of(a.value(1), type), asText, out);
            Kernel.Preparer prepare = constants -> {
                List<JsonStep> steps = JsonStep.of(constants.value(1), type);
                return (Kernel.Writing) (a, out) -> writePart(a.slice(0), steps, asText, out);
            };
            f.takes(type, operand).runs(asText ? TEXT : type, new Kernel.Preparing(0, prepare, general));
        }
    }

    private static @Nullable ByteSink writePart(Slice json, List<JsonStep> steps, boolean asText, ByteSink out) {
        JsonCursor cursor = new JsonCursor(json.data(), json.from(), json.to());
        return JsonStep.follow(steps, cursor) ? cursor.writeTo(out, asText) : null;
    }

    private static ScalarFunction conversion(CallSite call) {
        return call.does(a -> JsonValues.as(call.result(), JsonValues.of(a.value(0), call.type(0), a.environment())));
    }

    private static @Nullable String part(@Nullable String json, boolean asText) {
        return json != null && asText ? Json.text(json) : json;
    }

    private static List<Member> members(String json, Shape expected) {
        if (Json.shape(json) != expected) {
            throw new SqlError(
                    SqlState.INVALID_PARAMETER_VALUE,
                    ("expected a json " + expected + ", but found a json " + Json.shape(json))
                            .toLowerCase(Locale.ROOT));
        }
        return Json.members(json);
    }

    private interface RowMaker {
        @Nullable
        Object[] row(Member member);
    }

    private static TableFunction.Generator rows(Shape expected, List<SqlType> types, RowMaker maker) {
        return (environment, values) -> {
            List<@Nullable Object[]> rows = new ArrayList<>();
            if (values[0] instanceof String json) {
                members(json, expected).forEach(member -> rows.add(maker.row(member)));
            }
            return new ListedRows(types, rows.iterator());
        };
    }
}
