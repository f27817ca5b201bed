package io.colonnade.planner.functions.registry;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.Declarations.Entry;
import io.colonnade.planner.functions.Declarations.Form;
import io.colonnade.planner.functions.Overload;
import io.colonnade.planner.functions.OverloadChoice;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.TableFunction;
import io.colonnade.planner.functions.array.ArrayFunctions;
import io.colonnade.planner.functions.time.Extraction;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Resolves calls. The caller casts each argument to the parameter type of the function that it gets. */
public final class Functions {
    private static final Map<String, Entry> DECLARED = new ConcurrentHashMap<>();

    /** Well-known parts of PostgreSQL, which are refused by name so that nobody looks for a typing mistake. */
    private static final String LACKING =
            " @@ @? current_time setseed timeofday normalize unistr to_ascii convert parse_ident sind cosd tand cotd asind acosd"
                    + " atand atan2d get_bit set_bit set_byte bit_count json_object jsonb_object jsonb_set_lax json_to_record"
                    + " jsonb_to_record json_to_recordset jsonb_to_recordset json_populate_record jsonb_populate_record"
                    + " jsonb_path_query jsonb_path_query_first jsonb_path_query_array jsonb_path_exists jsonb_path_match"
                    + " to_tsvector to_tsquery plainto_tsquery daterange tsrange tstzrange int4range numrange txid_current"
                    + " pg_notify crypt gen_salt digest uuid_generate_v1 uuid_generate_v1mc uuid_generate_v5 ";

    private Functions() {}

    public static ScalarFunction scalar(String name, List<SqlType> types) {
        return (ScalarFunction) resolve(name, Form.SCALAR, types, false);
    }
    /** A prefix operator takes one type and any other two. */
    public static ScalarFunction operator(String symbol, List<SqlType> types) {
        return (ScalarFunction) resolve(symbol, Form.SCALAR, types, true);
    }
    /** {@code EXTRACT(field FROM value)}, as a function of the value. */
    public static ScalarFunction extract(String field, SqlType type) {
        return Extraction.function(
                field,
                scalar("extract", List.of(Types.TEXT, type)).parameterTypes().get(1));
    }
    /** For an ordered-set aggregate, the types are those of its direct arguments and then of the sorted one. */
    public static AggregateFunction aggregate(String name, List<SqlType> types) {
        return (AggregateFunction) resolve(name, isOrderedSet(name) ? Form.ORDERED_SET : Form.AGGREGATE, types, false);
    }

    public static TableFunction table(String name, List<SqlType> types) {
        return (TableFunction) resolve(name, Form.TABLE, types, false);
    }

    public static boolean exists(String name) {
        return entry(name) != null;
    }

    public static boolean isAggregate(String name) {
        return has(name, Form.AGGREGATE) || isOrderedSet(name);
    }
    /** Whether the aggregate is called with WITHIN GROUP. */
    public static boolean isOrderedSet(String name) {
        return has(name, Form.ORDERED_SET);
    }

    public static boolean isTable(String name) {
        return has(name, Form.TABLE);
    }

    public static ScalarFunction arrayConstructor(SqlType element, int count) {
        return ArrayFunctions.constructor(element, count);
    }

    public static ScalarFunction arraySubscript(SqlType array) {
        return ArrayFunctions.subscript(array);
    }

    public static ScalarFunction arraySlice(SqlType array) {
        return ArrayFunctions.slice(array);
    }
    /** Every declaration, under the title of its family. */
    public static Map<String, List<Entry>> all() {
        Map<String, List<Entry>> families = new LinkedHashMap<>();
        for (Family family : Family.values()) {
            families.put(family.title, family.entries(null));
        }
        return families;
    }

    private static boolean has(String name, Form form) {
        Entry entry = entry(name);
        return entry != null && entry.form() == form;
    }

    private static @Nullable Entry entry(String name) {
        Entry known = DECLARED.get(name);
        if (known != null) {
            return known;
        }
        for (Family family : Family.values()) {
            List<Entry> found = family.entries(name);
            if (!found.isEmpty()) {
                DECLARED.put(name, found.get(0));
                return found.get(0);
            }
        }
        return null;
    }

    private static Object resolve(String name, Form form, List<SqlType> types, boolean operator) {
        Entry entry = entry(name);
        List<Overload> overloads = entry == null || entry.form() != form ? List.of() : entry.overloads();
        OverloadChoice choice = new OverloadChoice(overloads, types, operator);
        if (choice.remaining() == 1) {
            return choice.make();
        }
        if (entry == null && LACKING.contains(" " + name + " ")) {
            throw SqlError.unsupported((operator ? "operator " : "function ") + name);
        }
        boolean none = choice.remaining() == 0;
        String fault = none ? "does not exist" : "is not unique";
        List<String> names =
                types.stream().map(type -> type.base().name()).collect(Collectors.toCollection(ArrayList::new));
        String message = "function " + name + "(" + String.join(", ", names) + ") " + fault;
        if (operator) {
            names.add(names.size() - 1, name);
            message = "operator " + fault + ": " + String.join(" ", names);
        }
        SqlError error = new SqlError(none ? SqlState.UNDEFINED_FUNCTION : SqlState.AMBIGUOUS_FUNCTION, message);
        if (overloads.isEmpty()) {
            throw error;
        }
        throw error.withHint(
                operator
                        ? "You might need to add explicit type casts."
                        : name + " takes "
                                + overloads.stream().map(Overload::signature).collect(Collectors.joining("; ")) + ".");
    }
}
