package io.colonnade.planner.schema;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.CheckDefinition;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.keyed.RowStream;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.write.StoredExpressions;
import io.colonnade.planner.write.TableCopy;
import io.colonnade.storage.table.Table;
import io.colonnade.storage.table.TableSnapshot;
import io.colonnade.storage.vector.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps a table's stored rows and indexes in step with its definition. */
final class TableStorage {
    private final CatalogEditor editor;
    private final SchemaContext context;

    TableStorage(CatalogEditor editor) {
        this.editor = editor;
        this.context = editor.context;
    }

    void create(TableDefinition table) {
        Kind[] kinds = new Kind[table.storedColumns().size()];
        for (ColumnDefinition column : table.storedColumns()) {
            kinds[column.ordinal()] = column.type().kind();
        }
        Table rows = context.store()
                .createTable(
                        context.transaction(), table.storageId(), kinds, context.segmentRows(), table.isTemporary());
        for (IndexDefinition index : table.indexes()) {
            context.store().createIndex(context.transaction(), rows, index.id(), index.shape(table));
        }
        editor.put(table);
    }

    /** Gives a locked table new, empty storage. */
    TableDefinition replace(TableDefinition table) {
        context.store().drop(context.transaction(), table.storageId());
        TableDefinition.Draft draft = table.draft();
        draft.storageId = editor.newId();
        TableDefinition replaced = draft.build();
        create(replaced);
        return replaced;
    }

    /** Installs a locked table's new definition, which has the same stored columns as the old. */
    void reindex(TableDefinition old, TableDefinition changed) {
        Table rows = context.storage(old.id());
        Set<Integer> dropped = new HashSet<>();
        for (IndexDefinition index : old.indexes()) {
            dropped.add(index.id());
        }
        for (IndexDefinition index : changed.indexes()) {
            if (!dropped.remove(index.id())) {
                context.store().createIndex(context.transaction(), rows, index.id(), index.shape(changed));
            }
        }
        for (int id : dropped) {
            context.store().dropIndex(context.transaction(), rows, id);
        }
        editor.put(changed);
    }

    /** Installs a locked table's new definition and copies its rows, with {@code values} as their stored columns. */
    void rewrite(TableDefinition changed, Plan.Scan old, List<Expr> values) {
        Table oldRows = context.storage(changed.id());
        TableSnapshot snapshot = context.snapshot(old.relation());
        // Old rows need not meet constraints that are NOT VALID, and the caller validates new ones.
        TableDefinition.Draft unchecked = changed.draft();
        unchecked.checks.clear();
        unchecked.foreignKeys.clear();
        // A key that the copy repeats fails at once, even if the constraint is deferred.
        unchecked.indexes.replaceAll(IndexDefinition::notDeferrable);
        TableDefinition.Draft complete = changed.draft();
        complete.storageId = replace(unchecked.build()).storageId();
        new TableCopy(old, values, context.writer(changed.id()), context).run(oldRows, snapshot);
        editor.put(complete.build());
    }

    /** A plan that reads every stored column. */
    static Plan.Scan scan(TableDefinition table) {
        List<Integer> ordinals = new ArrayList<>();
        for (ColumnDefinition column : table.storedColumns()) {
            ordinals.add(column.ordinal());
        }
        return new Plan.Scan(table, StoredExpressions.layout(table), ordinals);
    }

    boolean isEmpty(TableDefinition table) {
        synchronized (context.latch()) {
            return context.storage(table.id()).estimatedRows() == 0;
        }
    }

    /** Checks a table's rows against one of its constraints or indexes. */
    void validate(TableDefinition table, int constraintId) {
        if (isEmpty(table)) {
            return;
        }
        for (CheckDefinition check : table.checks()) {
            if (check.id() == constraintId) {
                Plan.Scan scan = scan(table);
                if (hasRow(
                        scan, new Expr.Not(StoredExpressions.bind(check.condition(), scan.outputs(), null, context)))) {
                    throw new SqlError(
                            SqlState.CHECK_VIOLATION,
                            "check constraint \"" + check.name() + "\" of relation \"" + table.name()
                                    + "\" is violated by some row");
                }
                return;
            }
        }
        if (table.index(constraintId).role() != IndexDefinition.Role.INDEX) {
            context.writer(table.id()).validate(constraintId);
        }
    }

    void requireNoNulls(TableDefinition table, int ordinal) {
        Plan.Scan scan = scan(table);
        if (!isEmpty(table) && hasRow(scan, new Expr.IsNull(scan.outputs().get(ordinal)))) {
            throw new SqlError(
                    SqlState.NOT_NULL_VIOLATION,
                    "column \"" + table.column(ordinal).name() + "\" of relation \"" + table.name()
                            + "\" contains null values");
        }
    }

    private boolean hasRow(Plan.Scan scan, Expr condition) {
        Plan matches = Plans.keep(new Plan.Filter(scan, condition), List.of());
        try (RowStream stream = context.open(matches, Map.of())) {
            return stream.next() != null;
        }
    }
}
