package io.colonnade.planner.parse.lex;

import io.colonnade.error.SqlError;
import java.nio.charset.StandardCharsets;

/** Finds the tokens of a text one by one, allocating nothing until a token's value is asked for. */
public final class Lexer {
    private static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|`";
    private static final int MAX_NAME_BYTES = 63;

    private final String text;
    private TokenKind kind = TokenKind.END;
    private int start;
    private int end;
    /** Whether the current string or quoted name is just the characters between its quotes. */
    private boolean verbatim;

    public Lexer(String text, int from) {
        this.text = text;
        this.end = from;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public boolean isExhausted() {
        return start == text.length();
    }

    public TokenKind next() {
        start = skipBlanks(end);
        end = start;
        kind = start == text.length() ? TokenKind.END : scan(text.charAt(start));
        return kind;
    }

    /** The current token: a word in lower case, a string or quoted name decoded, anything else as written. */
    public String value() {
        return switch (kind) {
            case WORD -> isNationalPrefix() ? "bpchar" : truncated(folded(text.substring(start, end)));
            case QUOTED_NAME -> truncated(unquoted());
            case STRING -> unquoted();
            case END -> "";
            case PUNCTUATION -> punctuation();
            default -> text.substring(start, end);
        };
    }

    /** {@code N'text'} is a literal of type character, so its trailing spaces do not count. */
    private boolean isNationalPrefix() {
        return end == start + 1 && at(end) == '\'' && (at(start) | 0x20) == 'n';
    }

    private String punctuation() {
        return switch (text.charAt(start)) {
            case ',' -> ",";
            case '(' -> "(";
            case ')' -> ")";
            default -> text.substring(start, end);
        };
    }

    private String unquoted() {
        return verbatim ? text.substring(start + 1, end - 1) : QuotedText.decode(text, start, end);
    }

    private TokenKind scan(char first) {
        if (startsName(first)) {
            return scanWord(first);
        }
        if (isDigit(first) || (first == '.' && isDigit(at(start + 1)))) {
            return scanNumber();
        }
        end = start + 1;
        return switch (first) {
            case '\'' -> scanString(start, false);
            case '"' -> scanQuotedName(start);
            case '$' -> scanDollar();
            case ';' -> TokenKind.END;
            case ',', '(', ')', '[', ']', '{', '}', '.' -> TokenKind.PUNCTUATION;
            case ':' -> {
                end += at(end) == ':' || at(end) == '=' ? 1 : 0;
                yield TokenKind.PUNCTUATION;
            }
            case '?' -> {
                // JDBC doubles the question mark of an operator; the lone one never joins its neighbours.
                if (at(end) == '?') {
                    end += at(end + 1) == '|' || at(end + 1) == '&' ? 2 : 1;
                }
                yield TokenKind.OPERATOR;
            }
            default -> scanOperator();
        };
    }

    private TokenKind scanWord(char first) {
        char second = at(start + 1);
        char lower = (char) (first | 0x20);
        if (second == '\'') {
            if (lower == 'e') {
                return scanString(start + 1, true);
            } else if (lower == 'b' || lower == 'x') {
                throw SqlError.unsupported("a bit string").at(start);
            }
        } else if (second == '&' && lower == 'u') {
            if (at(start + 2) == '\'') {
                return scanString(start + 2, false);
            } else if (at(start + 2) == '"') {
                return scanQuotedName(start + 2);
            }
        }
        int position = start + 1;
        for (char c = second; startsName(c) || isDigit(c) || c == '$'; c = at(position)) {
            position++;
        }
        end = position;
        return TokenKind.WORD;
    }

    private TokenKind scanNumber() {
        end = skipDigits(start);
        if (at(end) == '.' && at(end + 1) != '.') {
            end = skipDigits(end + 1);
        }
        if (at(end) == 'e' || at(end) == 'E') {
            int digits = at(end + 1) == '+' || at(end + 1) == '-' ? end + 2 : end + 1;
            end = isDigit(at(digits)) ? skipDigits(digits) : end;
        }
        if (startsName(at(end))) {
            throw error("trailing junk after numeric literal", end + 1);
        }
        return TokenKind.NUMBER;
    }

    private TokenKind scanString(int quote, boolean backslashes) {
        verbatim = quote == start;
        int position = quote + 1;
        while (true) {
            if (position >= text.length()) {
                throw error("unterminated quoted string", text.length());
            }
            char c = text.charAt(position++);
            if (c == '\\' && backslashes) {
                position++;
            } else if (c == 0) {
                throw QuotedText.zeroByte().at(start);
            } else if (c == '\'') {
                int resumed = at(position) == '\'' ? position : QuotedText.continuation(text, position);
                if (resumed < 0) {
                    end = position;
                    return TokenKind.STRING;
                }
                verbatim = false;
                position = resumed + 1;
            }
        }
    }

    private TokenKind scanQuotedName(int quote) {
        verbatim = quote == start;
        int close = text.indexOf('"', quote + 1);
        while (close >= 0 && at(close + 1) == '"') {
            verbatim = false;
            close = text.indexOf('"', close + 2);
        }
        if (close < 0) {
            throw error("unterminated quoted identifier", text.length());
        } else if (close == quote + 1) {
            throw error("zero-length delimited identifier", close + 1);
        }
        end = close + 1;
        return TokenKind.QUOTED_NAME;
    }

    private TokenKind scanDollar() {
        if (isDigit(at(end))) {
            end = skipDigits(end);
            if (startsName(at(end))) {
                throw error("trailing junk after parameter", end + 1);
            }
            return TokenKind.NUMBERED_PARAMETER;
        }
        while (startsName(at(end)) || isDigit(at(end))) {
            end++;
        }
        if (at(end) != '$') {
            throw error("syntax error", start + 1);
        }
        String tag = text.substring(start, end + 1);
        int close = text.indexOf(tag, end + 1);
        if (close < 0) {
            throw error("unterminated dollar-quoted string", text.length());
        }
        end = close + tag.length();
        verbatim = false;
        return TokenKind.STRING;
    }

    private TokenKind scanOperator() {
        boolean unusual = false;
        int position = start;
        while (OPERATOR_CHARACTERS.indexOf(at(position)) >= 0 && !startsComment(position)) {
            unusual |= OPERATOR_CHARACTERS.indexOf(at(position++)) > OPERATOR_CHARACTERS.indexOf('=');
        }
        if (position == start) {
            throw error("syntax error", start + 1);
        }
        // So that a*-1 reads as the standard has it, only an unusual operator may end in a sign.
        while (!unusual && position > start + 1 && (at(position - 1) == '+' || at(position - 1) == '-')) {
            position--;
        }
        end = position;
        return TokenKind.OPERATOR;
    }

    private int skipBlanks(int from) {
        int position = from;
        while (true) {
            char c = at(position);
            if (isBlank(c)) {
                position++;
            } else if (!startsComment(position)) {
                return position;
            } else {
                position = c == '-' ? endOfLine(text, position) : endOfBlockComment(position);
            }
        }
    }

    private boolean startsComment(int position) {
        char c = at(position);
        return (c == '-' && at(position + 1) == '-') || (c == '/' && at(position + 1) == '*');
    }

    private int endOfBlockComment(int from) {
        int depth = 0;
        int position = from;
        do {
            if (position >= text.length()) {
                start = from;
                throw error("unterminated /* comment", text.length());
            }
            int step = text.startsWith("/*", position) ? 1 : text.startsWith("*/", position) ? -1 : 0;
            depth += step;
            position += step == 0 ? 1 : 2;
        } while (depth > 0);
        return position;
    }

    static int endOfLine(String text, int from) {
        int position = from;
        while (position < text.length() && text.charAt(position) != '\n' && text.charAt(position) != '\r') {
            position++;
        }
        return position;
    }

    private int skipDigits(int from) {
        int position = from;
        while (isDigit(at(position))) {
            position++;
        }
        return position;
    }

    private char at(int position) {
        return position < text.length() ? text.charAt(position) : 0;
    }

    static boolean isBlank(char c) {
        return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean startsName(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c >= 0x80;
    }

    /** PostgreSQL folds only the ASCII letters of a name. */
    private static String folded(String word) {
        char[] letters = word.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            if (letters[i] >= 'A' && letters[i] <= 'Z') {
                letters[i] = (char) (letters[i] | 0x20);
            }
        }
        return new String(letters);
    }

    private static String truncated(String name) {
        if (name.length() * 3 <= MAX_NAME_BYTES) {
            return name;
        }
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        if (bytes.length <= MAX_NAME_BYTES) {
            return name;
        }
        int length = MAX_NAME_BYTES;
        while ((bytes[length] & 0xC0) == 0x80) {
            length--;
        }
        return new String(bytes, 0, length, StandardCharsets.UTF_8);
    }

    private SqlError error(String problem, int to) {
        return TokenList.errorNear(problem, text, start, to).at(start);
    }
}
