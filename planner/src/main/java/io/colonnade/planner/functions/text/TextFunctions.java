package io.colonnade.planner.functions.text;

import static io.colonnade.planner.types.Types.BOOLEAN;
import static io.colonnade.planner.types.Types.BYTEA;
import static io.colonnade.planner.types.Types.CHAR;
import static io.colonnade.planner.types.Types.INTEGER;
import static io.colonnade.planner.types.Types.TEXT;
import static io.colonnade.planner.types.Types.arrayOf;

import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.Kernel.BytesToLong;
import io.colonnade.planner.functions.ListedRows;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.Slice;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.Polymorphic;
import io.colonnade.planner.types.SqlType;
import io.colonnade.resource.Heap;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Scratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
            f.takes(TEXT).infallible().runs(INTEGER, new Length());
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
            f.takes(TEXT, TEXT).infallible().returns(INTEGER, a -> Strings.position(a.slice(0), a.slice(1)));
            f.takes(BYTEA, BYTEA)
                    .infallible()
                    .returns(
                            INTEGER,
                            a -> a.bytes(1).length == 0
                                    ? 1L
                                    : Utf8.indexOf(a.bytes(0), 0, a.bytes(0).length, a.bytes(1)) + 1L);
        }
        if (f.named("starts_with ^@", "Whether the text begins with the prefix.")) {
            f.takes(TEXT, TEXT).infallible().returns(BOOLEAN, a -> Strings.startsWith(a.slice(0), a.slice(1)));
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
            f.takes(TEXT, TEXT, TEXT).optional(1).runs(TEXT, RegexFunctions.substring());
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
            f.takes(TEXT, INTEGER)
                    .infallible()
                    .writes(
                            TEXT,
                            (a, out) -> Strings.characters(
                                    a.slice(0),
                                    0,
                                    (a.whole(1) < 0 ? Strings.length(a.slice(0)) : 0) + a.whole(1),
                                    out));
        }
        if (f.named("right", "The last n characters; with a negative n, all but the first ones.")) {
            f.takes(TEXT, INTEGER)
                    .infallible()
                    .writes(
                            TEXT,
                            (a, out) -> Strings.characters(
                                    a.slice(0),
                                    (a.whole(1) < 0 ? 0 : Strings.length(a.slice(0))) - a.whole(1),
                                    Integer.MAX_VALUE,
                                    out));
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
            f.takes(TEXT, TEXT, INTEGER)
                    .writes(
                            TEXT,
                            (a, out) -> Strings.field(a.slice(0), a.slice(1).toArray(), a.whole(2), out));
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
                                            fields(Arguments.of(environment, values))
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
            f.takes(TEXT, TEXT, TEXT)
                    .infallible()
                    .writes(
                            TEXT,
                            (a, out) -> Strings.replace(a.slice(0), a.slice(1).toArray(), a.slice(2), out));
        }
        if (f.named("translate", "Replaces each character of the second string by its counterpart in the third.")) {
            f.takes(TEXT, TEXT, TEXT)
                    .infallible()
                    .writes(TEXT, (a, out) -> Strings.translate(a.slice(0), a.slice(1), a.slice(2), out));
        }
        if (f.named("overlay", "`OVERLAY(text PLACING new FROM start [FOR count])`: replaces a stretch.")) {
            f.takes(TEXT, TEXT, INTEGER, INTEGER)
                    .optional(1)
                    .writes(
                            TEXT,
                            (a, out) -> Strings.overlay(
                                    a.slice(0),
                                    a.slice(1),
                                    a.whole(2),
                                    a.count() > 3 ? a.whole(3) : Strings.length(a.slice(1)),
                                    out));
        }
        if (f.named("reverse", "The characters in reverse order.")) {
            f.takes(TEXT).infallible().writes(TEXT, (a, out) -> Strings.reverse(a.slice(0), out));
        }
        if (f.named("repeat", "The text so many times.")) {
            f.takes(TEXT, INTEGER).writes(TEXT, (a, out) -> Strings.repeat(a.slice(0), a.whole(1), out));
        }
        if (f.named("lpad", "Fills the text on the left, or cuts it, to a length.")) {
            f.takes(TEXT, INTEGER, TEXT)
                    .optional(1)
                    .writes(TEXT, (a, out) -> Strings.pad(a.slice(0), a.whole(1), spaceUnlessGiven(a, 2), true, out));
        }
        if (f.named("rpad", "Fills the text on the right, or cuts it, to a length.")) {
            f.takes(TEXT, INTEGER, TEXT)
                    .optional(1)
                    .writes(TEXT, (a, out) -> Strings.pad(a.slice(0), a.whole(1), spaceUnlessGiven(a, 2), false, out));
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
                    .specialized(TEXT, call -> call.writes((a, out) -> joined(call, a, false, out)));
        }
        if (f.named("concat_ws", "Like `concat`, with the first argument as a separator.")) {
            f.takes(TEXT, Polymorphic.ANY)
                    .variadic()
                    .stable()
                    .seesNulls()
                    .infallible()
                    .specialized(
                            TEXT, call -> call.writes((a, out) -> a.isNull(0) ? null : joined(call, a, true, out)));
        }
    }

    private static void trimming(Declarations f, boolean left, boolean right) {
        f.takes(TEXT, TEXT)
                .optional(1)
                .infallible()
                .writes(TEXT, (a, out) -> Strings.trim(a.slice(0), spaceUnlessGiven(a, 1), left, right, out));
    }

    private static Slice spaceUnlessGiven(Arguments a, int index) {
        return index < a.count() ? a.slice(index) : Strings.SPACE;
    }

    private static ScalarFunction substring(CallSite call) {
        Kernel.Writing general =
                (a, out) -> Strings.characters(a.slice(0), a.whole(1) - 1, Strings.substringEnd(a), out);
        Kernel.Preparer prepare = constants -> {
            if (constants.count() > 2 && constants.whole(2) < 0) {
                return null;
            }
            long from = constants.whole(1) - 1;
            long to = Strings.substringEnd(constants);
            return (Kernel.Writing) (a, out) -> Strings.characters(a.slice(0), from, to, out);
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
                : Strings.split(a.slice(0), a.slice(1).toArray());
        List<@Nullable Object> fields = new ArrayList<>();
        for (String part : parts) {
            fields.add(part.equals(nullText) ? null : part);
        }
        return ArrayType.valueOf(fields);
    }

    /** If {@code separated}, the first argument goes between the others. */
    private static ByteSink joined(CallSite call, Arguments a, boolean separated, ByteSink out) {
        int start = out.size();
        boolean begun = false;
        for (int i = separated ? 1 : 0; i < a.count(); i++) {
            if (!a.isNull(i)) {
                a.write(i, call.type(i), separated && begun ? a.slice(0).writeTo(out) : out);
                begun = true;
                Heap.requireValue(out.size() - start);
            }
        }
        return out;
    }

    private static final class Length implements BytesToLong {
        @Override
        public long apply(byte[] data, int from, int to) {
            return Utf8.length(data, from, to);
        }

        @Override
        public boolean applyToAll(BytesVector text, long[] out, Scratch scratch) {
            for (int row = 0; row < text.size(); row++) {
                out[row] = text.length(row);
            }
            return Utf8.isAscii(text.data(), text.offsets()[text.size()]);
        }
    }
}
