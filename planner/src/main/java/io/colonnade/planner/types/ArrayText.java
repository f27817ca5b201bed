package io.colonnade.planner.types;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The braces, commas and quotes of an array's text. */
final class ArrayText {
    private final String text;
    private int at;

    private ArrayText(String text) {
        this.text = text;
    }
    /** The text of each element, or null for a NULL. */
    static List<@Nullable String> split(String text) {
        return new ArrayText(text).elements();
    }

    static String quoted(String element) {
        boolean plain = !element.isEmpty() && !element.equalsIgnoreCase("null");
        for (int i = 0; plain && i < element.length(); i++) {
            plain = "{},\"\\ \t\n\r\f\013".indexOf(element.charAt(i)) < 0;
        }
        return plain ? element : '"' + element.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private List<@Nullable String> elements() {
        if (take('[')) {
            throw SqlError.unsupported("an array with explicit bounds");
        }
        require(take('{'));
        if (take('{')) {
            throw SqlError.unsupported("an array of more than one dimension");
        }
        List<@Nullable String> elements = new ArrayList<>();
        if (!take('}')) {
            do {
                elements.add(take('"') ? quotedElement() : bareElement());
            } while (take(','));
            require(take('}'));
        }
        require(text.substring(at).isBlank());
        return elements;
    }

    private String quotedElement() {
        StringBuilder out = new StringBuilder();
        for (char next = next(); next != '"'; next = next()) {
            out.append(next == '\\' ? next() : next);
        }
        return out.toString();
    }

    private @Nullable String bareElement() {
        StringBuilder out = new StringBuilder();
        boolean escaped = false;
        int end = 0;
        for (char next = next(); next != ',' && next != '}'; next = next()) {
            require(next != '"' && next != '{');
            escaped |= next == '\\';
            out.append(next == '\\' ? next() : next);
            end = next > ' ' ? out.length() : end;
        }
        at--;
        require(end > 0);
        String element = out.substring(0, end);
        return !escaped && element.equalsIgnoreCase("null") ? null : element;
    }

    private char next() {
        require(at < text.length());
        return text.charAt(at++);
    }

    private boolean take(char wanted) {
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        boolean found = at < text.length() && text.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new SqlError(SqlState.INVALID_TEXT_REPRESENTATION, "malformed array literal: \"" + text + "\"");
        }
    }
}
