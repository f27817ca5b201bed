package io.colonnade.planner.write;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.keyed.RowStream;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.syntax.Change;
import io.colonnade.planner.syntax.Literals;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** Inserts vectors for some of a table's columns; the others take their defaults. COPY and the appender load this way. */
public final class BulkLoad {
    private final WriteContext context;
    private final TableDefinition table;
    private final List<ColumnDefinition> targets;
    private final Evaluator[] stored;

    /** No names means every column that is not generated. */
    public BulkLoad(QualifiedName name, List<Name> names, WriteContext context) {
        this.context = context;
        table = ChangeBinder.writableTable(name, context);
        targets = new ArrayList<>();
        List<Column> given = new ArrayList<>();
        for (ColumnDefinition column : ColumnValues.targets(table, names)) {
            if (!column.isComputed()) {
                targets.add(column);
                given.add(new Column(column.name(), column.type()));
            } else if (!names.isEmpty()) {
                throw new SqlError(
                        SqlState.INVALID_COLUMN_REFERENCE, "column \"" + column.name() + "\" is a generated column");
            }
        }
        List<Expr> row = new ColumnValues(table, context.binder(Literals.NONE, context.namespace()), context)
                .row(given, targets, Change.Overriding.SYSTEM_VALUE);
        stored = new Evaluator[row.size()];
        for (int i = 0; i < stored.length; i++) {
            stored[i] = Evaluator.compile(row.get(i), given, context);
        }
    }

    public TableDefinition table() {
        return table;
    }

    /** The columns that batches supply. */
    public List<ColumnDefinition> targets() {
        return targets;
    }

    /** Needs the latch. */
    public void lockTable() {
        context.requireWritable(table, "COPY FROM");
        context.writer(table.id()).lock(false);
    }

    public long load(RowStream rows) {
        TableWriter writer = context.writer(table.id());
        Vector[] columns = new Vector[stored.length];
        long count = 0;
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            context.cancellation().check();
            for (int i = 0; i < columns.length; i++) {
                columns[i] = stored[i].evaluate(batch);
            }
            writer.inBulk().append(columns, batch.size());
            count += batch.size();
        }
        writer.finish(count);
        return count;
    }
}
