package io.colonnade.planner.functions.text;

import io.colonnade.error.SqlError;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Divides a match among a pattern's groups as PostgreSQL does: from left to right, each part takes the longest or the
 * shortest text that leaves a match for the rest. Java's engine is asked only whether a part matches a stretch.
 */
final class RegexSplit implements MatchResult {
    private static final int ENDS_TRIED_SINGLY = 64;

    private final RegexTree tree;
    private final Function<String, Matcher> matchers;
    private final String text;
    // Each group's start and end, worked out when one is first asked for.
    private final int[] bounds;
    private boolean divided;

    /** {@code matchers} gives a matcher on the text for a part's source. */
    RegexSplit(RegexTree tree, Function<String, Matcher> matchers, String text, int start, int end) {
        this.tree = tree;
        this.matchers = matchers;
        this.text = text;
        this.bounds = new int[2 * tree.groupCount + 2];
        Arrays.fill(bounds, -1);
        bounds[0] = start;
        bounds[1] = end;
    }

    private void divide(RegexTree.Part part, int from, int to) {
        List<RegexTree.Part> parts = part.parts();
        switch (part.kind()) {
            case PLAIN -> {}
            case GROUP -> {
                bounds[2 * part.number()] = from;
                bounds[2 * part.number() + 1] = to;
                divide(parts.get(0), from, to);
            }
            case CHOICE ->
                parts.stream()
                        .filter(branch -> matches(branch.source(), from, to))
                        .findFirst()
                        .ifPresent(branch -> divide(branch, from, to));
            case SEQUENCE -> divideSequence(parts, from, to);
            case REPETITION -> divideLastRound(parts.get(0), part.number(), from, to);
        }
    }

    private void divideSequence(List<RegexTree.Part> parts, int from, int to) {
        int start = from;
        for (int i = 0; i < parts.size(); i++) {
            String rest = parts.subList(i + 1, parts.size()).stream()
                    .map(RegexTree.Part::source)
                    .collect(Collectors.joining());
            int end = i == parts.size() - 1 ? to : endOf(parts.get(i), rest, start, start, to);
            divide(parts.get(i), start, end);
            start = end;
        }
    }

    private void divideLastRound(RegexTree.Part round, int most, int from, int to) {
        if (from == to && (round.preference() == RegexTree.Preference.SHORTEST || !matches(round.source(), from, to))) {
            return;
        }
        int start = from;
        for (int left = most - 1; start < to && left > 0; left--) {
            String rest = "(?:" + round.source() + "){0," + (most == Integer.MAX_VALUE ? "" : left) + "}";
            int end = endOf(round, rest, start, start + 1, to);
            if (end == to) {
                break;
            }
            start = end;
        }
        divide(round, start, to);
    }

    /** Where a part that starts at {@code from} ends, at {@code earliest} or later, if {@code rest} is to reach {@code to}. */
    private int endOf(RegexTree.Part part, String rest, int from, int earliest, int to) {
        int step = part.preference() == RegexTree.Preference.SHORTEST ? 1 : -1;
        // A test that fails is usually quick, so the one that failed last goes first.
        boolean restFirst = false;
        for (int end = step > 0 ? earliest : latestEnd(part.source(), from, to);
                end >= earliest && end <= to;
                end += step) {
            if (Regex.isBoundary(text, end)
                    && (restFirst ? matches(rest, end, to) : matches(part.source(), from, end))) {
                if (restFirst ? matches(part.source(), from, end) : matches(rest, end, to)) {
                    return end;
                }
                restFirst = !restFirst;
            }
        }
        throw SqlError.unsupported("dividing this match among the groups of its regular expression");
    }

    /** A place that no match from {@code from} passes, since one that fails without reaching an end fails for all later ends. */
    private int latestEnd(String source, int from, int to) {
        int latest = to;
        for (int reached = from; latest - reached > ENDS_TRIED_SINGLY; ) {
            int middle = (reached + latest) >>> 1;
            middle += Regex.isBoundary(text, middle) ? 0 : 1;
            if (matches(source, from, middle) || matchers.apply(source).hitEnd()) {
                reached = middle;
            } else {
                latest = middle;
            }
        }
        return latest;
    }

    private boolean matches(String source, int from, int to) {
        return matchers.apply(source).region(from, to).matches();
    }

    private int bound(int place) {
        if (place > 1 && !divided) {
            divided = true;
            try {
                divide(tree.root, bounds[0], bounds[1]);
            } catch (StackOverflowError e) {
                throw Regex.tooComplex();
            }
        }
        return bounds[place];
    }

    @Override
    public int start() {
        return start(0);
    }

    @Override
    public int start(int group) {
        return bound(2 * group);
    }

    @Override
    public int end() {
        return end(0);
    }

    @Override
    public int end(int group) {
        return bound(2 * group + 1);
    }

    @Override
    public String group() {
        return text.substring(start(), end());
    }

    @Override
    public @Nullable String group(int group) {
        return start(group) < 0 ? null : text.substring(start(group), end(group));
    }

    @Override
    public int groupCount() {
        return tree.groupCount;
    }
}
