package io.colonnade.planner.functions.text;

import static io.colonnade.planner.types.Types.BOOLEAN;
import static io.colonnade.planner.types.Types.CHAR;
import static io.colonnade.planner.types.Types.INTEGER;
import static io.colonnade.planner.types.Types.TEXT;
import static io.colonnade.planner.types.Types.arrayOf;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Arguments;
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
    /** Makes a function of the text from a call's other arguments, which are mostly constants. */
    private interface ForPattern {
        Function<String, @Nullable Object> prepare(Arguments a);
    }

    private RegexFunctions() {}

    public static void declare(Declarations f) {
        if (f.named(
                "~", "Whether a regular expression matches somewhere in the text; before an integer, bitwise NOT.")) {
            f.takes(TEXT, TEXT).runs(BOOLEAN, test(""));
            f.takes(CHAR, TEXT).runs(BOOLEAN, test(""));
            MathFunctions.declareComplement(f);
        }
        if (f.named("~*", "Like `~`, in any letter case.")) {
            f.takes(TEXT, TEXT).runs(BOOLEAN, test("i"));
            f.takes(CHAR, TEXT).runs(BOOLEAN, test("i"));
        }
        if (f.named("regexp_like", "Like `~`, with flags.")) {
            f.takes(TEXT, TEXT, TEXT).optional(1).runs(BOOLEAN, test(""));
        }
        if (f.named("similar_to_escape", "A `SIMILAR TO` pattern as a regular expression.")) {
            f.takes(TEXT, TEXT).optional(1).returns(TEXT, a -> RegexSyntax.ofSimilar(a.text(0), a.textOr(1, "\\")));
        }
        if (f.named(
                "regexp_replace", "Replaces the first match, every one with the flag g, or the n-th from a start.")) {
            f.takes(TEXT, TEXT, TEXT, TEXT)
                    .optional(1)
                    .runs(TEXT, kernel(a -> replacer(a, 0, a.textOr(3, "").contains("g") ? 0 : 1, a.textOr(3, ""))));
            f.takes(TEXT, TEXT, TEXT, INTEGER, INTEGER, TEXT)
                    .optional(2)
                    .runs(TEXT, kernel(a -> replacer(a, number(a, 3, 1, 1) - 1, number(a, 4, 0, 1), a.textOr(5, ""))));
        }
        if (f.named("regexp_match", "The groups of the first match, or the match itself if there are none.")) {
            f.takes(TEXT, TEXT, TEXT)
                    .optional(1)
                    .runs(arrayOf(TEXT), kernel(a -> onMatch(search(a, 2), 0, 0, RegexFunctions::groups)));
        }
        if (f.named(
                Form.TABLE,
                "regexp_matches",
                "Like `regexp_match`, as a row; with the flag g, a row for each match.")) {
            rows(f, arrayOf(TEXT), RegexFunctions::allGroups);
        }
        if (f.named("regexp_split_to_array", "The text between the matches.")) {
            f.takes(TEXT, TEXT, TEXT).optional(1).returns(arrayOf(TEXT), a -> ArrayType.valueOf(split(a)));
        }
        if (f.named(Form.TABLE, "regexp_split_to_table", "The text between the matches, as rows.")) {
            rows(f, TEXT, RegexFunctions::split);
        }
        if (f.named("regexp_count", "The number of matches, from a start.")) {
            f.takes(TEXT, TEXT, INTEGER, TEXT).optional(2).runs(INTEGER, kernel(RegexFunctions::counter));
        }
        if (f.named("regexp_substr", "The n-th match from a start, or one of its groups.")) {
            f.takes(TEXT, TEXT, INTEGER, INTEGER, TEXT, INTEGER).optional(4).runs(TEXT, kernel(a -> {
                long group = number(a, 5, 0, 0);
                return onChosenMatch(a, 4, match -> group > match.groupCount() ? null : match.group((int) group));
            }));
        }
        if (f.named(
                "regexp_instr", "Where the n-th match from a start begins or, given 1, ends; 0 if there is none.")) {
            f.takes(TEXT, TEXT, INTEGER, INTEGER, INTEGER, TEXT, INTEGER)
                    .optional(5)
                    .runs(INTEGER, kernel(RegexFunctions::locator));
        }
    }

    /** The first group of the first match, or the match itself. With a third argument, the pattern is a SIMILAR one. */
    static Kernel substring() {
        return kernel(a -> {
            String pattern = a.count() > 2 ? RegexSyntax.ofSimilar(a.text(1), a.text(2)) : a.text(1);
            return onMatch(new RegexSearch(pattern, ""), 0, 0, match -> match.group(Math.min(1, match.groupCount())));
        });
    }

    private static Kernel kernel(ForPattern function) {
        Kernel.Preparer prepare = constants -> {
            Function<String, @Nullable Object> prepared = function.prepare(constants);
            return (Kernel.Body) a -> prepared.apply(a.text(0));
        };
        return new Kernel.Preparing(
                0, prepare, (Kernel.Body) a -> function.prepare(a).apply(a.text(0)));
    }

    private static Kernel test(String flags) {
        Kernel.Body general = a -> new RegexSearch(a.text(1), a.textOr(2, flags)).occursIn(a.slice(0));
        Kernel.Preparer prepare = constants -> {
            RegexSearch search = new RegexSearch(constants.text(1), constants.textOr(2, flags));
            return (Kernel.BytesToLong) (data, from, to) -> search.occursIn(data, from, to) ? 1 : 0;
        };
        return new Kernel.Preparing(0, prepare, general);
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

    /** For a call whose flags are the argument with this index. */
    private static RegexSearch search(Arguments a, int flags) {
        return new RegexSearch(a.text(1), a.textOr(flags, ""));
    }

    /** Gives NULL if there are too few matches. */
    private static Function<String, @Nullable Object> onMatch(
            RegexSearch search, long start, long skipped, Function<MatchResult, @Nullable Object> result) {
        return text -> {
            MatchResult match = search.in(text, start).after(skipped);
            return match == null ? null : result.apply(match);
        };
    }

    /** For the match that the third and fourth arguments choose. */
    private static Function<String, @Nullable Object> onChosenMatch(
            Arguments a, int flags, Function<MatchResult, @Nullable Object> result) {
        long start = number(a, 2, 1, 1) - 1;
        long skipped = number(a, 3, 1, 1) - 1;
        return onMatch(search(a, flags), start, skipped, result);
    }

    private static long number(Arguments a, int index, long least, long absent) {
        if (index < a.count() && a.whole(index) < least) {
            throw new SqlError(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "invalid value for argument " + (index + 1) + ": " + a.whole(index));
        }
        return index < a.count() ? a.whole(index) : absent;
    }

    private static Function<String, @Nullable Object> counter(Arguments a) {
        long start = number(a, 2, 1, 1) - 1;
        RegexSearch search = search(a, 3);
        return text -> {
            long count = 0;
            for (search.in(text, start); search.next() != null; ) {
                count++;
            }
            return count;
        };
    }

    private static Function<String, @Nullable Object> locator(Arguments a) {
        long side = number(a, 4, 0, 0);
        if (side > 1) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "argument 5 must be 0 or 1");
        }
        int group = (int) number(a, 6, 0, 0);
        Function<String, @Nullable Object> place = onChosenMatch(
                a, 5, match -> group > match.groupCount() ? -1 : side == 0 ? match.start(group) : match.end(group));
        return text -> place.apply(text) instanceof Integer at && at >= 0 ? text.codePointCount(0, at) + 1L : 0L;
    }

    private static List<@Nullable Object> groups(MatchResult match) {
        List<@Nullable Object> groups = new ArrayList<>();
        for (int group = Math.min(1, match.groupCount()); group <= match.groupCount(); group++) {
            groups.add(match.group(group));
        }
        return ArrayType.valueOf(groups);
    }

    private static List<?> allGroups(Arguments a) {
        String flags = a.textOr(2, "");
        RegexSearch search = new RegexSearch(a.text(1), flags.replace("g", "")).in(a.text(0), 0);
        List<Object> rows = new ArrayList<>();
        for (MatchResult match = search.next(); match != null; match = flags.contains("g") ? search.next() : null) {
            rows.add(groups(match));
        }
        return rows;
    }

    /** Replaces match number {@code only}, or all if that is zero. */
    private static Function<String, @Nullable Object> replacer(Arguments a, long start, long only, String flags) {
        RegexSearch search = new RegexSearch(a.text(1), flags.replace("g", ""));
        String replacement = a.text(2);
        return text -> {
            StringBuilder out = new StringBuilder(text.length());
            int copied = 0;
            for (MatchResult match = search.in(text, start).after(only - 1);
                    match != null;
                    match = only == 0 ? search.next() : null) {
                expand(replacement, match, out.append(text, copied, match.start()));
                copied = match.end();
            }
            return out.append(text, copied, text.length()).toString();
        };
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
        RegexSearch search = search(a, 2).in(text, 0);
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (MatchResult match = search.next(); match != null; match = search.next()) {
            if (match.start() < text.length() && match.end() > start) {
                parts.add(text.substring(start, match.start()));
                start = match.end();
            }
        }
        parts.add(text.substring(start));
        return parts;
    }
}
