package io.colonnade.planner.bind;

import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.types.SqlType;
import org.jspecify.annotations.Nullable;

/** A column of a result. If it is a stored column unchanged, {@code table} and {@code ordinal} say which. */
public record OutputColumn(
        String name, SqlType type, @Nullable TableDefinition table, int ordinal) {
    public OutputColumn(String name, SqlType type) {
        this(name, type, null, 0);
    }

    OutputColumn named(String other) {
        return new OutputColumn(other, type, table, ordinal);
    }
}
