package io.colonnade.planner.catalog;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.plan.Relation;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.SchemaCommand;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One version of a table's definition. */
public final class TableDefinition implements SchemaObject, Relation {
    /** Starts the name of a table that CREATE TABLE AS is filling, so that its own query cannot find it. */
    public static final String BEING_FILLED = "\0";

    private final int id;
    private final String schema;
    private final String name;
    private final int storageId;
    private final SchemaCommand.Lifetime lifetime;
    private final List<ColumnDefinition> storedColumns;
    private final List<ColumnDefinition> columns;
    private final List<IndexDefinition> indexes;
    private final List<CheckDefinition> checks;
    private final List<ForeignKeyDefinition> foreignKeys;

    /** A definition in the making. */
    public static final class Draft {
        public final int id;
        public final SchemaCommand.Lifetime lifetime;
        public final List<ColumnDefinition> columns = new ArrayList<>();
        public final List<IndexDefinition> indexes = new ArrayList<>();
        public final List<CheckDefinition> checks = new ArrayList<>();
        public final List<ForeignKeyDefinition> foreignKeys = new ArrayList<>();
        public String schema;
        public String name;
        public int storageId;

        public Draft(int id, String schema, String name, SchemaCommand.Lifetime lifetime) {
            this.id = id;
            this.schema = schema;
            this.name = name;
            this.lifetime = lifetime;
            storageId = id;
        }

        public void replace(ColumnDefinition column) {
            columns.set(column.ordinal(), column);
        }

        public TableDefinition build() {
            return new TableDefinition(this);
        }
    }

    private TableDefinition(Draft draft) {
        id = draft.id;
        schema = draft.schema;
        name = draft.name;
        storageId = draft.storageId;
        lifetime = draft.lifetime;
        storedColumns = List.copyOf(draft.columns);
        indexes = List.copyOf(draft.indexes);
        checks = List.copyOf(draft.checks);
        foreignKeys = List.copyOf(draft.foreignKeys);
        List<ColumnDefinition> visible = new ArrayList<>();
        for (ColumnDefinition column : storedColumns) {
            if (column.isVisible()) {
                visible.add(column);
            }
        }
        columns = List.copyOf(visible);
    }

    public Draft draft() {
        Draft draft = new Draft(id, schema, name, lifetime);
        draft.storageId = storageId;
        draft.columns.addAll(storedColumns);
        draft.indexes.addAll(indexes);
        draft.checks.addAll(checks);
        draft.foreignKeys.addAll(foreignKeys);
        return draft;
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public String schema() {
        return schema;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String kind() {
        return "table";
    }

    /** Changes when the rows are rewritten or truncated. */
    public int storageId() {
        return storageId;
    }

    public SchemaCommand.Lifetime lifetime() {
        return lifetime;
    }

    /** The columns that users see, in order. Their ordinals may have gaps. */
    public List<ColumnDefinition> columns() {
        return columns;
    }

    /** All columns, hidden and dropped ones too, by ordinal. */
    public List<ColumnDefinition> storedColumns() {
        return storedColumns;
    }

    public ColumnDefinition column(int ordinal) {
        return storedColumns.get(ordinal);
    }

    public @Nullable ColumnDefinition findColumn(String columnName) {
        for (ColumnDefinition column : columns) {
            if (column.name().equals(columnName)) {
                return column;
            }
        }
        return null;
    }

    public ColumnDefinition column(Name columnName) {
        ColumnDefinition column = findColumn(columnName.text());
        if (column == null) {
            throw new SqlError(
                            SqlState.UNDEFINED_COLUMN,
                            "column \"" + columnName + "\" of relation \"" + name + "\" does not exist")
                    .at(columnName.token());
        }
        return column;
    }

    /** Includes the hidden index of each foreign key. */
    public List<IndexDefinition> indexes() {
        return indexes;
    }

    public IndexDefinition index(int indexId) {
        for (IndexDefinition index : indexes) {
            if (index.id() == indexId) {
                return index;
            }
        }
        throw new IllegalArgumentException("no index " + indexId);
    }

    public @Nullable IndexDefinition findIndex(String indexName) {
        for (IndexDefinition index : indexes) {
            if (index.role() != IndexDefinition.Role.FOREIGN_KEY && index.name().equals(indexName)) {
                return index;
            }
        }
        return null;
    }

    public @Nullable IndexDefinition primaryKey() {
        for (IndexDefinition index : indexes) {
            if (index.role() == IndexDefinition.Role.PRIMARY_KEY) {
                return index;
            }
        }
        return null;
    }

    public List<CheckDefinition> checks() {
        return checks;
    }

    public List<ForeignKeyDefinition> foreignKeys() {
        return foreignKeys;
    }

    /** The id of the constraint with this name, or zero. */
    public int constraintId(String constraintName) {
        for (CheckDefinition check : checks) {
            if (check.name().equals(constraintName)) {
                return check.id();
            }
        }
        for (ForeignKeyDefinition key : foreignKeys) {
            if (key.name().equals(constraintName)) {
                return key.id();
            }
        }
        IndexDefinition index = findIndex(constraintName);
        return index != null && index.isConstraint() ? index.id() : 0;
    }

    @Override
    public String toString() {
        return name;
    }
}
