package io.colonnade.planner.functions.json;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.Json;
import io.colonnade.planner.types.Json.Member;
import io.colonnade.planner.types.Json.Shape;
import io.colonnade.planner.types.JsonCursor;
import io.colonnade.planner.types.Types;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares and changes the parts of documents. Changes are for {@code jsonb} only. */
final class JsonPaths {
    /** What to do at the end of a path. */
    enum Change {
        REPLACE,
        REPLACE_OR_ADD,
        INSERT_BEFORE,
        INSERT_AFTER,
        DELETE
    }

    private JsonPaths() {}

    /** Whether the text is a key of an object, a string of an array, or the document itself. */
    static boolean has(String json, @Nullable Object key) {
        return key instanceof String text
                && (Json.shape(json) == Shape.OBJECT
                        ? JsonCursor.of(json).toField(text.getBytes(StandardCharsets.UTF_8))
                        : asElements(json).contains(new Member("", Json.quote(text))));
    }

    private static List<Member> asElements(String json) {
        return Json.shape(json) == Shape.ARRAY ? Json.members(json) : List.of(new Member("", json));
    }

    static boolean contains(String outer, String inner) {
        return covers(outer, Json.shape(outer) == Shape.ARRAY && Json.isScalar(inner) ? "[" + inner + "]" : inner);
    }

    private static boolean covers(String outer, String inner) {
        if (Json.shape(outer) != Json.shape(inner)) {
            return false;
        }
        if (Json.isScalar(inner)) {
            return outer.equals(inner) || (Json.shape(inner) == Shape.NUMBER && Types.JSONB.compare(outer, inner) == 0);
        }
        List<Member> held = Json.members(outer);
        Set<Member> exact = new HashSet<>(held);
        return Json.members(inner).stream()
                .allMatch(wanted -> exact.contains(wanted)
                        || held.stream()
                                .anyMatch(member ->
                                        member.key().equals(wanted.key()) && covers(member.json(), wanted.json())));
    }

    static String joined(String left, String right) {
        boolean objects = Json.shape(left) == Shape.OBJECT && Json.shape(right) == Shape.OBJECT;
        List<Member> all = new ArrayList<>(objects ? Json.members(left) : asElements(left));
        all.addAll(objects ? Json.members(right) : asElements(right));
        return objects ? Json.object(all) : Json.array(all);
    }

    static String without(String json, List<@Nullable Object> keys) {
        boolean object = Json.shape(container(json)) == Shape.OBJECT;
        List<Member> kept = Json.members(json);
        kept.removeIf(member -> object
                ? keys.contains(member.key())
                : Json.shape(member.json()) == Shape.STRING && keys.contains(Json.text(member.json())));
        return rebuilt(json, kept);
    }

    static String withoutElement(String json, long index) {
        if (Json.shape(json) == Shape.OBJECT) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "cannot delete from object using integer index");
        }
        return changed(json, ArrayType.valueOf(List.of(Long.toString(index))), Change.DELETE, "");
    }

    static String changed(String json, List<@Nullable Object> path, Change change, String value) {
        boolean nothingToChange = json.equals("[]") && (change == Change.REPLACE || change == Change.DELETE);
        return nothingToChange ? json : changedBelow(container(json), path, change, value);
    }

    private static String changedBelow(String json, List<@Nullable Object> path, Change change, String value) {
        if (path.isEmpty() || Json.isScalar(json)) {
            return json;
        }
        if (!(path.get(0) instanceof String step)) {
            throw new SqlError(SqlState.NULL_VALUE_NOT_ALLOWED, "path element is null");
        }
        List<Member> members = Json.members(json);
        boolean object = Json.shape(json) == Shape.OBJECT;
        int place = object ? members.stream().map(Member::key).toList().indexOf(step) : place(step, members.size());
        boolean found = place >= 0 && place < members.size();
        Member added = new Member(object ? step : "", value);
        if (!found) {
            if (path.size() == 1 && change != Change.REPLACE && change != Change.DELETE) {
                members.add(place < 0 ? 0 : members.size(), added);
            }
        } else if (path.size() > 1) {
            members.set(
                    place,
                    new Member(
                            added.key(),
                            changedBelow(members.get(place).json(), path.subList(1, path.size()), change, value)));
        } else if (change == Change.DELETE) {
            members.remove(place);
        } else if (change == Change.REPLACE || change == Change.REPLACE_OR_ADD) {
            members.set(place, added);
        } else if (object) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "cannot replace existing key");
        } else {
            members.add(change == Change.INSERT_AFTER ? place + 1 : place, added);
        }
        return rebuilt(json, members);
    }

    private static int place(String step, int size) {
        Long index = JsonStep.index(step);
        if (index == null) {
            throw new SqlError(
                    SqlState.INVALID_TEXT_REPRESENTATION, "path element is not an integer: \"" + step + "\"");
        }
        return (int) (index < 0 ? size + index : index);
    }

    private static String container(String json) {
        if (Json.isScalar(json)) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "cannot change a part of a scalar");
        }
        return json;
    }

    private static String rebuilt(String original, List<Member> members) {
        return Json.shape(original) == Shape.OBJECT ? Json.object(members) : Json.array(members);
    }
    /** The document without spaces and without the members of objects that are null. */
    static String withoutNulls(String json) {
        if (Json.isScalar(json)) {
            return json.strip();
        }
        boolean object = Json.shape(json) == Shape.OBJECT;
        return Json.members(json).stream()
                .filter(member -> !object || Json.shape(member.json()) != Shape.NULL)
                .map(member -> (object ? Json.quote(member.key()) + ":" : "") + withoutNulls(member.json()))
                .collect(Collectors.joining(",", object ? "{" : "[", object ? "}" : "]"));
    }

    static String pretty(String json, String indent) {
        if (Json.isScalar(json)) {
            return json;
        }
        String deeper = indent + "    ";
        boolean object = Json.shape(json) == Shape.OBJECT;
        return Json.members(json).stream()
                .map(member ->
                        "\n" + deeper + (object ? Json.quote(member.key()) + ": " : "") + pretty(member.json(), deeper))
                .collect(Collectors.joining(",", object ? "{" : "[", "\n" + indent + (object ? "}" : "]")));
    }
}
