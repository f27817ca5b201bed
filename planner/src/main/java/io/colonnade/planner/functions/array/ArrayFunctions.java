package io.colonnade.planner.functions.array;

import static io.colonnade.planner.types.Polymorphic.ARRAY;
import static io.colonnade.planner.types.Polymorphic.ELEMENT;
import static io.colonnade.planner.types.Types.BOOLEAN;
import static io.colonnade.planner.types.Types.INTEGER;
import static io.colonnade.planner.types.Types.TEXT;
import static io.colonnade.planner.types.Types.arrayOf;
import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Kernel.Body;
import io.colonnade.planner.functions.ListedRows;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.ScalarFunction.Trait;
import io.colonnade.planner.functions.TableFunction;
import io.colonnade.planner.functions.Volatility;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.Polymorphic;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.resource.Heap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Declares the functions of arrays, and holds the bodies of their operators. */
public final class ArrayFunctions {
    private static final int LONGEST_ARRAY = (1 << 27) - 1;

    private ArrayFunctions() {}

    public static void declare(Declarations f) {
        if (f.named(
                Declarations.Form.TABLE,
                "unnest",
                "The elements as rows; several arrays stand side by side, filled up with NULLs.")) {
            f.takes(Polymorphic.ANY).variadic().specialized(ELEMENT, ArrayFunctions::unnest);
        }
        if (f.named(Declarations.Form.TABLE, "generate_subscripts", "The subscripts of a dimension, as rows.")) {
            f.takes(ARRAY, INTEGER)
                    .specialized(
                            INTEGER,
                            call -> call.generates((environment, values) -> {
                                Arguments a = Arguments.of(environment, values);
                                return a.hasNull() || !hasDimension(a)
                                        ? ListedRows.none()
                                        : ListedRows.of(
                                                INTEGER,
                                                LongStream.rangeClosed(
                                                                1, a.array(0).size())
                                                        .iterator());
                            }));
        }
        if (f.named("cardinality", "The number of elements.")) {
            f.takes(ARRAY).returns(INTEGER, a -> (long) a.array(0).size());
        }
        if (f.named("array_length array_upper", "The length of a dimension; NULL for an empty array.")) {
            f.takes(ARRAY, INTEGER)
                    .returns(
                            INTEGER,
                            a -> hasDimension(a) ? (Object) (long) a.array(0).size() : null);
        }
        if (f.named("array_lower", "The first subscript of a dimension.")) {
            f.takes(ARRAY, INTEGER).returns(INTEGER, a -> hasDimension(a) ? (Object) 1L : null);
        }
        if (f.named("array_ndims", "The number of dimensions.")) {
            f.takes(ARRAY).returns(INTEGER, a -> a.array(0).isEmpty() ? null : (Object) 1L);
        }
        if (f.named("array_dims", "The bounds, as text.")) {
            f.takes(ARRAY)
                    .returns(
                            TEXT,
                            a -> a.array(0).isEmpty()
                                    ? null
                                    : "[1:" + a.array(0).size() + "]");
        }
        if (f.named("array_append", "Adds an element at the end.")) {
            declareJoin(f, ARRAY, ELEMENT);
        }
        if (f.named("array_prepend", "Adds an element at the start.")) {
            declareJoin(f, ELEMENT, ARRAY);
        }
        if (f.named("array_cat", "Joins two arrays.")) {
            declareJoin(f, ARRAY, ARRAY);
        }
        if (f.named("array_fill", "An array of one value, as long as the other array's one element says.")) {
            f.takes(ELEMENT, arrayOf(INTEGER)).seesNulls().returns(ARRAY, ArrayFunctions::filled);
        }
        if (f.named("trim_array", "Drops the last n elements.")) {
            f.takes(ARRAY, INTEGER).returns(ARRAY, a -> trimmed(a.array(0), a.whole(1)));
        }
        if (f.named(
                "array_to_string",
                "Joins the elements' text with a separator; NULLs are left out unless a text is given for them.")) {
            f.takes(ARRAY, TEXT, TEXT)
                    .optional(1)
                    .stable()
                    .seesNulls()
                    .specialized(
                            TEXT, call -> call.does(a -> joined(call.type(0).element(), a)));
        }
        declareSearches(f);
    }

    private static void declareSearches(Declarations f) {
        if (f.named("array_position", "The first subscript of a value, perhaps from a start; it finds NULL too.")) {
            f.takes(ARRAY, ELEMENT, INTEGER)
                    .optional(1)
                    .seesNulls()
                    .specialized(
                            INTEGER,
                            call -> call.does(a -> {
                                if (a.count() > 2 && a.nullable(2) == null) {
                                    throw new SqlError(
                                            SqlState.NULL_VALUE_NOT_ALLOWED, "initial position must not be null");
                                }
                                return positions(call, a).stream()
                                        .filter(place -> a.count() < 3 || place >= a.whole(2))
                                        .findFirst()
                                        .orElse(null);
                            }));
        }
        if (f.named("array_positions", "All subscripts of a value.")) {
            f.takes(ARRAY, ELEMENT)
                    .seesNulls()
                    .specialized(
                            arrayOf(INTEGER),
                            call -> call.does(
                                    a -> a.nullable(0) == null ? null : ArrayType.valueOf(positions(call, a))));
        }
        if (f.named("array_remove", "Drops the elements that equal a value.")) {
            f.takes(ARRAY, ELEMENT).seesNulls().specialized(ARRAY, call -> call.does(a -> replaced(call, a)));
        }
        if (f.named("array_replace", "Replaces the elements that equal a value.")) {
            f.takes(ARRAY, ELEMENT, ELEMENT).seesNulls().specialized(ARRAY, call -> call.does(a -> replaced(call, a)));
        }
    }
    /** Declares the joining of two sides, each an array or an element. A NULL array counts as empty. */
    public static void declareJoin(Declarations f, SqlType left, SqlType right) {
        f.takes(left, right).seesNulls().returns(ARRAY, a -> {
            if (left == right && a.nullable(0) == null && a.nullable(1) == null) {
                return null;
            }
            List<@Nullable Object> elements = new ArrayList<>();
            for (int i = 0; i < 2; i++) {
                if ((i == 0 ? left : right) == ELEMENT) {
                    elements.add(a.nullable(i));
                } else if (a.nullable(i) != null) {
                    elements.addAll(a.array(i));
                }
            }
            return ArrayType.valueOf(elements);
        });
    }
    /** Declares a test of whether the array on one side holds all elements of the other, or any. */
    public static void declareContainment(Declarations f, int outer, boolean all) {
        f.takes(ARRAY, ARRAY)
                .specialized(
                        BOOLEAN,
                        call -> call.does(a -> {
                            Set<Object> held = new TreeSet<>(call.type(0).element()::compare);
                            for (Object element : a.array(outer)) {
                                if (element != null) {
                                    held.add(element);
                                }
                            }
                            for (Object element : a.array(1 - outer)) {
                                if ((element != null && held.contains(element)) != all) {
                                    return !all;
                                }
                            }
                            return all;
                        }));
    }
    /** {@code ARRAY[...]} of so many elements. */
    public static ScalarFunction constructor(SqlType element, int count) {
        if (element.id() == TypeId.ARRAY) {
            throw SqlError.unsupported("an array of more than one dimension");
        }
        return function(
                "array",
                Collections.nCopies(count, element),
                arrayOf(element),
                false,
                a -> ArrayType.valueOf(a.asList()));
    }
    /** {@code array[index]}. */
    public static ScalarFunction subscript(SqlType array) {
        return function(
                "subscript",
                List.of(array, INTEGER),
                array.element(),
                true,
                a -> a.whole(1) < 1 || a.whole(1) > a.array(0).size()
                        ? null
                        : a.array(0).get(a.integer(1) - 1));
    }
    /** {@code array[first:last]}. */
    public static ScalarFunction slice(SqlType array) {
        return function("slice", List.of(array, INTEGER, INTEGER), array, true, a -> {
            int end = Math.max(0, Math.min(a.array(0).size(), a.integer(2)));
            return a.array(0).subList(Math.min(end, Math.max(1, a.integer(1)) - 1), end);
        });
    }

    private static ScalarFunction function(
            String name, List<SqlType> parameters, SqlType result, boolean strict, Body body) {
        return new ScalarFunction(name, parameters, result, Volatility.IMMUTABLE, strict, Trait.INFALLIBLE, body);
    }

    private static TableFunction unnest(CallSite call) {
        List<SqlType> types = new ArrayList<>();
        for (int i = 0; i < call.count(); i++) {
            if (call.type(i).id() != TypeId.ARRAY) {
                throw new SqlError(
                        SqlState.UNDEFINED_FUNCTION,
                        "function unnest(" + call.given(i).base() + ") does not exist");
            }
            types.add(call.type(i).element());
        }
        return call.generates(Collections.nCopies(types.size(), "unnest"), types, (environment, values) -> {
            if (values.length == 1 && values[0] != null) {
                return ListedRows.of(types.get(0), ArrayType.elements(values[0]).iterator());
            }
            List<@Nullable Object[]> rows = new ArrayList<>();
            for (int column = 0; column < values.length; column++) {
                Object array = values[column];
                int row = 0;
                for (Object element : ArrayType.elements(array == null ? List.of() : array)) {
                    if (row == rows.size()) {
                        rows.add(new Object[values.length]);
                    }
                    rows.get(row++)[column] = element;
                }
            }
            return new ListedRows(types, rows.iterator());
        });
    }

    private static List<@Nullable Object> filled(Arguments a) {
        if (a.nullable(1) == null || a.array(1).stream().anyMatch(Objects::isNull)) {
            throw new SqlError(SqlState.NULL_VALUE_NOT_ALLOWED, "dimension values cannot be null");
        }
        if (a.array(1).size() > 1) {
            throw SqlError.unsupported("an array of more than one dimension");
        }
        long length =
                a.array(1).isEmpty() ? 0 : (Long) requireNonNull(a.array(1).get(0));
        if (length < 0 || length > LONGEST_ARRAY) {
            throw new SqlError(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "array size exceeds the maximum allowed (" + LONGEST_ARRAY + ")");
        }
        return ArrayType.valueOf(Collections.<@Nullable Object>nCopies((int) length, a.nullable(0)));
    }

    private static boolean hasDimension(Arguments a) {
        return a.whole(1) == 1 && !a.array(0).isEmpty();
    }

    private static List<@Nullable Object> trimmed(List<@Nullable Object> elements, long count) {
        if (count < 0 || count > elements.size()) {
            throw new SqlError(
                    SqlState.ARRAY_SUBSCRIPT_ERROR,
                    "number of elements to trim must be between 0 and " + elements.size());
        }
        return elements.subList(0, elements.size() - (int) count);
    }

    private static @Nullable String joined(SqlType type, Arguments a) {
        if (a.nullable(0) == null || a.nullable(1) == null) {
            return null;
        }
        StringJoiner out = new StringJoiner(a.text(1));
        for (Object element : a.array(0)) {
            Heap.requireValue(out.length());
            if (element != null) {
                out.add(type.format(element, a.environment()));
            } else if (a.count() > 2 && a.nullable(2) != null) {
                out.add(a.text(2));
            }
        }
        return out.toString();
    }

    private static boolean isSought(CallSite call, Arguments a, @Nullable Object element) {
        Object sought = a.nullable(1);
        if (element == null || sought == null) {
            return element == sought;
        }
        return call.type(1).compare(element, sought) == 0;
    }

    private static List<Long> positions(CallSite call, Arguments a) {
        List<Long> found = new ArrayList<>();
        for (int i = 0; a.nullable(0) != null && i < a.array(0).size(); i++) {
            if (isSought(call, a, a.array(0).get(i))) {
                found.add(i + 1L);
            }
        }
        return found;
    }

    private static @Nullable Object replaced(CallSite call, Arguments a) {
        if (a.nullable(0) == null) {
            return null;
        }
        List<@Nullable Object> kept = new ArrayList<>();
        for (Object element : a.array(0)) {
            if (!isSought(call, a, element)) {
                kept.add(element);
            } else if (a.count() > 2) {
                kept.add(a.nullable(2));
            }
        }
        return ArrayType.valueOf(kept);
    }
}
