package io.colonnade.planner.syntax;

import org.jspecify.annotations.Nullable;

/** The name of an object that lives in a schema. */
public record QualifiedName(@Nullable String schema, String name, int token) {
    @Override
    public String toString() {
        return schema == null ? name : schema + "." + name;
    }
}
