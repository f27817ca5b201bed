package io.colonnade.planner.catalog;

import io.colonnade.planner.types.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A stored column. Its ordinal never changes.
 *
 * @param expression the default, or the rule that generates the value
 * @param sequenceId the sequence of a serial or identity column, or zero
 */
public record ColumnDefinition(
        int ordinal,
        String name,
        SqlType type,
        boolean notNull,
        Source source,
        @Nullable StoredExpression expression,
        int sequenceId) {
    /** Where the column's values come from. */
    public enum Source {
        /** The statement, or else the default if there is one. */
        ORDINARY,
        /** The statement, or else the sequence. */
        SERIAL,
        IDENTITY_BY_DEFAULT,
        IDENTITY_ALWAYS,
        GENERATED,
        /** Hidden: the result of an index's expression or predicate. */
        INDEXED_EXPRESSION,
        /** Hidden: new rows hold NULL. */
        DROPPED
    }

    public static ColumnDefinition plain(int ordinal, String name, SqlType type) {
        return new ColumnDefinition(ordinal, name, type, false, Source.ORDINARY, null, 0);
    }

    public boolean isVisible() {
        return source != Source.INDEXED_EXPRESSION && source != Source.DROPPED;
    }

    public boolean isIdentity() {
        return source == Source.IDENTITY_BY_DEFAULT || source == Source.IDENTITY_ALWAYS;
    }

    /** Whether the value is worked out from the row's other columns. */
    public boolean isComputed() {
        return source == Source.GENERATED || source == Source.INDEXED_EXPRESSION;
    }

    public ColumnDefinition named(String newName) {
        return new ColumnDefinition(ordinal, newName, type, notNull, source, expression, sequenceId);
    }

    public ColumnDefinition withType(SqlType newType) {
        return new ColumnDefinition(ordinal, name, newType, notNull, source, expression, sequenceId);
    }

    public ColumnDefinition withNotNull(boolean required) {
        return new ColumnDefinition(ordinal, name, type, required, source, expression, sequenceId);
    }

    public ColumnDefinition withSource(Source newSource, @Nullable StoredExpression newExpression, int newSequenceId) {
        return new ColumnDefinition(ordinal, name, type, notNull, newSource, newExpression, newSequenceId);
    }
}
