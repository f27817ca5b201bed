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
    static final int UNBOUNDED = Integer.MAX_VALUE;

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
    record Part(Kind kind, String source, Preference preference, List<Part> parts, int number, Shape shape) {}

    /** What a part matches, down to single characters and whatever its groups and preferences. Only a plain one has an atom. */
    record Shape(Kind kind, String atom, List<Shape> parts, int least, int most) {
        static Shape of(Kind kind, List<Part> parts) {
            return new Shape(kind, "", parts.stream().map(Part::shape).toList(), 1, 1);
        }
    }

    final Part root;
    int groupCount;
    boolean hasBackReference;
    /** Whether it has a look-ahead, a look-behind or a word boundary. */
    boolean looksAround;
    /** Without these, the first match that backtracking finds is PostgreSQL's in every group. */
    boolean hasChoices;

    private final String source;
    private int at;
    private int lookAroundDepth;

    RegexTree(String source) {
        this.source = source;
        this.root = choice();
    }

    static boolean isStart(String atom) {
        return atom.equals("^") || atom.equals("\\A");
    }

    static boolean isEnd(String atom) {
        return atom.equals("\\z");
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
        return new Part(
                plain ? Kind.PLAIN : Kind.CHOICE,
                text,
                Preference.LONGEST,
                branches,
                0,
                Shape.of(Kind.CHOICE, branches));
    }

    private Part branch() {
        List<Part> written = new ArrayList<>();
        while (at < source.length() && source.charAt(at) != '|' && source.charAt(at) != ')') {
            written.add(quantified());
        }
        List<Part> pieces = new ArrayList<>();
        int runStart = 0;
        Preference ofRun = Preference.NONE;
        for (int i = 0; i <= written.size(); i++) {
            Part piece = i < written.size() ? written.get(i) : null;
            if (piece != null && piece.kind == Kind.PLAIN && agree(ofRun, piece.preference)) {
                ofRun = either(ofRun, piece.preference);
                continue;
            }
            pieces.add(joined(Kind.PLAIN, written.subList(runStart, i)));
            if (piece != null) {
                pieces.add(piece);
            }
            runStart = i + 1;
            ofRun = Preference.NONE;
        }
        pieces.removeIf(piece -> piece.kind == Kind.PLAIN && piece.source.isEmpty());
        return pieces.size() == 1 ? pieces.get(0) : joined(pieces.isEmpty() ? Kind.PLAIN : Kind.SEQUENCE, pieces);
    }

    /** Pieces one after another, which have the first preference that any of them has. */
    private static Part joined(Kind kind, List<Part> pieces) {
        Preference first = pieces.stream().map(Part::preference).reduce(Preference.NONE, RegexTree::either);
        return new Part(
                kind,
                pieces.stream().map(Part::source).collect(Collectors.joining()),
                first,
                pieces,
                0,
                Shape.of(Kind.SEQUENCE, pieces));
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
        Shape shape = new Shape(Kind.REPETITION, "", List.of(atom.shape), least, most);
        if (most == 0 || (atom.kind == Kind.PLAIN && agree(preference, atom.preference))) {
            return plain(text, most == 0 ? Preference.NONE : preference, shape);
        } else if (least == 0) {
            return new Part(Kind.REPETITION, text, preference, List.of(atom), most, shape);
        }
        // Groups show the last round only, which gets what the earlier rounds leave.
        int fewer = most == UNBOUNDED ? most : most - 1;
        Part earlier = plain(
                repeated("(?:" + atom.source + ")", least - 1, fewer),
                preference,
                new Shape(Kind.REPETITION, "", shape.parts, least - 1, fewer));
        return new Part(Kind.SEQUENCE, text, preference, List.of(earlier, atom), 0, shape);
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
            char letter = source.charAt(start + 1);
            hasBackReference |= letter >= '1' && letter <= '9';
            looksAround |= letter == 'b' || letter == 'B';
        } else {
            at = source.offsetByCodePoints(at, 1);
        }
        String atom = source.substring(start, at);
        return plain(atom, Preference.NONE, new Shape(Kind.PLAIN, atom, List.of(), 1, 1));
    }

    private Part bracketed(String opening) {
        boolean isLookAround = opening.length() > 1 && !opening.endsWith(":");
        int number = opening.length() == 1 ? ++groupCount : 0;
        lookAroundDepth += isLookAround ? 1 : 0;
        Part inner = choice();
        lookAroundDepth -= isLookAround ? 1 : 0;
        at++;
        if (isLookAround) {
            looksAround = true;
            return plain(opening + inner.source + ")", Preference.NONE, inner.shape);
        }
        return number == 0
                ? inner
                : new Part(Kind.GROUP, inner.source, inner.preference, List.of(inner), number, inner.shape);
    }

    private @Nullable Matcher take(Pattern token) {
        Matcher matcher = token.matcher(source).region(at, source.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher;
    }

    private static Part plain(String source, Preference preference, Shape shape) {
        return new Part(Kind.PLAIN, source, preference, List.of(), 0, shape);
    }

    private static boolean agree(Preference one, Preference other) {
        return one == other || one == Preference.NONE || other == Preference.NONE;
    }

    private static Preference either(Preference first, Preference second) {
        return first == Preference.NONE ? second : first;
    }
}
