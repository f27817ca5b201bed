package io.colonnade.planner.write;

import io.colonnade.storage.table.BulkRows;
import io.colonnade.storage.table.SegmentView;
import io.colonnade.storage.table.SharedColumns;
import io.colonnade.storage.table.Table;
import io.colonnade.storage.transaction.Transaction;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Vector;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Changes many rows of a table at once, where its constraints can be kept without taking them one by one. Takes the latch itself. */
public final class BulkWriter {
    private final TableWriter rows;
    private final Table storage;
    private final RowRules rules;
    private final WriteContext context;
    private final Transaction transaction;

    BulkWriter(TableWriter rows, WriteContext context) {
        this.rows = rows;
        this.context = context;
        storage = rows.storage();
        rules = rows.rules;
        transaction = context.transaction();
    }

    /** Inserts rows given as borrowed vectors. */
    public void append(Vector[] columns, int count) {
        append(columns, count, false);
    }

    /** @param keysAreKnown whether the rows' keys have passed the table's constraints before */
    void append(Vector[] columns, int count, boolean keysAreKnown) {
        rows.requireRoom();
        synchronized (context.latch()) {
            if (rows.references.length == 0
                    && rules.admits(columns, count)
                    && (keysAreKnown || hasOnlyNewKeys(columns, count))) {
                BulkRows.append(storage, transaction, columns, count);
            } else {
                for (int row = 0; row < count; row++) {
                    rows.insert(BulkRows.rowOf(columns, row));
                }
            }
        }
        storage.packer().packClosed();
    }

    private boolean hasOnlyNewKeys(Vector[] columns, int count) {
        boolean admitted = true;
        for (UniqueKey key : rows.uniqueKeys) {
            admitted &= key.admits(columns, count);
        }
        return admitted;
    }

    /** Deletes the rows whose positions a batch has. False, having done nothing, if they need to be taken one by one. */
    boolean delete(Batch batch) {
        synchronized (context.latch()) {
            BulkRows claimed = rows.referrers().length == 0 ? claim(batch) : null;
            if (claimed != null) {
                claimed.delete();
            }
            return claimed != null;
        }
    }

    /** The same for an update. The values of the assigned columns follow the positions. */
    boolean update(Batch batch, int[] assigned) {
        synchronized (context.latch()) {
            BulkRows claimed = leavesKeysAlone(assigned) ? claim(batch) : null;
            if (claimed == null) {
                return false;
            }
            rows.requireRoom();
            Vector[] columns = withOthers(batch, assigned, claimed::column);
            boolean admitted = rules.admits(columns, batch.size());
            if (admitted) {
                claimed.replace(columns);
            }
            return admitted;
        }
    }

    private @Nullable BulkRows claim(Batch batch) {
        return BulkRows.claim(storage, transaction, batch.column(0), batch.size());
    }

    /** All stored columns: the assigned ones from a batch that starts with positions, and the rest from {@code others}. */
    Vector[] withOthers(Batch batch, int[] assigned, IntFunction<Vector> others) {
        Vector[] columns = new Vector[storage.kinds().size()];
        for (int i = 0; i < assigned.length; i++) {
            columns[assigned[i]] = batch.column(1 + i);
        }
        for (int ordinal = 0; ordinal < columns.length; ordinal++) {
            columns[ordinal] = columns[ordinal] == null ? others.apply(ordinal) : columns[ordinal];
        }
        return columns;
    }

    /** Whether rows that differ from stored ones only in these columns can be checked without reading the others. */
    boolean canShareAllBut(int[] assigned) {
        return rules.onlyRequiresValues() && leavesKeysAlone(assigned);
    }

    /** What other tables refer to is a unique key too. */
    private boolean leavesKeysAlone(int[] assigned) {
        for (UniqueKey key : rows.uniqueKeys) {
            if (key.definition.isPartial() || mayChange(key.columns, assigned)) {
                return false;
            }
        }
        for (ForeignKey key : rows.references) {
            if (key.isDeferrable() || mayChange(key.childColumns, assigned)) {
                return false;
            }
        }
        return true;
    }

    private boolean mayChange(KeyColumns key, int[] assigned) {
        return key.includesAny(assigned) || key.includesAny(rules.computedOrdinals());
    }

    boolean isWholeSegment(long firstPosition, int count) {
        synchronized (context.latch()) {
            return storage.rowsInSegmentAt(firstPosition) == count;
        }
    }

    /** Updates consecutive rows if they are a whole segment, whose other columns are then shared. Otherwise returns false. */
    boolean updateSegment(long firstPosition, @Nullable Vector[] newColumns, int count) {
        rows.requireRoom();
        synchronized (context.latch()) {
            return rules.hasRequiredValues(newColumns, count)
                    && SharedColumns.update(storage, transaction, firstPosition, newColumns, count);
        }
    }

    /** The same for any rows in ascending order, which make up a new segment. */
    boolean updateRows(LongVector positions, @Nullable Vector[] newColumns) {
        rows.requireRoom();
        synchronized (context.latch()) {
            return rules.hasRequiredValues(newColumns, positions.size())
                    && SharedColumns.update(storage, transaction, positions, newColumns);
        }
    }

    /** The same, to copy another table's segment into this one. */
    boolean copySegment(SegmentView segment, @Nullable Vector[] newColumns, int count) {
        rows.requireRoom();
        boolean copied;
        synchronized (context.latch()) {
            copied = rules.hasRequiredValues(newColumns, count)
                    && SharedColumns.copy(storage, transaction, segment, newColumns, count);
        }
        storage.packer().packClosed();
        return copied;
    }
}
