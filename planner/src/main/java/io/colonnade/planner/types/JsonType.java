package io.colonnade.planner.types;

import io.colonnade.error.SqlError;
import io.colonnade.storage.vector.Kind;

/** {@code json} and {@code jsonb}: a {@code String}. */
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
        throw SqlError.unsupported("type " + name());
    }

    @Override
    public String format(Object value, TimeContext context) {
        return (String) value;
    }
}
