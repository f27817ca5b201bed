package io.colonnade.planner.schema;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.ForeignKeyDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.functions.Casts;
import io.colonnade.planner.functions.Coercion;
import io.colonnade.planner.syntax.ConstraintSpec;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.types.TypeId;
import java.util.ArrayList;
import java.util.List;

/** Adds a foreign key, and the hidden index that finds a parent's children, to a draft of a table. */
final class ForeignKeyDesign {
    private final TableDefinition.Draft draft;
    private final CatalogEditor editor;

    ForeignKeyDesign(TableDefinition.Draft draft, CatalogEditor editor) {
        this.draft = draft;
        this.editor = editor;
    }

    /** Returns the key's id. */
    int add(ConstraintSpec.References spec, String name) {
        TableDefinition child = draft.build();
        TableDefinition parent = parent(spec.parent(), child);
        List<Integer> columns = TableDesign.ordinals(child, spec.columns());
        List<Integer> parentColumns = TableDesign.ordinals(parent, spec.parentColumns());
        IndexDefinition key = parentColumns.isEmpty() ? primaryKey(parent) : uniqueKey(parent, parentColumns);
        parentColumns = parentColumns.isEmpty() ? key.columns() : parentColumns;
        if (key.isDeferrable()) {
            throw new SqlError(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "cannot use a deferrable unique constraint for referenced table \"" + parent.name() + "\"");
        }
        if (columns.size() != parentColumns.size()) {
            throw new SqlError(
                    SqlState.INVALID_FOREIGN_KEY,
                    "number of referencing and referenced columns for foreign key disagree");
        }
        List<Integer> inKeyOrder = new ArrayList<>();
        for (int parentColumn : key.columns()) {
            inKeyOrder.add(columns.get(parentColumns.indexOf(parentColumn)));
        }
        int id = editor.newId();
        ForeignKeyDefinition definition = new ForeignKeyDefinition(
                id,
                name,
                columns,
                parent.id(),
                parentColumns,
                key.id(),
                spec.matchFull(),
                spec.onDelete(),
                spec.onUpdate(),
                spec.timing());
        requireCompatible(child, definition, parent);
        draft.foreignKeys.add(definition);
        // Under MATCH FULL a child with a NULL can be at fault, so the index must hold those too.
        draft.indexes.add(new IndexDefinition(
                id,
                name,
                IndexDefinition.Role.FOREIGN_KEY,
                inKeyOrder,
                IndexDefinition.NO_PREDICATE,
                spec.matchFull(),
                ConstraintSpec.Timing.NOT_DEFERRABLE));
        return id;
    }

    static void requireCompatible(TableDefinition child, ForeignKeyDefinition key, TableDefinition parent) {
        for (int i = 0; i < key.columns().size(); i++) {
            ColumnDefinition from = child.column(key.columns().get(i));
            ColumnDefinition to = parent.column(key.parentColumns().get(i));
            TypeId left = from.type().id();
            TypeId right = to.type().id();
            if (from.type().base().equals(to.type().base())
                    || (left.isInteger() && right.isExact())
                    || (left.category() == TypeId.Category.STRING && right.category() == TypeId.Category.STRING)) {
                continue;
            }
            String types = from.type().base() + " and " + to.type().base();
            throw Casts.exists(from.type(), to.type(), Coercion.IMPLICIT)
                    ? SqlError.unsupported("a foreign key between the types " + types)
                    : new SqlError(
                                    SqlState.DATATYPE_MISMATCH,
                                    "foreign key constraint \"" + key.name() + "\" cannot be implemented")
                            .withDetail("Key columns \"" + from.name() + "\" and \"" + to.name()
                                    + "\" are of incompatible types: " + types + ".");
        }
    }

    private TableDefinition parent(QualifiedName name, TableDefinition child) {
        SchemaObject found = editor.namespace().findRelation(name);
        boolean namesChild = name.name().equals(child.name())
                && editor.namespace().schemasFor(name).contains(child.schema());
        if (found == null ? namesChild : found.id() == child.id()) {
            return child;
        }
        TableDefinition parent = editor.namespace().table(name);
        if (parent.isTemporary() != child.isTemporary()) {
            throw new SqlError(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "a foreign key cannot join a temporary table and a permanent one");
        }
        editor.lockRows(parent);
        return parent;
    }

    private static IndexDefinition primaryKey(TableDefinition parent) {
        IndexDefinition key = parent.primaryKey();
        if (key == null) {
            throw new SqlError(
                    SqlState.UNDEFINED_OBJECT,
                    "there is no primary key for referenced table \"" + parent.name() + "\"");
        }
        return key;
    }

    private static IndexDefinition uniqueKey(TableDefinition parent, List<Integer> columns) {
        IndexDefinition found = null;
        for (IndexDefinition index : parent.indexes()) {
            if (index.isUnique()
                    && !index.isPartial()
                    && index.columns().size() == columns.size()
                    && index.columns().containsAll(columns)
                    && (found == null || found.isDeferrable())) {
                found = index;
            }
        }
        if (found == null) {
            throw new SqlError(
                    SqlState.INVALID_FOREIGN_KEY,
                    "there is no unique constraint matching given keys for referenced table \"" + parent.name() + "\"");
        }
        return found;
    }
}
