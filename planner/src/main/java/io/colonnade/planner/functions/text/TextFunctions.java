package io.colonnade.planner.functions.text;

import static io.colonnade.planner.types.Types.BOOLEAN;
import static io.colonnade.planner.types.Types.BYTEA;
import static io.colonnade.planner.types.Types.CHAR;
import static io.colonnade.planner.types.Types.INTEGER;
import static io.colonnade.planner.types.Types.TEXT;
import static io.colonnade.planner.types.Types.arrayOf;

import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.Body;
import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.Kernel.BytesToBytes;
import io.colonnade.planner.functions.Kernel.BytesToLong;
import io.colonnade.planner.functions.ListedRows;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.Polymorphic;
import io.colonnade.planner.types.SqlType;
import io.colonnade.resource.Heap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Declares the functions that measure, cut and build text. */
public final class TextFunctions {
    private TextFunctions() {}

    public static void declare(Declarations f) {
        declareMeasures(f);
        declareParts(f);
        declareChanges(f);
        declareJoins(f);
    }

    private static void declareMeasures(Declarations f) {
        if (f.named(
                "length char_length character_length", "The number of characters, or of bytes in a binary string.")) {
            f.takes(TEXT).infallible().runs(INTEGER, new ByteKernels.Length());
            f.takes(BYTEA).infallible().runs(INTEGER, (BytesToLong) (data, from, to) -> to - from);
        }
        if (f.named("octet_length", "The number of bytes.")) {
            for (SqlType type : List.of(TEXT, CHAR, BYTEA)) {
                f.takes(type).infallible().runs(INTEGER, (BytesToLong) (data, from, to) -> to - from);
            }
        }
        if (f.named("bit_length", "The number of bits.")) {
            for (SqlType type : List.of(TEXT, BYTEA)) {
                f.takes(type).runs(INTEGER, (BytesToLong) (data, from, to) -> INTEGER.checked(8L * (to - from)));
            }
        }
        if (f.named(
                "position strpos",
                "Where the second string first stands in the first, from 1; 0 if nowhere. Also `POSITION(part IN text)`.")) {
            Body general = a -> Strings.position(a.text(0), a.text(1));
            f.takes(TEXT, TEXT)
                    .infallible()
                    .runs(
                            INTEGER,
                            new Kernel.Preparing(
                                    0,
                                    (environment, constants) -> constants[1] instanceof String part && !part.isEmpty()
                                            ? ByteKernels.finder(Utf8.bytes(part))
                                            : null,
                                    general));
            f.takes(BYTEA, BYTEA)
                    .infallible()
                    .returns(
                            INTEGER,
                            a -> a.bytes(1).length == 0
                                    ? 1L
                                    : Utf8.indexOf(a.bytes(0), 0, a.bytes(0).length, a.bytes(1)) + 1L);
        }
        if (f.named("starts_with ^@", "Whether the text begins with the prefix.")) {
            f.takes(TEXT, TEXT).infallible().returns(BOOLEAN, a -> a.text(0).startsWith(a.text(1)));
        }
        if (f.named("ascii", "The code point of the first character.")) {
            f.takes(TEXT)
                    .infallible()
                    .returns(
                            INTEGER,
                            a -> a.text(0).isEmpty() ? 0L : (long) a.text(0).codePointAt(0));
        }
        if (f.named("chr", "The character of a code point.")) {
            f.takes(INTEGER).returns(TEXT, a -> Strings.character(a.whole(0)));
        }
    }

    private static void declareParts(Declarations f) {
        if (f.named("substring", "Like `substr`; or the part that a regular expression or SIMILAR pattern matches.")) {
            declareSubstring(f);
            f.takes(TEXT, TEXT, TEXT)
                    .optional(1)
                    .returns(
                            TEXT,
                            a -> RegexFunctions.firstPart(
                                    a.text(0),
                                    a.count() > 2 ? RegexSyntax.ofSimilar(a.text(1), a.text(2)) : a.text(1)));
        }
        if (f.named("substr", "The characters from a place on, perhaps only so many.")) {
            declareSubstring(f);
        }
        declareEnds(f);
    }

    private static void declareSubstring(Declarations f) {
        f.takes(TEXT, INTEGER, INTEGER).optional(1).specialized(TEXT, TextFunctions::substring);
        f.takes(BYTEA, INTEGER, INTEGER).optional(1).returns(BYTEA, a -> {
            byte[] bytes = a.bytes(0);
            int start = (int) Math.min(bytes.length, Math.max(0, a.whole(1) - 1));
            return Arrays.copyOfRange(
                    bytes, start, (int) Math.min(bytes.length, Math.max(start, Strings.substringEnd(a))));
        });
    }

    private static void declareEnds(Declarations f) {
        if (f.named("left", "The first n characters; with a negative n, all but the last ones.")) {
            Body general = a ->
                    Strings.slice(a.text(0), 0, a.whole(1) < 0 ? Strings.length(a.text(0)) + a.whole(1) : a.whole(1));
            f.takes(TEXT, INTEGER)
                    .infallible()
                    .runs(
                            TEXT,
                            new Kernel.Preparing(
                                    0,
                                    (environment, constants) -> constants[1] instanceof Long count && count >= 0
                                            ? ByteKernels.slicer(0, count)
                                            : null,
                                    general));
        }
        if (f.named("right", "The last n characters; with a negative n, all but the first ones.")) {
            f.takes(TEXT, INTEGER)
                    .infallible()
                    .returns(
                            TEXT,
                            a -> Strings.slice(
                                    a.text(0),
                                    (a.whole(1) < 0 ? 0 : Strings.length(a.text(0))) - a.whole(1),
                                    Integer.MAX_VALUE));
        }
        if (f.named("btrim", "Removes spaces, or the given characters, from both ends. Also `TRIM`.")) {
            trimming(f, true, true);
        }
        if (f.named("ltrim", "Removes spaces, or the given characters, from the start.")) {
            trimming(f, true, false);
        }
        if (f.named("rtrim", "Removes spaces, or the given characters, from the end.")) {
            trimming(f, false, true);
        }
        if (f.named("split_part", "The n-th field between delimiters; a negative n counts from the end.")) {
            Body general = a -> Strings.field(a.text(0), a.text(1), a.whole(2));
            Kernel.Preparer prepare = (environment, constants) -> constants[1] instanceof String delimiter
                            && !delimiter.isEmpty()
                            && constants[2] instanceof Long number
                            && number > 0
                    ? ByteKernels.field(Utf8.bytes(delimiter), number)
                    : null;
            f.takes(TEXT, TEXT, INTEGER).runs(TEXT, new Kernel.Preparing(0, prepare, general));
        }
        if (f.named(
                "string_to_array", "The fields between delimiters; those equal to the third argument become NULL.")) {
            f.takes(TEXT, TEXT, TEXT)
                    .optional(1)
                    .seesNulls()
                    .returns(arrayOf(TEXT), a -> a.nullable(0) == null ? null : fields(a));
        }
        if (f.named(Declarations.Form.TABLE, "string_to_table", "Like `string_to_array`, as rows.")) {
            f.takes(TEXT, TEXT, TEXT)
                    .optional(1)
                    .specialized(
                            TEXT,
                            call -> call.generates((environment, values) -> values[0] == null
                                    ? ListedRows.none()
                                    : ListedRows.of(
                                            TEXT,
                                            fields(new Arguments(environment, values))
                                                    .iterator())));
        }
    }

    private static void declareChanges(Declarations f) {
        if (f.named("lower", "The text in lower case.")) {
            f.takes(TEXT).infallible().runs(TEXT, CaseMapping.LOWER);
        }
        if (f.named("upper", "The text in upper case.")) {
            f.takes(TEXT).infallible().runs(TEXT, CaseMapping.UPPER);
        }
        if (f.named("initcap", "Each word with a capital and the rest in lower case.")) {
            f.takes(TEXT).infallible().returns(TEXT, a -> Strings.capitalized(a.text(0)));
        }
        if (f.named("replace", "Replaces every occurrence of the second string by the third.")) {
            Body general = a -> Strings.replace(a.text(0), a.text(1), a.text(2));
            Kernel.Preparer prepare = (environment, constants) -> constants[1] instanceof String sought
                            && !sought.isEmpty()
                            && constants[2] instanceof String replacement
                    ? ByteKernels.replacer(Utf8.bytes(sought), Utf8.bytes(replacement))
                    : null;
            f.takes(TEXT, TEXT, TEXT).infallible().runs(TEXT, new Kernel.Preparing(0, prepare, general));
        }
        if (f.named("translate", "Replaces each character of the second string by its counterpart in the third.")) {
            f.takes(TEXT, TEXT, TEXT)
                    .infallible()
                    .returns(TEXT, a -> Strings.translate(a.text(0), a.text(1), a.text(2)));
        }
        if (f.named("overlay", "`OVERLAY(text PLACING new FROM start [FOR count])`: replaces a stretch.")) {
            f.takes(TEXT, TEXT, INTEGER, INTEGER)
                    .optional(1)
                    .returns(
                            TEXT,
                            a -> Strings.overlay(
                                    a.text(0),
                                    a.text(1),
                                    a.whole(2),
                                    a.count() > 3 ? a.whole(3) : Strings.length(a.text(1))));
        }
        if (f.named("reverse", "The characters in reverse order.")) {
            f.takes(TEXT)
                    .infallible()
                    .returns(TEXT, a -> new StringBuilder(a.text(0)).reverse().toString());
        }
        if (f.named("repeat", "The text so many times.")) {
            f.takes(TEXT, INTEGER).returns(TEXT, a -> Strings.repeat(a.text(0), a.whole(1)));
        }
        if (f.named("lpad", "Fills the text on the left, or cuts it, to a length.")) {
            f.takes(TEXT, INTEGER, TEXT)
                    .optional(1)
                    .returns(TEXT, a -> Strings.pad(a.text(0), a.whole(1), a.textOr(2, " "), true));
        }
        if (f.named("rpad", "Fills the text on the right, or cuts it, to a length.")) {
            f.takes(TEXT, INTEGER, TEXT)
                    .optional(1)
                    .returns(TEXT, a -> Strings.pad(a.text(0), a.whole(1), a.textOr(2, " "), false));
        }
        if (f.named("like_escape", "A LIKE pattern for the given escape character; what `ESCAPE` calls.")) {
            f.takes(TEXT, TEXT).returns(TEXT, a -> Like.withBackslashes(a.text(0), a.text(1)));
        }
    }

    private static void declareJoins(Declarations f) {
        if (f.named("concat", "Joins the text of the arguments that are not NULL.")) {
            f.takes(Polymorphic.ANY)
                    .variadic()
                    .stable()
                    .seesNulls()
                    .infallible()
                    .specialized(TEXT, call -> call.does(a -> joined(call, a, "", 0)));
        }
        if (f.named("concat_ws", "Like `concat`, with the first argument as a separator.")) {
            f.takes(TEXT, Polymorphic.ANY)
                    .variadic()
                    .stable()
                    .seesNulls()
                    .infallible()
                    .specialized(
                            TEXT, call -> call.does(a -> a.nullable(0) == null ? null : joined(call, a, a.text(0), 1)));
        }
    }

    private static void trimming(Declarations f, boolean left, boolean right) {
        f.takes(TEXT).infallible().runs(TEXT, (BytesToBytes) (data, from, to, out) -> {
            int start = from;
            int end = to;
            while (left && start < end && data[start] == ' ') {
                start++;
            }
            while (right && start < end && data[end - 1] == ' ') {
                end--;
            }
            out.appendBytes(data, start, end);
        });
        f.takes(TEXT, TEXT).infallible().returns(TEXT, a -> Strings.trim(a.text(0), a.text(1), left, right));
    }

    private static ScalarFunction substring(CallSite call) {
        Body general = a -> Strings.slice(a.text(0), a.whole(1) - 1, Strings.substringEnd(a));
        Kernel.Preparer prepare = (environment, constants) -> {
            Arguments a = new Arguments(environment, constants);
            long start = Math.max(0, a.whole(1) - 1);
            return a.count() > 2 && a.whole(2) < 0 ? null : ByteKernels.slicer(start, Strings.substringEnd(a) - start);
        };
        return call.with(
                        call.count() == 2
                                ? ScalarFunction.Trait.INFALLIBLE
                                : ScalarFunction.Trait.INFALLIBLE_ONCE_PREPARED)
                .runs(new Kernel.Preparing(0, prepare, general));
    }

    private static List<@Nullable Object> fields(Arguments a) {
        String text = a.text(0);
        Object nullText = a.count() > 2 ? a.nullable(2) : null;
        List<String> parts = text.isEmpty() || a.nullable(1) == null
                ? text.codePoints().mapToObj(Character::toString).toList()
                : Strings.split(text, a.text(1));
        List<@Nullable Object> fields = new ArrayList<>();
        for (String part : parts) {
            fields.add(part.equals(nullText) ? null : part);
        }
        return ArrayType.valueOf(fields);
    }

    private static String joined(CallSite call, Arguments a, String separator, int first) {
        StringJoiner out = new StringJoiner(separator);
        for (int i = first; i < a.count(); i++) {
            if (a.nullable(i) != null) {
                out.add(call.type(i).format(a.value(i), a.environment()));
                Heap.requireValue(out.length());
            }
        }
        return out.toString();
    }
}
