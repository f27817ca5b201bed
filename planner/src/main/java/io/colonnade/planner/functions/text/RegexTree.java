package io.colonnade.planner.functions.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The structure of a pattern that {@link RegexSyntax} has translated, divided where PostgreSQL divides it: around
 * groups, and where the preference for long or short matches changes.
 */
final class RegexTree {
    private static final Pattern QUANTIFIER = Pattern.compile("(?:([*+?])|\\{(\\d+)(,(\\d*))?})(\\??)");
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(?:x\\p{XDigit}{2}|u\\p{XDigit}{4}|\\d+|.)", Pattern.DOTALL);
    private static final Pattern OPENING = Pattern.compile("\\((\\?(?::|<?[=!]))?");
    private static final Pattern CONSTRAINT = Pattern.compile("(?<!\\[)\\^|\\(\\?<?[=!](?!\\))|\\\\[bBA]");
    private static final int UNBOUNDED = Integer.MAX_VALUE;

    enum Kind {
        PLAIN,
        GROUP,
        SEQUENCE,
        CHOICE,
        REPETITION
    }

    enum Preference {
        NONE,
        LONGEST,
        SHORTEST
    }

    /**
     * @param source the part as a pattern of its own, without groups
     * @param number of a group; for a repetition, the most times that it may match
     */
    record Part(Kind kind, String source, Preference preference, List<Part> parts, int number) {}

    final Part root;
    int groupCount;
    boolean hasBackReference;
    /** Without these, the first match that backtracking finds is PostgreSQL's in every group. */
    boolean hasChoices;

    private final String source;
    private int at;
    private int lookAroundDepth;

    RegexTree(String source) {
        this.source = source;
        this.root = choice();
    }

    private Part choice() {
        List<Part> branches = new ArrayList<>(List.of(branch()));
        while (source.startsWith("|", at)) {
            at++;
            hasChoices |= lookAroundDepth == 0;
            branches.add(branch());
        }
        if (branches.size() == 1) {
            return branches.get(0);
        }
        boolean plain = branches.stream()
                .allMatch(branch -> branch.kind == Kind.PLAIN && branch.preference != Preference.SHORTEST);
        String text = branches.stream().map(Part::source).collect(Collectors.joining("|", "(?:", ")"));
        return new Part(plain ? Kind.PLAIN : Kind.CHOICE, text, Preference.LONGEST, branches, 0);
    }

    private Part branch() {
        List<Part> pieces = new ArrayList<>();
        Part run = plain("", Preference.NONE);
        while (at < source.length() && source.charAt(at) != '|' && source.charAt(at) != ')') {
            Part piece = quantified();
            if (piece.kind == Kind.PLAIN && agree(run.preference, piece.preference)) {
                run = plain(run.source + piece.source, either(run.preference, piece.preference));
            } else {
                pieces.addAll(List.of(run, piece));
                run = plain("", Preference.NONE);
            }
        }
        pieces.add(run);
        pieces.removeIf(piece -> piece.kind == Kind.PLAIN && piece.source.isEmpty());
        return pieces.isEmpty() ? run : sequence(pieces);
    }

    private static Part sequence(List<Part> pieces) {
        Preference first = pieces.stream().map(Part::preference).reduce(Preference.NONE, RegexTree::either);
        return pieces.size() == 1
                ? pieces.get(0)
                : new Part(
                        Kind.SEQUENCE,
                        pieces.stream().map(Part::source).collect(Collectors.joining()),
                        first,
                        pieces,
                        0);
    }

    private Part quantified() {
        boolean bracketed = source.charAt(at) == '(';
        Part atom = atom();
        Matcher quantifier = take(QUANTIFIER);
        if (quantifier == null) {
            return atom;
        }
        String sign = quantifier.group(1);
        int least = sign == null ? Integer.parseInt(quantifier.group(2)) : sign.equals("+") ? 1 : 0;
        boolean exact = sign == null && quantifier.group(3) == null;
        int most = sign != null
                ? (sign.equals("?") ? 1 : UNBOUNDED)
                : exact ? least : quantifier.group(4).isEmpty() ? UNBOUNDED : Integer.parseInt(quantifier.group(4));
        boolean lazy = !quantifier.group(5).isEmpty();
        hasChoices |= lookAroundDepth == 0 && (lazy || bracketed);
        Preference preference = exact ? atom.preference : lazy ? Preference.SHORTEST : Preference.LONGEST;
        String text = repeated(bracketed ? "(?:" + atom.source + ")" : atom.source, least, most) + quantifier.group(5);
        if (most == 0 || (atom.kind == Kind.PLAIN && agree(preference, atom.preference))) {
            return plain(text, most == 0 ? Preference.NONE : preference);
        } else if (least == 0) {
            return new Part(Kind.REPETITION, text, preference, List.of(atom), most);
        }
        // Groups show the last round only, which gets what the earlier rounds leave.
        Part earlier =
                plain(repeated("(?:" + atom.source + ")", least - 1, most == UNBOUNDED ? most : most - 1), preference);
        return new Part(Kind.SEQUENCE, text, preference, List.of(earlier, atom), 0);
    }

    /** Java ends a loop at its first empty round, although a later one might pass a constraint; such rounds are written out. */
    private static String repeated(String atom, int least, int most) {
        int written = least > 1 && CONSTRAINT.matcher(atom).find() ? least - 1 : 0;
        if ((long) written * atom.length() > Regex.LONGEST_PATTERN) {
            throw RegexSyntax.invalid("regular expression is too complex");
        }
        return atom.repeat(written + 1) + "{" + (least - written) + "," + (most == UNBOUNDED ? "" : most - written)
                + "}";
    }

    private Part atom() {
        int start = at;
        Matcher opening = take(OPENING);
        if (opening != null) {
            return bracketed(opening.group());
        } else if (source.charAt(at) == '[') {
            for (int depth = 0; at == start || depth > 0; ) {
                depth += source.charAt(at) == '[' ? 1 : source.charAt(at) == ']' ? -1 : 0;
                at += source.charAt(at) == '\\' ? 2 : 1;
            }
        } else if (take(ESCAPE) != null) {
            hasBackReference |= source.charAt(start + 1) >= '1' && source.charAt(start + 1) <= '9';
        } else {
            at = source.offsetByCodePoints(at, 1);
        }
        return plain(source.substring(start, at), Preference.NONE);
    }

    private Part bracketed(String opening) {
        boolean looksAround = opening.length() > 1 && !opening.endsWith(":");
        int number = opening.length() == 1 ? ++groupCount : 0;
        lookAroundDepth += looksAround ? 1 : 0;
        Part inner = choice();
        lookAroundDepth -= looksAround ? 1 : 0;
        at++;
        if (looksAround) {
            return plain(opening + inner.source + ")", Preference.NONE);
        }
        return number == 0 ? inner : new Part(Kind.GROUP, inner.source, inner.preference, List.of(inner), number);
    }

    private @Nullable Matcher take(Pattern token) {
        Matcher matcher = token.matcher(source).region(at, source.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher;
    }

    private static Part plain(String source, Preference preference) {
        return new Part(Kind.PLAIN, source, preference, List.of(), 0);
    }

    private static boolean agree(Preference one, Preference other) {
        return one == other || one == Preference.NONE || other == Preference.NONE;
    }

    private static Preference either(Preference first, Preference second) {
        return first == Preference.NONE ? second : first;
    }
}
