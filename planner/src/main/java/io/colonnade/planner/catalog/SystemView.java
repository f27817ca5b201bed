package io.colonnade.planner.catalog;

import io.colonnade.planner.functions.TableFunction;

/** A read-only view whose rows a function without arguments gives. */
public record SystemView(int id, String schema, String name, TableFunction rows) implements SchemaObject {
    @Override
    public String kind() {
        return "view";
    }
}
