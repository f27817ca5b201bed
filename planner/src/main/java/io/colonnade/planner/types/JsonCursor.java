package io.colonnade.planner.types;

import static java.util.Objects.requireNonNull;

import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.Words;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Steps over the parts of one object or array in UTF-8 that is known to be JSON, without building anything. */
public final class JsonCursor {
    private final byte[] data;
    private int from;
    private int to;
    private int keyFrom;
    private int keyTo;
    // Whether any string that it has stepped over has a backslash.
    private boolean escapes;
    /** Stands on the whole document. */
    public JsonCursor(byte[] data, int from, int to) {
        this.data = data;
        this.from = skipBlanks(from);
        this.to = to;
        while (data[this.to - 1] >= 0 && data[this.to - 1] <= ' ') {
            this.to--;
        }
    }

    public static JsonCursor of(String json) {
        byte[] bytes = json.getBytes(StandardCharsets.UTF_8);
        return new JsonCursor(bytes, 0, bytes.length);
    }

    public boolean isObject() {
        return data[from] == '{';
    }

    public boolean isArray() {
        return data[from] == '[';
    }
    /** Moves to the first part of the object or array that it stands on, if there is one. */
    boolean enter() {
        return (isObject() || isArray()) && readPart(from + 1, isObject());
    }
    /** Moves to the following part, if there is one. */
    boolean next(boolean keyed) {
        int at = skipBlanks(to);
        return data[at] == ',' && readPart(at + 1, keyed);
    }
    /** Moves to the last member with a key, given in UTF-8. After false, it stands nowhere. */
    public boolean toField(byte[] key) {
        int foundFrom = -1;
        int foundTo = -1;
        for (boolean more = isObject() && enter(); more; more = next(true)) {
            if (hasKey(key)) {
                foundFrom = from;
                foundTo = to;
            }
        }
        from = foundFrom;
        to = foundTo;
        return from >= 0;
    }
    /** Moves to an element, counted from zero or, if negative, from the end. After false, it stands nowhere. */
    public boolean toElement(long index) {
        long place = index;
        if (index < 0 && isArray()) {
            JsonCursor counting = new JsonCursor(data, from, to);
            for (boolean more = counting.enter(); more; more = counting.next(false)) {
                place++;
            }
        }
        boolean found = place >= 0 && isArray() && enter();
        for (; found && place > 0; place--) {
            found = next(false);
        }
        return found;
    }
    /** The value, exactly as it is written. */
    public String json() {
        return new String(data, from, to - from, StandardCharsets.UTF_8);
    }

    String key() {
        return requireNonNull(Json.text(new String(data, keyFrom, keyTo - keyFrom, StandardCharsets.UTF_8)));
    }
    /** Adds the value as it is written, or as {@link Json#text} gives it; returns null for NULL, and otherwise the sink. */
    public @Nullable ByteSink writeTo(ByteSink out, boolean asText) {
        if (asText && data[from] == '"') {
            return hasEscapes(from, to) ? out.put(requireNonNull(Json.text(json()))) : out.put(data, from + 1, to - 1);
        }
        return asText && data[from] == 'n' ? null : out.put(data, from, to);
    }

    private boolean hasKey(byte[] key) {
        int length = keyTo - keyFrom - 2;
        // An escape is longer than what it stands for.
        if (escapes && length >= key.length && hasEscapes(keyFrom, keyTo)) {
            return Arrays.equals(key, key().getBytes(StandardCharsets.UTF_8));
        }
        return length == key.length && Arrays.equals(data, keyFrom + 1, keyTo - 1, key, 0, length);
    }

    private boolean hasEscapes(int start, int end) {
        for (int at = start; at < end; at++) {
            if (data[at] == '\\') {
                return true;
            }
        }
        return false;
    }

    private boolean readPart(int start, boolean keyed) {
        int at = skipBlanks(start);
        if (data[at] == '}' || data[at] == ']') {
            return false;
        }
        if (keyed) {
            keyFrom = at;
            keyTo = skipString(at);
            at = skipBlanks(skipBlanks(keyTo) + ":".length());
        }
        from = at;
        to = skipValue(at);
        return true;
    }

    private int skipValue(int start) {
        int at = start;
        int depth = 0;
        while (true) {
            byte next = data[at];
            if (depth == 0 && (next == ',' || next == '}' || next == ']' || next <= ' ')) {
                return at;
            }
            depth += next == '{' || next == '[' ? 1 : next == '}' || next == ']' ? -1 : 0;
            at = next == '"' ? skipString(at) : at + 1;
        }
    }

    private int skipString(int start) {
        int at = start + 1;
        while (true) {
            // Eight bytes at a time, up to the first quote or backslash.
            long word = Words.prefix(data, at, data.length);
            long stops = Words.zeroBytes(word ^ '"' * Words.LOW_BITS) | Words.zeroBytes(word ^ '\\' * Words.LOW_BITS);
            at += Long.numberOfTrailingZeros(stops) >>> 3;
            if (data[at] == '"') {
                return at + 1;
            }
            escapes |= data[at] == '\\';
            at += data[at] == '\\' ? 2 : 0;
        }
    }

    private int skipBlanks(int start) {
        int at = start;
        while (data[at] <= ' ') {
            at++;
        }
        return at;
    }
}
