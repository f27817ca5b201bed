package io.colonnade.planner.functions.text;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Memo;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A compiled regular expression, which threads share. A {@link RegexSearch} runs it. */
final class Regex {
    private static final Memo<List<String>, Regex> COMPILED = new Memo<>(key -> new Regex(key.get(0), key.get(1)));
    private static final Pattern EMBEDDED_FLAGS = Pattern.compile("\\(\\?([a-z]+)\\)");

    static final int LONGEST_PATTERN = 100_000;

    final Pattern pattern;
    final RegexTree tree;
    private final int flags;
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
            tree = new RegexTree(literal ? "" : written.pattern());
            pattern = tree.hasChoices && !tree.hasBackReference ? Pattern.compile(tree.root.source(), flags) : written;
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

    /** Null if the pattern needs more than an automaton can do. */
    @Nullable
    RegexAutomaton newAutomaton() {
        return tree.hasBackReference || tree.looksAround || (flags & (Pattern.LITERAL | Pattern.MULTILINE)) != 0
                ? null
                : new RegexAutomaton(tree.root.shape(), this::part);
    }

    /** Compiles a piece of the pattern with the flags of the whole. */
    Pattern part(String source) {
        return parts.computeIfAbsent(source, same -> Pattern.compile(same, flags));
    }

    static boolean isBoundary(String text, int at) {
        return at == text.length() || !Character.isLowSurrogate(text.charAt(at));
    }

    static SqlError tooComplex() {
        return RegexSyntax.invalid("regular expression is too complex for a text of this length");
    }
}
