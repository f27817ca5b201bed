package io.colonnade.planner.types;

import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.Kind;
import java.io.ByteArrayOutputStream;

/** {@code json} and {@code jsonb}: a {@code String}, as it was given or in {@link Json#canonical} form. */
final class JsonType extends SqlType {
    JsonType(TypeId id) {
        super(id);
    }

    @Override
    public Kind kind() {
        return Kind.BYTES;
    }

    @Override
    public Object encode(Object value) {
        return Types.TEXT.encode(value);
    }

    @Override
    public Object decode(Object physical) {
        return Types.TEXT.decode(physical);
    }

    @Override
    public Object parse(String text, TimeContext context) {
        return id() == TypeId.JSON ? Json.checked(text) : Json.canonical(text);
    }

    @Override
    public String format(Object value, TimeContext context) {
        return (String) value;
    }

    @Override
    public boolean isComparable() {
        return id() == TypeId.JSONB;
    }

    @Override
    public boolean isPlain() {
        return id() == TypeId.JSON;
    }

    @Override
    void writeSortKey(Object value, ByteArrayOutputStream out) {
        Json.writeSortKey((String) value, true, out);
    }
}
