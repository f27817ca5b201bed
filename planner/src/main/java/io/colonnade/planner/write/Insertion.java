package io.colonnade.planner.write;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.keyed.ReusablePlan;
import io.colonnade.planner.keyed.RowExpression;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.storage.table.BulkRows;
import io.colonnade.storage.transaction.LockMode;
import io.colonnade.storage.transaction.LogEntry;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** INSERT, with or without ON CONFLICT. Its rows have a value for every stored column. */
final class Insertion extends Modification {
    private RowExpression[][] listedRows = {};
    private @Nullable ReusablePlan source;
    private @Nullable Conflict conflict;

    Insertion(TableDefinition table, WriteContext context) {
        super("INSERT", table, context);
    }

    void setRows(List<List<Expr>> rows) {
        listedRows = new RowExpression[rows.size()][];
        for (int i = 0; i < listedRows.length; i++) {
            listedRows[i] = compile(rows.get(i), List.of());
        }
    }

    void setRows(Plan rows) {
        source = new ReusablePlan(rows, context);
    }

    /** {@code layout} has the stored row and then the excluded one. Without assignments it is DO NOTHING. */
    void setConflict(List<Integer> indexIds, @Nullable Assignments assignments, Expr condition, List<Column> layout) {
        conflict = new Conflict(
                indexIds,
                assignments,
                compile(assignments == null ? List.of() : assignments.values(), layout),
                compile(condition, layout));
    }

    @Override
    public @Nullable ReusablePlan source() {
        return source;
    }

    @Override
    boolean mayRemoveKeys() {
        return conflict != null && conflict.assignments != null;
    }

    @Override
    public long run() {
        if (conflict != null) {
            conflict.begin();
        }
        long count = 0;
        for (RowExpression[] cells : listedRows) {
            @Nullable Object[] row = new Object[cells.length];
            for (int i = 0; i < row.length; i++) {
                row[i] = cells[i].evaluate();
            }
            count += insert(row);
        }
        return source == null ? count : changeAll(source);
    }

    @Override
    long change(Batch batch) {
        Vector[] columns = new Vector[table.storedColumns().size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = batch.column(i);
        }
        if (conflict == null && columns() == null) {
            writer().inBulk().append(columns, batch.size());
            return batch.size();
        }
        long count = 0;
        for (int row = 0; row < batch.size(); row++) {
            count += insert(BulkRows.rowOf(columns, row));
        }
        return count;
    }

    private int insert(@Nullable Object[] row) {
        @Nullable Object[] stored = row;
        synchronized (context.latch()) {
            if (conflict == null) {
                writer().insert(row);
            } else {
                stored = conflict.upsert(row);
            }
        }
        if (stored == null) {
            return 0;
        }
        addReturned(stored);
        return 1;
    }

    private final class Conflict {
        private final List<Integer> indexIds;
        private final @Nullable Assignments assignments;
        private final RowExpression[] values;
        private final RowExpression condition;
        private UniqueKey @Nullable [] arbiters;
        private long firstNewPosition;

        Conflict(
                List<Integer> indexIds,
                @Nullable Assignments assignments,
                RowExpression[] values,
                RowExpression condition) {
            this.indexIds = indexIds;
            this.assignments = assignments;
            this.values = values;
            this.condition = condition;
        }

        void begin() {
            synchronized (context.latch()) {
                firstNewPosition = writer().storage().nextPosition();
            }
            if (arbiters == null) {
                arbiters = new UniqueKey[indexIds.size()];
                for (int i = 0; i < arbiters.length; i++) {
                    arbiters[i] = requireNonNull(writer().uniqueKey(indexIds.get(i)));
                }
            }
        }

        /** The row as it was stored, or null if nothing was. */
        @Nullable
        Object @Nullable [] upsert(@Nullable Object[] row) {
            TableWriter writer = writer();
            while (true) {
                long present = writer.insertUnlessPresent(row, requireNonNull(arbiters));
                if (present == Probe.NONE) {
                    return row;
                }
                writer.requireInSnapshot(present);
                if (context.transaction().tracksReads()) {
                    writer.noteRead(row, requireNonNull(arbiters));
                }
                if (assignments == null) {
                    return null;
                }
                LogEntry creation = writer.storage().history().creation(present);
                if (present >= firstNewPosition && creation != null && !creation.isCommitted()) {
                    throw new SqlError(
                                    SqlState.CARDINALITY_VIOLATION,
                                    "ON CONFLICT DO UPDATE command cannot affect row a second time")
                            .withHint(
                                    "Ensure that no rows proposed for insertion within the same command have duplicate constrained values.");
                }
                if (writer.claim(present) == present) {
                    return update(writer, present, row, assignments);
                }
            }
        }

        private @Nullable Object @Nullable [] update(
                TableWriter writer, long position, @Nullable Object[] excluded, Assignments set) {
            @Nullable Object[] old = writer.storage().row(position);
            @Nullable Object[] both = joined(old, excluded, 0);
            if (!condition.isTrue(both)) {
                writer.storage().history().lockRow(context.transaction(), position, LockMode.EXCLUSIVE);
                return null;
            }
            @Nullable Object[] row = set.applied(old, RowExpression.evaluate(values, both), 0);
            writer.update(position, old, row);
            return row;
        }
    }
}
