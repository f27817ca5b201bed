package io.colonnade.planner.parse.lex;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** Decodes the strings and quoted names that hold more than their own characters. */
final class QuotedText {
    private final String text;
    private final int start;
    private final StringBuilder out = new StringBuilder();
    private int position;

    private QuotedText(String text, int start) {
        this.text = text;
        this.start = start;
    }

    static String decode(String text, int start, int end) {
        if (text.charAt(start) == '$') {
            int tag = text.indexOf('$', start + 1) + 1 - start;
            return text.substring(start + tag, end - tag);
        }
        return new QuotedText(text, start).decode(end);
    }

    /** Where a string that closed before {@code from} goes on after a line break, or -1. */
    static int continuation(String text, int from) {
        boolean newLine = false;
        int position = from;
        while (position < text.length()) {
            char c = text.charAt(position);
            if (Lexer.isBlank(c)) {
                newLine |= c == '\n' || c == '\r';
                position++;
            } else if (text.startsWith("--", position)) {
                position = Lexer.endOfLine(text, position);
            } else {
                return newLine && c == '\'' ? position : -1;
            }
        }
        return -1;
    }

    static SqlError zeroByte() {
        return new SqlError(SqlState.CHARACTER_NOT_IN_REPERTOIRE, "invalid byte sequence for encoding \"UTF8\": 0x00");
    }

    private String decode(int end) {
        char prefix = Character.toLowerCase(text.charAt(start));
        position = start + (prefix == 'u' ? 2 : prefix == 'e' ? 1 : 0);
        char quote = text.charAt(position++);
        while (position < end - 1) {
            char c = text.charAt(position++);
            if (c == quote) {
                if (text.charAt(position) == quote) {
                    out.append(quote);
                    position++;
                } else {
                    position = continuation(text, position) + 1;
                }
            } else if (c == '\\' && prefix == 'e') {
                backslashEscape();
            } else if (c == '\\' && prefix == 'u') {
                unicodeEscape();
            } else {
                out.append(c);
            }
        }
        String value = out.toString();
        if (value.indexOf(0) >= 0) {
            throw zeroByte().at(start);
        } else if (prefix != quote && !StandardCharsets.UTF_8.newEncoder().canEncode(value)) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "invalid Unicode surrogate pair").at(start);
        }
        return value;
    }

    private void backslashEscape() {
        if (startsByte(position)) {
            bytes();
            return;
        }
        char c = text.charAt(position++);
        switch (c) {
            case 'b' -> out.append('\b');
            case 'f' -> out.append('\f');
            case 'n' -> out.append('\n');
            case 'r' -> out.append('\r');
            case 't' -> out.append('\t');
            case 'u' -> codePoint(4, SqlState.INVALID_ESCAPE_SEQUENCE);
            case 'U' -> codePoint(8, SqlState.INVALID_ESCAPE_SEQUENCE);
            default -> out.append(c);
        }
    }

    private boolean startsByte(int at) {
        return digit(at, 8) >= 0 || (text.charAt(at) == 'x' && digit(at + 1, 16) >= 0);
    }

    /** Octal and hexadecimal escapes give bytes, which together must be UTF-8. */
    private void bytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        position--;
        while (text.charAt(position) == '\\' && startsByte(position + 1)) {
            int limit = position + 4;
            int radix = text.charAt(position + 1) == 'x' ? 16 : 8;
            position += radix == 16 ? 2 : 1;
            int value = 0;
            while (position < limit && digit(position, radix) >= 0) {
                value = value * radix + digit(position++, radix);
            }
            bytes.write(value);
        }
        try {
            out.append(StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.toByteArray())));
        } catch (CharacterCodingException e) {
            throw new SqlError(SqlState.CHARACTER_NOT_IN_REPERTOIRE, "invalid byte sequence for encoding \"UTF8\"", e)
                    .at(start);
        }
    }

    private void unicodeEscape() {
        char c = text.charAt(position);
        if (c == '\\') {
            out.append(c);
            position++;
        } else {
            position += c == '+' ? 1 : 0;
            codePoint(c == '+' ? 6 : 4, SqlState.SYNTAX_ERROR);
        }
    }

    private void codePoint(int digits, SqlState malformed) {
        long value = 0;
        for (int i = 0; i < digits; i++) {
            if (digit(position, 16) < 0) {
                throw new SqlError(malformed, "invalid Unicode escape").at(start);
            }
            value = value * 16 + digit(position++, 16);
        }
        if (value == 0 || value > Character.MAX_CODE_POINT) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "invalid Unicode escape value").at(start);
        }
        out.appendCodePoint((int) value);
    }

    private int digit(int at, int radix) {
        return text.charAt(at) < 0x80 ? Character.digit(text.charAt(at), radix) : -1;
    }
}
