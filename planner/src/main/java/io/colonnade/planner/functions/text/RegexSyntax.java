package io.colonnade.planner.functions.text;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.util.ArrayDeque;
import java.util.Deque;

/** Rewrites PostgreSQL's regular expressions, and SIMILAR TO patterns, for {@link Pattern}. */
final class RegexSyntax {
    private static final String WORD_START = "\\b(?=\\w)";
    /** Matches anywhere, and makes the matcher ask for the text's length, so that a step which reads nothing counts. */
    private static final String STEP = "(?=)";

    private static final int FEW_GROUPS = 8;
    private static final int MOST_REPETITIONS = 255;
    private static final String WORD_END = "\\b(?<=\\w)";

    private final String source;
    private final boolean multiline;
    private final StringBuilder out = new StringBuilder();
    // For each open bracket, whether it is or lies in a look-ahead or look-behind.
    private final Deque<Boolean> brackets = new ArrayDeque<>();
    private int at;

    RegexSyntax(String source, boolean multiline) {
        this.source = source;
        this.multiline = multiline;
    }

    String translate() {
        boolean afterQuantifier = false;
        boolean afterAnchor = false;
        int groups = 0;
        while (at < source.length()) {
            char next = source.charAt(at++);
            boolean bound = next == '{' && at < source.length() && Character.isDigit(source.charAt(at));
            boolean quantifier = bound || "*+?".indexOf(next) >= 0;
            if (quantifier && (afterAnchor || (afterQuantifier && next != '?'))) {
                throw invalid("quantifier operand invalid");
            }
            afterQuantifier = quantifier;
            afterAnchor = next == '^'
                    || next == '$'
                    || (next == '\\' && at < source.length() && "AmMyYZ".indexOf(source.charAt(at)) >= 0);
            switch (next) {
                case '\\' -> escape(false);
                case '[' -> bracket();
                case '$' -> out.append(multiline ? "$" : "\\z");
                case '{' -> out.append(bound ? "{" + repetitions(through("}")) + "}" : "\\{");
                case ')' -> close(++groups > FEW_GROUPS ? STEP : "");
                case '(' -> open();
                default -> out.append(next);
            }
        }
        return out.toString();
    }

    /** Inside a look-ahead or look-behind, brackets make no group. */
    private void open() {
        boolean inLookAround = Boolean.TRUE.equals(brackets.peek());
        String opening = !take("?") ? (inLookAround ? "(?:" : "(") : take(":") ? "(?:" : take("<") ? "(?<" : "(?";
        boolean looksAround = !opening.equals("(") && !opening.equals("(?:");
        if (looksAround && !source.startsWith("=", at) && !source.startsWith("!", at)) {
            throw invalid("quantifier operand invalid");
        }
        brackets.push(inLookAround || looksAround);
        out.append(opening);
    }

    private void close(String step) {
        brackets.poll();
        out.append(step).append(')');
    }

    private static String repetitions(String bounds) {
        for (String bound : bounds.split(",", -1)) {
            if (!bound.matches("\\d{0,9}") || (!bound.isEmpty() && Integer.parseInt(bound) > MOST_REPETITIONS)) {
                throw invalid("invalid repetition count(s)");
            }
        }
        return bounds;
    }

    private void escape(boolean inBracket) {
        if (at == source.length()) {
            throw invalid("invalid escape \\ sequence");
        }
        char next = source.charAt(at++);
        if (Character.isLetter(next)
                && (inBracket ? "abBdDefnrsStuvwWx" : "aAbBdDefmMnrsStuvwWxyYZ").indexOf(next) < 0) {
            throw invalid("invalid escape \\ sequence");
        }
        out.append(
                switch (next) {
                    case 'm' -> WORD_START;
                    case 'M' -> WORD_END;
                    case 'y' -> "\\b";
                    case 'Y' -> "\\B";
                    case 'Z' -> "\\z";
                    case 'b' -> "\\x08";
                    case 'B' -> "\\\\";
                    case 'v' -> "\\x0B";
                    case 'd' -> "[0-9]";
                    case 'D' -> "[^0-9]";
                    default -> "\\" + next;
                });
    }

    private void bracket() {
        if (take("[:<:]]")) {
            out.append(WORD_START);
            return;
        }
        if (take("[:>:]]")) {
            out.append(WORD_END);
            return;
        }
        out.append(take("^") ? (multiline ? "[^\\n" : "[^") : "[").append(take("]") ? "\\]" : "");
        while (!take("]")) {
            if (at == source.length()) {
                throw invalid("brackets [] not balanced");
            }
            if (take("[:")) {
                out.append(characterClass(through(":]")));
            } else if (take("[.") || take("[=")) {
                throw SqlError.unsupported("a collating element in a regular expression");
            } else if (take("\\")) {
                escape(true);
            } else {
                out.append("[&^".indexOf(source.charAt(at)) >= 0 ? "\\" : "").append(source.charAt(at++));
            }
        }
        out.append(']');
    }

    private static String characterClass(String name) {
        return switch (name) {
            case "digit" -> "0-9";
            case "xdigit" -> "0-9a-fA-F";
            case "word" -> "\\w";
            case "ascii" -> "\\p{ASCII}";
            case "punct" -> "\\p{P}\\p{S}";
            case "alpha", "alnum", "upper", "lower", "space", "blank", "cntrl", "graph", "print" ->
                "\\p{" + Strings.capitalized(name) + "}";
            default -> throw invalid("invalid character class");
        };
    }

    private String through(String end) {
        int stop = source.indexOf(end, at);
        if (stop < 0) {
            throw invalid("brackets or braces not balanced");
        }
        String inside = source.substring(at, stop);
        at = stop + end.length();
        return inside;
    }

    private boolean take(String text) {
        boolean found = source.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }

    static SqlError invalid(String reason) {
        return new SqlError(SqlState.INVALID_REGULAR_EXPRESSION, "invalid regular expression: " + reason);
    }
    /** A SIMILAR TO pattern as a regular expression, whose one group is the part between escaped double quotes. */
    static String ofSimilar(String pattern, String escape) {
        int marker = Like.escapeCharacter(escape);
        StringBuilder out = new StringBuilder("^(?:");
        boolean escaped = false;
        boolean inBracket = false;
        int quotes = 0;
        for (int point : pattern.codePoints().toArray()) {
            if (escaped && point == '"' && !inBracket) {
                if (++quotes > 2) {
                    throw new SqlError(
                            SqlState.INVALID_USE_OF_ESCAPE_CHARACTER,
                            "SQL regular expression may not contain more than two escape-double-quote separators");
                }
                out.append(quotes == 1 ? "){1,1}?(" : "){1,1}(?:");
            } else if (escaped) {
                out.append('\\').appendCodePoint(point);
            } else if (point != marker) {
                out.append(
                        point == '\\'
                                ? "\\\\"
                                : inBracket
                                        ? Character.toString(point)
                                        : switch (point) {
                                            case '%' -> ".*";
                                            case '_' -> ".";
                                            case '(' -> "(?:";
                                            case '.', '^', '$' -> "\\" + (char) point;
                                            default -> Character.toString(point);
                                        });
                inBracket = point == '[' || (inBracket && point != ']');
            }
            escaped = !escaped && point == marker;
        }
        return out.append(")$").toString();
    }
}
