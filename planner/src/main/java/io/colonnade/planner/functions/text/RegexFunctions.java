package io.colonnade.planner.functions.text;

import static io.colonnade.planner.types.Types.BOOLEAN;
import static io.colonnade.planner.types.Types.CHAR;
import static io.colonnade.planner.types.Types.INTEGER;
import static io.colonnade.planner.types.Types.TEXT;
import static io.colonnade.planner.types.Types.arrayOf;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.Kernel.Body;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Declarations.Form;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.ListedRows;
import io.colonnade.planner.functions.number.MathFunctions;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.resource.Heap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** Declares the functions and operators of regular expressions. */
public final class RegexFunctions {
    private static final long ALL = Long.MAX_VALUE;

    private RegexFunctions() {}

    public static void declare(Declarations f) {
        if (f.named(
                "~", "Whether a regular expression matches somewhere in the text; before an integer, bitwise NOT.")) {
            matching(f, "");
            MathFunctions.declareComplement(f);
        }
        if (f.named("~*", "Like `~`, in any letter case.")) {
            matching(f, "i");
        }
        if (f.named("regexp_like", "Like `~`, with flags.")) {
            f.takes(TEXT, TEXT, TEXT)
                    .optional(1)
                    .returns(BOOLEAN, a -> Regex.of(a.text(1), a.textOr(2, "")).occursIn(a.text(0)));
        }
        if (f.named("similar_to_escape", "A `SIMILAR TO` pattern as a regular expression.")) {
            f.takes(TEXT, TEXT).optional(1).returns(TEXT, a -> RegexSyntax.ofSimilar(a.text(0), a.textOr(1, "\\")));
        }
        if (f.named(
                "regexp_replace", "Replaces the first match, every one with the flag g, or the n-th from a start.")) {
            f.takes(TEXT, TEXT, TEXT, TEXT)
                    .optional(1)
                    .returns(TEXT, a -> replace(a, 0, a.textOr(3, "").contains("g") ? 0 : 1, a.textOr(3, "")));
            f.takes(TEXT, TEXT, TEXT, INTEGER, INTEGER, TEXT)
                    .optional(2)
                    .returns(TEXT, a -> replace(a, number(a, 3, 1, 1) - 1, number(a, 4, 0, 1), a.textOr(5, "")));
        }
        if (f.named("regexp_match", "The groups of the first match, or the match itself if there are none.")) {
            f.takes(TEXT, TEXT, TEXT)
                    .optional(1)
                    .returns(
                            arrayOf(TEXT),
                            a -> matches(a, a.textOr(2, ""), 0, 1).stream()
                                    .map(RegexFunctions::groups)
                                    .findFirst()
                                    .orElse(null));
        }
        if (f.named(
                Form.TABLE,
                "regexp_matches",
                "Like `regexp_match`, as a row; with the flag g, a row for each match.")) {
            rows(
                    f,
                    arrayOf(TEXT),
                    a ->
                            matches(
                                            a,
                                            a.textOr(2, "").replace("g", ""),
                                            0,
                                            a.textOr(2, "").contains("g") ? ALL : 1)
                                    .stream()
                                    .map(RegexFunctions::groups)
                                    .toList());
        }
        if (f.named("regexp_split_to_array", "The text between the matches.")) {
            f.takes(TEXT, TEXT, TEXT).optional(1).returns(arrayOf(TEXT), a -> ArrayType.valueOf(split(a)));
        }
        if (f.named(Form.TABLE, "regexp_split_to_table", "The text between the matches, as rows.")) {
            rows(f, TEXT, RegexFunctions::split);
        }
        if (f.named("regexp_count", "The number of matches, from a start.")) {
            f.takes(TEXT, TEXT, INTEGER, TEXT).optional(2).returns(INTEGER, a -> (long)
                    matches(a, a.textOr(3, ""), number(a, 2, 1, 1) - 1, ALL).size());
        }
        if (f.named("regexp_substr", "The n-th match from a start, or one of its groups.")) {
            f.takes(TEXT, TEXT, INTEGER, INTEGER, TEXT, INTEGER).optional(4).returns(TEXT, a -> {
                MatchResult match = nth(a, 4);
                return match == null ? null : match.group((int) number(a, 5, 0, 0));
            });
        }
        if (f.named(
                "regexp_instr", "Where the n-th match from a start begins or, given 1, ends; 0 if there is none.")) {
            f.takes(TEXT, TEXT, INTEGER, INTEGER, INTEGER, TEXT, INTEGER)
                    .optional(5)
                    .returns(INTEGER, a -> {
                        if (number(a, 4, 0, 0) > 1) {
                            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "argument 5 must be 0 or 1");
                        }
                        MatchResult match = nth(a, 5);
                        int group = (int) number(a, 6, 0, 0);
                        return match == null || match.start(group) < 0
                                ? 0L
                                : a.text(0)
                                                .codePointCount(
                                                        0,
                                                        number(a, 4, 0, 0) == 0 ? match.start(group) : match.end(group))
                                        + 1L;
                    });
        }
    }
    /** The first group of the first match, or the match itself. */
    static @Nullable Object firstPart(String text, String pattern) {
        List<MatchResult> found = Regex.of(pattern, "").matches(text, 0, 1);
        return found.isEmpty() ? null : groups(found.get(0)).get(0);
    }

    private static void matching(Declarations f, String flags) {
        Body general = a -> Regex.of(a.text(1), flags).occursIn(a.text(0));
        Kernel.Preparer prepare = constants -> {
            Regex regex = Regex.of(constants.text(1), flags);
            return (Kernel.BytesToLong) (data, from, to) -> regex.occursIn(Utf8.text(data, from, to)) ? 1 : 0;
        };
        for (SqlType type : List.of(TEXT, CHAR)) {
            f.takes(type, TEXT).runs(BOOLEAN, new Kernel.Preparing(0, prepare, general));
        }
    }

    private static void rows(Declarations f, SqlType type, Function<Arguments, List<?>> values) {
        f.takes(TEXT, TEXT, TEXT)
                .optional(1)
                .specialized(
                        type,
                        call -> call.generates((environment, given) -> {
                            Arguments a = Arguments.of(environment, given);
                            return a.hasNull()
                                    ? ListedRows.none()
                                    : ListedRows.of(type, values.apply(a).iterator());
                        }));
    }

    private static List<MatchResult> matches(Arguments a, String flags, long start, long limit) {
        return Regex.of(a.text(1), flags).matches(a.text(0), start, limit);
    }
    /** The match that arguments 2 and 3 choose, if it has the group that follows the flags. */
    private static @Nullable MatchResult nth(Arguments a, int flags) {
        long n = number(a, 3, 1, 1);
        long group = number(a, flags + 1, 0, 0);
        List<MatchResult> found = matches(a, a.textOr(flags, ""), number(a, 2, 1, 1) - 1, n);
        return found.size() < n || found.get(0).groupCount() < group ? null : found.get(found.size() - 1);
    }

    private static long number(Arguments a, int index, long least, long absent) {
        if (index < a.count() && a.whole(index) < least) {
            throw new SqlError(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "invalid value for argument " + (index + 1) + ": " + a.whole(index));
        }
        return index < a.count() ? a.whole(index) : absent;
    }

    private static List<@Nullable Object> groups(MatchResult match) {
        List<@Nullable Object> groups = new ArrayList<>();
        for (int group = Math.min(1, match.groupCount()); group <= match.groupCount(); group++) {
            groups.add(match.group(group));
        }
        return ArrayType.valueOf(groups);
    }
    /** Replaces match number {@code only}, or all if that is zero. */
    private static String replace(Arguments a, long start, long only, String flags) {
        String text = a.text(0);
        StringBuilder out = new StringBuilder();
        int copied = 0;
        int number = 0;
        for (MatchResult match : matches(a, flags.replace("g", ""), start, only == 0 ? ALL : only)) {
            if (++number >= only) {
                expand(a.text(2), match, out.append(text, copied, match.start()));
                copied = match.end();
            }
        }
        return out.append(text, copied, text.length()).toString();
    }

    private static void expand(String replacement, MatchResult match, StringBuilder out) {
        int at = 0;
        while (at < replacement.length()) {
            char next = replacement.charAt(at++);
            int group = next == '\\' && at < replacement.length() ? "&123456789\\".indexOf(replacement.charAt(at)) : -1;
            if (group < 0 || group > 9) {
                out.append(next);
            } else if (group <= match.groupCount() && match.start(group) >= 0) {
                out.append(match.group(group));
            }
            at += group < 0 ? 0 : 1;
            if (group >= 0 || at == replacement.length()) {
                Heap.requireValue(out.length());
            }
        }
    }
    /** An empty match at either end, or right after another match, splits nothing. */
    private static List<String> split(Arguments a) {
        String text = a.text(0);
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (MatchResult match : matches(a, a.textOr(2, ""), 0, ALL)) {
            if (match.start() < text.length() && match.end() > start) {
                parts.add(text.substring(start, match.start()));
                start = match.end();
            }
        }
        parts.add(text.substring(start));
        return parts;
    }
}
