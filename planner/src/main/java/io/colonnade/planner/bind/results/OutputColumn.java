package io.colonnade.planner.bind.results;

import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.types.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a result. If it is a stored column unchanged, {@code table} and {@code ordinal} say which.
 *
 * @param anyCase whether its name may be written in another letter case, as that of a file's column may
 */
public record OutputColumn(
        String name, SqlType type, @Nullable TableDefinition table, int ordinal, boolean anyCase) {
    public OutputColumn(String name, SqlType type, @Nullable TableDefinition table, int ordinal) {
        this(name, type, table, ordinal, false);
    }

    public OutputColumn(String name, SqlType type) {
        this(name, type, null, 0);
    }

    public OutputColumn named(String other) {
        return new OutputColumn(other, type, table, ordinal, anyCase);
    }
}
