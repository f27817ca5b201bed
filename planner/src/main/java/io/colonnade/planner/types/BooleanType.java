package io.colonnade.planner.types;

import io.colonnade.storage.vector.Kind;

/** {@code boolean}: a {@code Boolean}, held as 0 or 1. */
final class BooleanType extends SqlType {
    @Override
    public String name() {
        return "boolean";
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
    public int compare(Object left, Object right) {
        return Boolean.compare((Boolean) left, (Boolean) right);
    }
}
