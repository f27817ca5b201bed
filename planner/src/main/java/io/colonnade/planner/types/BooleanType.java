package io.colonnade.planner.types;

import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.Kind;
import java.util.Locale;

/** {@code boolean}: a {@code Boolean}, held as 0 or 1. */
final class BooleanType extends SqlType {
    BooleanType() {
        super(TypeId.BOOLEAN);
    }

    @Override
    public Kind kind() {
        return Kind.LONG;
    }

    @Override
    public Object encode(Object value) {
        return (Boolean) value ? 1L : 0L;
    }

    @Override
    public Object decode(Object physical) {
        return (Long) physical != 0;
    }

    @Override
    public Object parse(String text, TimeContext context) {
        String word = text.trim().toLowerCase(Locale.ROOT);
        if (!word.isEmpty()) {
            if ("true".startsWith(word) || "yes".startsWith(word) || word.equals("on") || word.equals("1")) {
                return true;
            }
            if ("false".startsWith(word)
                    || "no".startsWith(word)
                    || word.equals("of")
                    || word.equals("off")
                    || word.equals("0")) {
                return false;
            }
        }
        throw invalidText(text);
    }

    @Override
    public String format(Object value, TimeContext context) {
        return (Boolean) value ? "t" : "f";
    }

    @Override
    public long minimum() {
        return 0;
    }

    @Override
    public long maximum() {
        return 1;
    }
}
