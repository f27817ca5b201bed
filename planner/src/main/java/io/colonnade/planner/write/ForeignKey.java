package io.colonnade.planner.write;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.ForeignKeyDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.functions.Conversions;
import io.colonnade.planner.keyed.ExactNumbers;
import io.colonnade.planner.syntax.ConstraintSpec;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.index.IndexCursor;
import io.colonnade.storage.table.RowHistory;
import io.colonnade.storage.table.Table;
import io.colonnade.storage.table.TableIndex;
import io.colonnade.storage.transaction.Isolation;
import io.colonnade.storage.transaction.LogEntry;
import io.colonnade.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one foreign key. It takes no row locks: a child waits for an open transaction that is removing its parent, and a
 * parent's removal waits for open transactions that have touched its children. Used under the latch.
 */
final class ForeignKey {
    final ForeignKeyDefinition definition;
    final TableDefinition child;
    /** Both are in the order of the parent's index. */
    final KeyColumns childColumns;

    final KeyColumns parentColumns;

    final Table parentRows;
    final Table childRows;

    private final TableDefinition parent;
    private final WriteContext context;

    private final TableIndex parentIndex;
    private final TableIndex childIndex;
    private final boolean sameRepresentation;

    ForeignKey(TableDefinition child, ForeignKeyDefinition definition, WriteContext context) {
        this.definition = definition;
        this.child = child;
        this.context = context;
        parent = context.namespace().catalog().table(definition.parentId());
        childColumns = new KeyColumns(child, child.index(definition.id()).columns());
        parentColumns =
                new KeyColumns(parent, parent.index(definition.parentIndexId()).columns());
        parentRows = context.storage(parent.id());
        childRows = context.storage(child.id());
        parentIndex = parentRows.index(definition.parentIndexId());
        childIndex = childRows.index(definition.id());
        boolean same = true;
        for (int i = 0; i < childColumns.size(); i++) {
            same &= !ExactNumbers.differ(
                    childColumns.column(i).type(), parentColumns.column(i).type());
        }
        sameRepresentation = same;
    }

    boolean isDeferrable() {
        return definition.timing() != ConstraintSpec.Timing.NOT_DEFERRABLE;
    }

    /** Whether a child's key refers to nothing, or to a parent that exists. */
    boolean isSatisfied(@Nullable Object[] childKey, Probe probe) {
        int nulls = KeyColumns.nullCount(childKey);
        if (nulls > 0) {
            return !definition.matchFull() || nulls == childKey.length;
        }
        @Nullable Object[] key = converted(childKey, childColumns, parentColumns);
        if (key == null) {
            return false;
        }
        for (IndexCursor cursor = parentIndex.versions(key); !probe.isBlocked() && cursor.next(); ) {
            if (isUsableParent(cursor.position(), probe)) {
                return true;
            }
        }
        return false;
    }

    /** Fails if a row that the child table has lacks its parent. Both tables are locked. */
    void validate(Probe probe) {
        for (long position : childRows.visiblePositions(context.transaction())) {
            context.cancellation().check();
            @Nullable Object[] key = childColumns.at(childRows, position);
            if (!isSatisfied(key, probe)) {
                throw missingParent(key);
            }
        }
    }

    /** The key by which children refer to a parent's row; null if none can. */
    @Nullable
    Object @Nullable [] childKeyOf(long parentPosition) {
        @Nullable Object[] key = parentColumns.at(parentRows, parentPosition);
        return KeyColumns.nullCount(key) > 0 ? null : converted(key, parentColumns, childColumns);
    }

    boolean hasChild(@Nullable Object[] childKey, Probe probe) {
        return probe.nextLive(childRows, childIndex.versions(childKey)) != Probe.NONE;
    }

    /** The positions of the live children, oldest first. */
    List<Long> children(@Nullable Object[] childKey, Probe probe) {
        List<Long> positions = new ArrayList<>();
        IndexCursor cursor = childIndex.versions(childKey);
        for (long found = probe.nextLive(childRows, cursor);
                found != Probe.NONE;
                found = probe.nextLive(childRows, cursor)) {
            positions.add(found);
        }
        Collections.reverse(positions);
        return positions;
    }

    SqlError missingParent(@Nullable Object[] childKey) {
        return new SqlError(
                        SqlState.FOREIGN_KEY_VIOLATION,
                        "insert or update on table \"" + child.name() + "\" violates foreign key constraint \""
                                + definition.name() + "\"")
                .withDetail(
                        KeyColumns.nullCount(childKey) > 0
                                ? "MATCH FULL does not allow mixing of null and nonnull key values."
                                : childColumns.describe(childKey, context) + " is not present in table \""
                                        + parent.name() + "\".");
    }

    SqlError stillReferenced(@Nullable Object[] childKey) {
        @Nullable Object[] key = requireNonNull(converted(childKey, childColumns, parentColumns));
        return new SqlError(
                        SqlState.FOREIGN_KEY_VIOLATION,
                        "update or delete on table \"" + parent.name() + "\" violates foreign key constraint \""
                                + definition.name() + "\" on table \"" + child.name() + "\"")
                .withDetail(parentColumns.describe(key, context) + " is still referenced from table \"" + child.name()
                        + "\".");
    }

    /** A parent's value as an ON UPDATE CASCADE stores it in the child's column {@code i}. */
    @Nullable
    Object cascaded(int i, @Nullable Object physical) {
        SqlType from = parentColumns.column(i).type();
        SqlType to = childColumns.column(i).type();
        if (physical == null || from.equals(to)) {
            return physical;
        }
        return to.encode(
                requireNonNull(Conversions.convert(from.decode(physical), from, to, false, context.environment())));
    }

    private boolean isUsableParent(long start, Probe probe) {
        Transaction transaction = context.transaction();
        boolean latest = transaction.isolation() == Isolation.READ_COMMITTED;
        LogEntry creation = parentRows.history().creation(start);
        if (creation != null && (latest ? transaction.mustAwait(creation) : !transaction.sees(creation))) {
            return false;
        }
        long position = start;
        for (LogEntry ending = parentRows.history().ending(position);
                ending != null;
                ending = parentRows.history().ending(position)) {
            if (transaction.sees(ending) || (latest && ending.isCommitted())) {
                return false;
            }
            long next = parentRows.history().successor(position);
            if (next < 0 || !parentColumns.agree(parentRows.row(position), parentRows.row(next))) {
                if (ending.isCommitted()) {
                    throw RowHistory.concurrentChange("update");
                }
                probe.blockOn(ending.owner());
                return false;
            }
            position = next;
        }
        return true;
    }

    /** The same values in the other side's types; null if those cannot hold them. */
    private @Nullable Object @Nullable [] converted(@Nullable Object[] key, KeyColumns from, KeyColumns to) {
        if (sameRepresentation) {
            return key;
        }
        @Nullable Object[] result = key.clone();
        for (int i = 0; i < key.length; i++) {
            SqlType source = from.column(i).type();
            SqlType target = to.column(i).type();
            if (ExactNumbers.differ(source, target)) {
                result[i] = ExactNumbers.convert(requireNonNull(key[i]), source, target);
                if (result[i] == null) {
                    return null;
                }
            }
        }
        return result;
    }
}
