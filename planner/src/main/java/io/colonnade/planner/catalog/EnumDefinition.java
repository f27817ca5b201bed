package io.colonnade.planner.catalog;

import io.colonnade.planner.types.SqlType;

/** An enum type. */
public record EnumDefinition(int id, String schema, String name, SqlType type) implements SchemaObject {
    @Override
    public String kind() {
        return "type";
    }
}
