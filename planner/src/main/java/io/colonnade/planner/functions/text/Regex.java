package io.colonnade.planner.functions.text;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Memo;
import io.colonnade.resource.Cancellation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A compiled regular expression. Backtracking can take very long, so matching has a budget and can be cancelled. */
final class Regex {
    private static final Memo<List<String>, Regex> COMPILED = new Memo<>(key -> new Regex(key.get(0), key.get(1)));
    private static final Pattern EMBEDDED_FLAGS = Pattern.compile("\\(\\?([a-z]+)\\)");

    private static final String PAST_PREVIOUS_MATCH = "(?![\\s\\S]*?\\G)";
    static final int LONGEST_PATTERN = 100_000;

    private final Pattern pattern;
    private final int flags;
    // Absent where Java's match and groups are PostgreSQL's as they come.
    private final @Nullable RegexTree tree;
    private final Map<String, Pattern> parts = new ConcurrentHashMap<>();

    private Regex(String source, String givenFlags) {
        if (source.length() > LONGEST_PATTERN) {
            throw RegexSyntax.invalid("regular expression is longer than " + LONGEST_PATTERN + " characters");
        }
        Matcher embedded = EMBEDDED_FLAGS.matcher(source);
        boolean hasFlags = embedded.lookingAt();
        String body = hasFlags ? source.substring(embedded.end()) : source;
        flags = flags(givenFlags + (hasFlags ? embedded.group(1) : ""));
        boolean literal = (flags & Pattern.LITERAL) != 0;
        try {
            Pattern written = Pattern.compile(
                    literal ? body : new RegexSyntax(body, (flags & Pattern.MULTILINE) != 0).translate(), flags);
            RegexTree parsed = new RegexTree(literal ? "" : written.pattern());
            tree = parsed.hasChoices ? parsed : null;
            pattern = parsed.hasChoices && !parsed.hasBackReference
                    ? Pattern.compile(parsed.root.source(), flags)
                    : written;
        } catch (PatternSyntaxException e) {
            throw RegexSyntax.invalid(e.getDescription());
        }
    }

    static Regex of(String source, String flags) {
        return COMPILED.get(List.of(source, flags));
    }

    private static int flags(String letters) {
        int flags = Pattern.DOTALL | Pattern.UNIX_LINES | Pattern.UNICODE_CHARACTER_CLASS;
        for (int i = 0; i < letters.length(); i++) {
            flags = switch (letters.charAt(i)) {
                case 'i' -> flags | Pattern.CASE_INSENSITIVE;
                case 'c' -> flags & ~Pattern.CASE_INSENSITIVE;
                case 'n', 'm' -> (flags | Pattern.MULTILINE) & ~Pattern.DOTALL;
                case 's' -> (flags & ~Pattern.MULTILINE) | Pattern.DOTALL;
                case 'q' -> flags | Pattern.LITERAL;
                case 't' -> flags;
                case 'b', 'e', 'p', 'w', 'x' ->
                    throw SqlError.unsupported("regular expression option \"" + letters.charAt(i) + "\"");
                default ->
                    throw new SqlError(
                            SqlState.INVALID_PARAMETER_VALUE,
                            "invalid regular expression option: \"" + letters.charAt(i) + "\"");
            };
        }
        return flags;
    }

    boolean occursIn(String text) {
        try {
            return pattern.matcher(new Watched(text)).useTransparentBounds(true).find();
        } catch (StackOverflowError e) {
            throw tooComplex();
        }
    }
    /** Up to {@code limit} matches that do not overlap, from a character counted from zero. */
    List<MatchResult> matches(String text, long start, long limit) {
        List<MatchResult> found = new ArrayList<>();
        if (tree != null && tree.hasBackReference) {
            throw SqlError.unsupported(
                    "taking apart the match of a regular expression with both a back reference and a choice, repeated group or non-greedy quantifier");
        }
        Watched watched = new Watched(text);
        Matcher matcher = matcher(pattern, watched);
        Map<String, Matcher> partMatchers = new HashMap<>();
        Function<String, Matcher> matchers =
                part -> partMatchers.computeIfAbsent(part, source -> matcher(part(source), watched));
        int at = start > text.codePointCount(0, text.length()) ? text.length() + 1 : text.offsetByCodePoints(0, (int) start);
        try {
            while (found.size() < limit && at <= text.length() && matcher.find(at)) {
                MatchResult match = tree == null
                        ? matcher.toMatchResult()
                        : new RegexSplit(
                                tree,
                                matchers,
                                text,
                                matcher.start(),
                                tree.root.preference() == RegexTree.Preference.SHORTEST
                                        ? shortestEnd(matcher, text)
                                        : longestEnd(matcher, watched));
                Cancellation.poll();
                found.add(match);
                at = match.end() > match.start()
                        ? match.end()
                        : match.end() == text.length() ? match.end() + 1 : text.offsetByCodePoints(match.end(), 1);
            }
        } catch (StackOverflowError e) {
            throw tooComplex();
        }
        return found;
    }

    private static Matcher matcher(Pattern pattern, Watched text) {
        return pattern.matcher(text).useAnchoringBounds(false).useTransparentBounds(true);
    }

    /** After a find: the end of the shortest match from there, by bisection. Mostly the first try settles it. */
    private static int shortestEnd(Matcher matcher, String text) {
        int start = matcher.start();
        int best = matcher.end();
        for (int earliest = start, limit = best - 1; earliest < best; limit = (earliest + best - 1) >>> 1) {
            if (matcher.region(start, isBoundary(text, limit) ? limit : limit - 1)
                    .lookingAt()) {
                best = matcher.end();
            } else {
                earliest = limit + 1;
            }
        }
        return best;
    }

    /** After a find: the end of the longest match from there, tried while more text could help. */
    private int longestEnd(Matcher matcher, Watched watched) {
        String text = watched.text;
        int start = matcher.start();
        int best = matcher.end();
        for (int end = best + 1; end <= text.length(); end++) {
            if (isBoundary(text, end) && matcher.region(start, end).matches()) {
                best = end;
            } else if (isBoundary(text, end) && !matcher.hitEnd()) {
                break;
            } else if (end - best > best - start) {
                return furthestEnd(watched, start);
            }
        }
        return best;
    }

    /** Asks for ever longer matches, which beats trying each end where the text goes on far past a short match. */
    private int furthestEnd(Watched text, int start) {
        Matcher matcher = matcher(pattern, text).region(start, text.length());
        Pattern longer = part("(?:" + pattern.pattern() + ")" + PAST_PREVIOUS_MATCH);
        int end = start;
        while (matcher.lookingAt()) {
            end = matcher.end();
            matcher.usePattern(longer);
        }
        return end;
    }

    private Pattern part(String source) {
        return parts.computeIfAbsent(source, same -> Pattern.compile(same, flags));
    }

    static boolean isBoundary(String text, int at) {
        return at == text.length() || !Character.isLowSurrogate(text.charAt(at));
    }

    static SqlError tooComplex() {
        return RegexSyntax.invalid("regular expression is too complex for a text of this length");
    }

    /** Counts the matcher's steps, of which it may take a fixed number and some more for each character. */
    private static final class Watched implements CharSequence {
        private static final long FREE_STEPS = 50_000_000;
        private static final long STEPS_PER_CHARACTER = 200;

        private final String text;
        private long steps;

        Watched(String text) {
            this.text = text;
        }

        private void step() {
            if ((++steps & 0xFF) == 0) {
                Cancellation.poll();
                if (steps > FREE_STEPS + STEPS_PER_CHARACTER * text.length()) {
                    throw tooComplex();
                }
            }
        }

        @Override
        public char charAt(int index) {
            step();
            return text.charAt(index);
        }

        @Override
        public int length() {
            step();
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
