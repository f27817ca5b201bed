package io.colonnade.planner.types;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.resource.Heap;
import io.colonnade.storage.vector.Kind;
import java.nio.charset.StandardCharsets;

/**
 * The types whose Java value is a {@code String}, held as UTF-8. {@code character(n)} is held without its padding, so
 * that it is plain.
 */
public final class TextType extends SqlType {
    /** The length of the {@code character} type at which values are compared: it drops padding and adds none. */
    static final int UNPADDED = 0;

    private final int length;

    TextType(TypeId id, int length) {
        super(id);
        this.length = length;
    }

    public static String withoutPadding(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }
    /** Orders by code point, which {@link String#compareTo} does not beyond the basic plane. */
    public static int compareText(String left, String right) {
        int common = Math.min(left.length(), right.length());
        for (int i = 0; i < common; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }
    /** Whether the physical value lacks padding that the Java value has. */
    public boolean isTrimmed() {
        return id() == TypeId.CHAR && length != NONE;
    }

    @Override
    public String name() {
        return length > 0 ? super.name() + "(" + length + ")" : super.name();
    }

    @Override
    public SqlType base() {
        return length == NONE ? this : id() == TypeId.CHAR ? Types.CHAR : Types.VARCHAR;
    }

    @Override
    public SqlType storable() {
        return id() == TypeId.UNKNOWN ? Types.TEXT : length == UNPADDED ? base() : this;
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public Kind kind() {
        return Kind.BYTES;
    }

    @Override
    public Object encode(Object value) {
        String text = (String) value;
        return (isTrimmed() ? withoutPadding(text) : text).getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public Object decode(Object physical) {
        Heap.requireValue(((byte[]) physical).length);
        return padded(new String((byte[]) physical, StandardCharsets.UTF_8));
    }

    private String padded(String text) {
        return isTrimmed() ? text + " ".repeat(Math.max(0, length - text.codePointCount(0, text.length()))) : text;
    }

    @Override
    public Object parse(String text, TimeContext context) {
        if (text.indexOf(0) >= 0) {
            throw new SqlError(
                    SqlState.CHARACTER_NOT_IN_REPERTOIRE, "invalid byte sequence for encoding \"UTF8\": 0x00");
        }
        return fit(text, false);
    }

    @Override
    public String format(Object value, TimeContext context) {
        return (String) value;
    }

    @Override
    public Object fit(Object value, boolean explicit) {
        String text = (String) value;
        if (length <= 0 || text.length() <= length || text.codePointCount(0, text.length()) <= length) {
            return padded(text);
        }
        int end = text.offsetByCodePoints(0, length);
        if (!explicit && withoutPadding(text).length() > end) {
            throw new SqlError(SqlState.STRING_DATA_RIGHT_TRUNCATION, "value too long for type " + name());
        }
        return text.substring(0, end);
    }

    @Override
    public int compare(Object left, Object right) {
        return id() == TypeId.CHAR
                ? compareText(withoutPadding((String) left), withoutPadding((String) right))
                : compareText((String) left, (String) right);
    }

    @Override
    public boolean isPlain() {
        return id() != TypeId.CHAR || isTrimmed();
    }

    @Override
    public Object key(Object physical) {
        return isPlain() ? physical : Types.UNPADDED_CHAR.encode(decode(physical));
    }
}
