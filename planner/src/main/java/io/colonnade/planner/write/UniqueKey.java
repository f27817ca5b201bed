package io.colonnade.planner.write;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.index.IndexCursor;
import io.colonnade.storage.table.Table;
import io.colonnade.storage.table.TableIndex;
import io.colonnade.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Keeps the keys of one unique index apart. Used under the latch. */
final class UniqueKey {
    final IndexDefinition definition;
    final KeyColumns columns;

    private final Table storage;
    private final TableIndex index;
    private final WriteContext context;

    UniqueKey(TableDefinition table, IndexDefinition definition, Table storage, WriteContext context) {
        this.definition = definition;
        this.storage = storage;
        this.context = context;
        columns = new KeyColumns(table, definition.columns());
        index = storage.index(definition.id());
    }

    /** Whether the row that was just stored, in place of {@code old} if that is given, may clash with another. */
    boolean needsCheck(@Nullable Object @Nullable [] old, @Nullable Object[] row) {
        return index.lastInsertMayRepeat() && (old == null || definition.isPartial() || !columns.agree(old, row));
    }

    /** A live row, other than the one at {@code own}, whose key clashes with the row's. */
    long rival(@Nullable Object[] row, long own, Probe probe) {
        if (definition.isPartial() && !(row[definition.predicateColumn()] instanceof Long included && included != 0)) {
            return Probe.NONE;
        }
        @Nullable Object[] key = columns.of(row);
        if (!canClash(key)) {
            return Probe.NONE;
        }
        IndexCursor cursor = index.versions(key);
        long found = probe.nextLive(storage, cursor);
        return found == own && found != Probe.NONE ? probe.nextLive(storage, cursor) : found;
    }

    void noteRead(@Nullable Object[] row) {
        @Nullable Object[] key = columns.of(row);
        if (canClash(key)) {
            index.noteRead(
                    context.transaction(), index.bound(key, key.length, false), index.bound(key, key.length, true));
        }
    }

    /** Whether rows that are about to be stored are known, without a look-up, to clash with none. */
    boolean admits(Vector[] rows, int count) {
        return index.keepsRising(rows, count);
    }

    /** Fails if the rows that the table has repeat a key of this new index. */
    void validate(Probe probe) {
        if (index.hasRisingKeys()) {
            return;
        }
        for (long position : index.rebuild()) {
            Cancellation.poll();
            @Nullable Object[] key = columns.at(storage, position);
            if (isRepeated(key, probe)) {
                throw new SqlError(
                                SqlState.UNIQUE_VIOLATION,
                                "could not create unique index \"" + definition.name() + "\"")
                        .withDetail(columns.describe(key, context) + " is duplicated.");
            }
        }
    }

    /** Whether two live rows have the key. */
    boolean isRepeated(@Nullable Object[] key, Probe probe) {
        if (!canClash(key)) {
            return false;
        }
        IndexCursor cursor = index.versions(key);
        long first = probe.nextLive(storage, cursor);
        return first != Probe.NONE && probe.nextLive(storage, cursor) != Probe.NONE;
    }

    SqlError violation(@Nullable Object[] key) {
        return new SqlError(
                        SqlState.UNIQUE_VIOLATION,
                        "duplicate key value violates unique constraint \"" + definition.name() + "\"")
                .withDetail(columns.describe(key, context) + " already exists.");
    }

    private boolean canClash(@Nullable Object[] key) {
        return definition.nullsNotDistinct() || KeyColumns.nullCount(key) == 0;
    }
}
