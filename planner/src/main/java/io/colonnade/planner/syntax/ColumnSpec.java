package io.colonnade.planner.syntax;

import org.jspecify.annotations.Nullable;

/**
 * A column in CREATE TABLE or ADD COLUMN. Its keys, checks and references are listed with the table's.
 *
 * @param type may be one of the serial types
 */
public record ColumnSpec(
        Name name,
        TypeName type,
        boolean notNull,
        @Nullable Fragment<Expression> defaultValue,
        @Nullable Fragment<Expression> generated,
        @Nullable Identity identity) {

    public record Identity(boolean always, SequenceOptions options) {}
}
