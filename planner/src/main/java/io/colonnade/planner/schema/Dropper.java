package io.colonnade.planner.schema;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.CheckDefinition;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.ForeignKeyDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.SchemaDefinition;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.catalog.StoredExpression;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.plan.Plans;
import io.colonnade.storage.transaction.LockMode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Drops objects and parts of tables, with what depends on them if the statement says CASCADE. */
final class Dropper {
    private final CatalogEditor editor;
    private final boolean cascade;

    /** The objects that go in any case. */
    private final Set<Integer> doomed = new HashSet<>();

    private String subject = "";

    Dropper(CatalogEditor editor, boolean cascade) {
        this.editor = editor;
        this.cascade = cascade;
    }

    void dropAll(List<? extends SchemaObject> objects) {
        for (SchemaObject object : objects) {
            doomed.add(object.id());
        }
        for (SchemaObject object : objects) {
            subject = object.kind() + " " + object.name();
            drop(object.id());
        }
    }

    void dropSchema(SchemaDefinition schema) {
        subject = "schema " + schema.name();
        editor.remove(schema.id());
        for (SchemaObject object : editor.catalog().objects()) {
            if (object.schema().equals(schema.name())) {
                dropDependent(object);
            }
        }
    }

    void dropColumn(int tableId, int ordinal) {
        TableDefinition table = lockedTable(tableId);
        subject = subject.isEmpty() ? "column " + table.column(ordinal).name() + " of table " + table.name() : subject;
        for (ViewDefinition view : editor.viewsUsing(tableId)) {
            if (view.reads(tableId, ordinal)) {
                dropDependent(view);
            }
        }
        for (ColumnDefinition column : table.columns()) {
            if (column.isComputed() && requireNonNull(column.expression()).reads(ordinal)) {
                allow("column " + column.name() + " of table " + table.name());
                dropColumn(tableId, column.ordinal());
            }
        }
        // Its own foreign keys go first, so that none of them counts as depending on one of its keys.
        for (boolean foreign : new boolean[] {true, false}) {
            table = editor.catalog().table(tableId);
            for (IndexDefinition index : table.indexes()) {
                if ((index.role() == IndexDefinition.Role.FOREIGN_KEY) == foreign && reads(table, index, ordinal)) {
                    dropPart(tableId, index.id());
                }
            }
        }
        for (CheckDefinition check : table.checks()) {
            if (check.condition().reads(ordinal)) {
                dropPart(tableId, check.id());
            }
        }
        TableDefinition.Draft draft = editor.catalog().table(tableId).draft();
        hide(draft, ordinal);
        editor.put(draft.build());
        editor.comment(tableId, ordinal, null);
        for (SequenceDefinition sequence : Sequences.ownedBy(editor.catalog(), tableId)) {
            if (sequence.ownerColumn() == ordinal) {
                drop(sequence.id());
            }
        }
    }

    /** Drops an index or a constraint. */
    void dropPart(int tableId, int id) {
        TableDefinition owner = lockedTable(tableId);
        for (IndexDefinition index : owner.indexes()) {
            if (index.id() == id && subject.isEmpty()) {
                subject = index.isConstraint()
                        ? "constraint " + index.name() + " on table " + owner.name()
                        : "index " + index.name();
            }
        }
        for (ViewDefinition view : editor.viewsUsing(id)) {
            dropDependent(view);
        }
        for (TableDefinition child : editor.catalog().tables()) {
            for (ForeignKeyDefinition key : child.foreignKeys()) {
                if (key.parentIndexId() == id) {

                    allow("constraint " + key.name() + " on table " + child.name());
                    dropPart(child.id(), key.id());
                }
            }
        }
        TableDefinition table = editor.catalog().table(tableId);
        TableDefinition.Draft draft = table.draft();
        draft.checks.removeIf(check -> check.id() == id);
        draft.foreignKeys.removeIf(key -> key.id() == id);
        if (draft.indexes.removeIf(index -> index.id() == id)) {
            for (int ordinal : storedColumnsOf(table.index(id))) {
                if (!table.column(ordinal).isVisible()) {
                    hide(draft, ordinal);
                }
            }
        }
        new TableStorage(editor).reindex(table, draft.build());
        editor.comment(id, Catalog.WHOLE_OBJECT, null);
    }

    static boolean reads(TableDefinition table, IndexDefinition index, int ordinal) {
        for (int stored : storedColumnsOf(index)) {
            ColumnDefinition column = table.column(stored);
            if (stored == ordinal
                    || (!column.isVisible()
                            && requireNonNull(column.expression()).reads(ordinal))) {
                return true;
            }
        }
        return false;
    }

    private static List<Integer> storedColumnsOf(IndexDefinition index) {
        return Plans.concat(index.columns(), index.isPartial() ? List.of(index.predicateColumn()) : List.of());
    }

    private static void hide(TableDefinition.Draft draft, int ordinal) {
        draft.replace(
                draft.columns.get(ordinal).withNotNull(false).withSource(ColumnDefinition.Source.DROPPED, null, 0));
    }

    private TableDefinition lockedTable(int id) {
        TableDefinition table = editor.catalog().table(id);
        editor.lockRows(table);
        return table;
    }

    private void dropDependent(SchemaObject object) {
        if (editor.catalog().object(object.id()) != null) {
            if (doomed.add(object.id())) {
                allow(object.kind() + " " + object.name());
            }
            drop(object.id());
        }
    }

    private void allow(String dependent) {
        if (!cascade) {
            throw new SqlError(
                            SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                            "cannot drop " + subject + " because other objects depend on it")
                    .withDetail(dependent + " depends on " + subject)
                    .withHint("Use DROP ... CASCADE to drop the dependent objects too.");
        }
        editor.context.notice("drop cascades to " + dependent);
    }

    private void drop(int id) {
        SchemaObject object = editor.catalog().object(id);
        if (object == null) {
            return;
        }
        editor.lock(id, LockMode.EXCLUSIVE);
        for (ViewDefinition view : editor.viewsUsing(id)) {
            dropDependent(view);
        }
        if (object instanceof TableDefinition table) {
            dropTable(table);
            return;
        }
        for (TableDefinition table : object instanceof ViewDefinition
                ? List.<TableDefinition>of()
                : editor.catalog().tables()) {
            if (!doomed.contains(table.id())) {
                dropUses(table, id);
            }
        }
        if (object instanceof SequenceDefinition sequence) {
            editor.context.store().drop(editor.context.transaction(), sequence.storageId());
        }
        editor.remove(id);
    }

    private void dropTable(TableDefinition table) {
        editor.lockRows(table);
        for (TableDefinition child : editor.catalog().tables()) {
            for (ForeignKeyDefinition key : child.foreignKeys()) {
                if (key.parentId() == table.id() && child.id() != table.id() && !doomed.contains(child.id())) {
                    allow("constraint " + key.name() + " on table " + child.name());
                    dropPart(child.id(), key.id());
                }
            }
        }
        editor.context.store().drop(editor.context.transaction(), table.storageId());
        editor.remove(table.id());
        for (SequenceDefinition sequence : Sequences.ownedBy(editor.catalog(), table.id())) {
            drop(sequence.id());
        }
    }

    /** Drops the parts of a table that use a sequence or a type. */
    private void dropUses(TableDefinition table, int id) {
        for (CheckDefinition check : table.checks()) {
            if (names(check.condition(), id)) {
                allow("constraint " + check.name() + " on table " + table.name());
                dropPart(table.id(), check.id());
            }
        }
        for (ColumnDefinition column : table.columns()) {
            String name = "column " + column.name() + " of table " + table.name();
            if (Enums.isOf(column.type(), id) || (column.isComputed() && names(column.expression(), id))) {
                allow(name);
                dropColumn(table.id(), column.ordinal());
            } else if (column.sequenceId() == id && column.isIdentity()) {
                throw new SqlError(
                        SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                        "cannot drop " + subject + " because " + name + " requires it");
            } else if (column.sequenceId() == id || names(column.expression(), id)) {
                allow("default value for " + name);
                TableDefinition.Draft draft = lockedTable(table.id()).draft();
                draft.replace(column.withSource(ColumnDefinition.Source.ORDINARY, null, 0));
                editor.put(draft.build());
            }
        }
    }

    private static boolean names(@Nullable StoredExpression expression, int id) {
        return expression != null && expression.sources().include(id);
    }
}
