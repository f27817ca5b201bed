package io.colonnade.planner.functions.text;

import io.colonnade.error.SqlError;
import io.colonnade.planner.functions.Slice;
import io.colonnade.resource.Cancellation;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs a regular expression on text after text, for one thread. Backtracking has a budget and can be cancelled. */
final class RegexSearch {
    private static final String PAST_PREVIOUS_MATCH = "(?![\\s\\S]*?\\G)";
    private static final int TEXTS_BEFORE_AUTOMATON = 100;

    private final Regex regex;
    private final Watched watched = new Watched();
    private final Matcher matcher;
    private final Map<String, Matcher> partMatchers = new HashMap<>();
    private @Nullable RegexAutomaton automaton;
    private long textsSeen;
    private int nextStart;

    RegexSearch(String pattern, String flags) {
        regex = Regex.of(pattern, flags);
        matcher = matcher(regex.pattern);
    }

    boolean occursIn(byte[] data, int from, int to) {
        if (++textsSeen == TEXTS_BEFORE_AUTOMATON) {
            automaton = regex.newAutomaton();
        }
        int answer = automaton == null ? RegexAutomaton.UNDECIDED : automaton.search(data, from, to);
        if (answer != RegexAutomaton.UNDECIDED) {
            return answer == RegexAutomaton.FOUND;
        }
        watched.read(Utf8.text(data, from, to));
        try {
            return matcher.find(0);
        } catch (StackOverflowError e) {
            throw Regex.tooComplex();
        }
    }

    boolean occursIn(Slice text) {
        return occursIn(text.data(), text.from(), text.to());
    }

    /** Begins with another text, at a character counted from zero. */
    RegexSearch in(String text, long start) {
        if (regex.tree.hasChoices && regex.tree.hasBackReference) {
            throw SqlError.unsupported(
                    "taking apart the match of a regular expression with both a back reference and a choice, repeated group or non-greedy quantifier");
        }
        watched.read(text);
        nextStart = start > text.codePointCount(0, text.length())
                ? text.length() + 1
                : text.offsetByCodePoints(0, (int) start);
        return this;
    }

    /** The next match that overlaps no earlier one, if there is any. It holds until the next call. */
    @Nullable
    MatchResult next() {
        String text = watched.text;
        try {
            if (nextStart > text.length() || !matcher.find(nextStart)) {
                return null;
            }
            MatchResult match = !regex.tree.hasChoices
                    ? matcher
                    : new RegexSplit(
                            regex.tree,
                            this::partMatcher,
                            text,
                            matcher.start(),
                            regex.tree.root.preference() == RegexTree.Preference.SHORTEST
                                    ? shortestEnd(text)
                                    : longestEnd(text));
            Cancellation.poll();
            int end = match.end();
            nextStart = end > match.start() ? end : end == text.length() ? end + 1 : text.offsetByCodePoints(end, 1);
            return match;
        } catch (StackOverflowError e) {
            throw Regex.tooComplex();
        }
    }

    /** The match that follows after so many others. */
    @Nullable
    MatchResult after(long skipped) {
        MatchResult match = next();
        for (long left = skipped; left > 0 && match != null; left--) {
            match = next();
        }
        return match;
    }

    private Matcher matcher(Pattern pattern) {
        return pattern.matcher(watched).useAnchoringBounds(false).useTransparentBounds(true);
    }

    private Matcher partMatcher(String source) {
        return partMatchers.computeIfAbsent(source, same -> matcher(regex.part(same)));
    }

    /** After a find: the end of the shortest match from there, by bisection. Mostly the first try settles it. */
    private int shortestEnd(String text) {
        int start = matcher.start();
        int best = matcher.end();
        for (int earliest = start, limit = best - 1; earliest < best; limit = (earliest + best - 1) >>> 1) {
            if (matcher.region(start, Regex.isBoundary(text, limit) ? limit : limit - 1)
                    .lookingAt()) {
                best = matcher.end();
            } else {
                earliest = limit + 1;
            }
        }
        return best;
    }

    /** After a find: the end of the longest match from there, tried while more text could help. */
    private int longestEnd(String text) {
        int start = matcher.start();
        int best = matcher.end();
        for (int end = best + 1; end <= text.length(); end++) {
            if (Regex.isBoundary(text, end) && matcher.region(start, end).matches()) {
                best = end;
            } else if (Regex.isBoundary(text, end) && !matcher.hitEnd()) {
                break;
            } else if (end - best > best - start) {
                return furthestEnd(start, text.length());
            }
        }
        return best;
    }

    /** Asks for ever longer matches, which beats trying each end where the text goes on far past a short match. */
    private int furthestEnd(int start, int limit) {
        Matcher growing = matcher(regex.pattern).region(start, limit);
        Pattern longer = regex.part("(?:" + regex.pattern.pattern() + ")" + PAST_PREVIOUS_MATCH);
        int end = start;
        while (growing.lookingAt()) {
            end = growing.end();
            growing.usePattern(longer);
        }
        return end;
    }

    /** Counts the matcher's steps, of which it may take a fixed number and some more for each character. */
    private static final class Watched implements CharSequence {
        private static final long FREE_STEPS = 50_000_000;
        private static final long STEPS_PER_CHARACTER = 200;

        private String text = "";
        private long steps;

        void read(String next) {
            text = next;
            steps = 0;
        }

        private void step() {
            if ((++steps & 0xFF) == 0) {
                Cancellation.poll();
                if (steps > FREE_STEPS + STEPS_PER_CHARACTER * text.length()) {
                    throw Regex.tooComplex();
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
