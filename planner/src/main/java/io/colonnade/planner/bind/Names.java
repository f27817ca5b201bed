package io.colonnade.planner.bind;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.plan.Column;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables and columns that some FROM items make visible. */
final class Names {
    /** A column under one of its names. */
    static final class Field {
        final OutputColumn description;
        final Column column;
        final String table;
        /** Where the text last mentioned it, for an error that is found later. */
        int lastMention = SqlError.NO_POSITION;

        Field(OutputColumn description, Column column, String table) {
            this.description = description;
            this.column = column;
            this.table = table;
        }

        String name() {
            return description.name();
        }
    }

    /**
     * @param schema present for a stored relation that has no alias
     * @param scalar whether it is a function of one column, so that its name stands for that column too
     * @param presence a column that is NULL only where an outer join found no row; absent if no join can do that
     */
    record Range(
            String name,
            @Nullable String schema,
            List<Field> fields,
            boolean scalar,
            @Nullable Column presence) {
        Range(String name, @Nullable String schema, List<Field> fields, boolean scalar) {
            this(name, schema, fields, scalar, null);
        }

        Range withPresence(Column column) {
            return new Range(name, schema, fields, scalar, column);
        }
    }

    final List<Range> ranges = new ArrayList<>();
    /** What unqualified names and {@code *} see. */
    final List<Field> fields = new ArrayList<>();

    static Names of(Range range) {
        Names names = new Names();
        names.ranges.add(range);
        names.fields.addAll(range.fields());
        return names;
    }

    static Names union(Names first, Names second) {
        Names names = new Names();
        names.ranges.addAll(first.ranges);
        names.fields.addAll(first.fields);
        names.add(second);
        return names;
    }

    void add(Names more) {
        for (Range range : more.ranges) {
            addRange(range);
        }
        fields.addAll(more.fields);
    }

    void addRange(Range added) {
        for (Range range : ranges) {
            if (range.name().equals(added.name())
                    && (range.schema() == null
                            || added.schema() == null
                            || range.schema().equals(added.schema()))) {
                throw new SqlError(
                        SqlState.DUPLICATE_ALIAS, "table name \"" + added.name() + "\" specified more than once");
            }
        }
        ranges.add(added);
    }

    @Nullable
    Range range(@Nullable String schema, String name) {
        Range found = null;
        for (Range range : ranges) {
            if (range.name().equals(name) && (schema == null || schema.equals(range.schema()))) {
                if (found != null) {
                    throw new SqlError(SqlState.AMBIGUOUS_ALIAS, "table reference \"" + name + "\" is ambiguous");
                }
                found = range;
            }
        }
        return found;
    }

    static @Nullable Field field(List<Field> fields, String name) {
        Field exact = field(fields, name, false);
        return exact != null ? exact : field(fields, name, true);
    }

    private static @Nullable Field field(List<Field> fields, String name, boolean anyCase) {
        Field found = null;
        for (Field field : fields) {
            if (anyCase
                    ? field.description.anyCase() && field.name().equalsIgnoreCase(name)
                    : field.name().equals(name)) {
                if (found != null) {
                    throw new SqlError(SqlState.AMBIGUOUS_COLUMN, "column reference \"" + name + "\" is ambiguous");
                }
                found = field;
            }
        }
        return found;
    }
}
