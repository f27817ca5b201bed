package io.colonnade.planner.write;

import io.colonnade.planner.catalog.ForeignKeyDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.syntax.ConstraintSpec;
import io.colonnade.storage.table.Packer;
import io.colonnade.storage.table.RowHistory;
import io.colonnade.storage.table.Table;
import io.colonnade.storage.transaction.Isolation;
import io.colonnade.storage.transaction.LockMode;
import io.colonnade.storage.transaction.LogEntry;
import io.colonnade.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Changes the rows of one version of a table, for one session, and keeps its constraints. Rows are physical values of
 * all the stored columns. Methods that take or give a position need the latch.
 */
public final class TableWriter {
    private static final UniqueKey[] NO_ARBITERS = {};

    private final TableDefinition definition;
    private final String shownName;
    private final WriteContext context;
    private final Transaction transaction;
    private final Table storage;
    final RowRules rules;
    private final Probe probe;
    final UniqueKey[] uniqueKeys;
    final ForeignKey[] references;
    private @Nullable BulkWriter bulk;
    private ForeignKey @Nullable [] referrers;
    private long rival = Probe.NONE;

    /** Needs the latch. */
    public TableWriter(TableDefinition definition, WriteContext context) {
        this.definition = definition;
        shownName = definition.name().replace(TableDefinition.BEING_FILLED, "");
        this.context = context;
        transaction = context.transaction();
        storage = context.storage(definition.id());
        rules = new RowRules(definition, context);
        probe = new Probe(transaction);
        List<UniqueKey> unique = new ArrayList<>();
        for (IndexDefinition index : definition.indexes()) {
            if (index.isUnique()) {
                unique.add(new UniqueKey(definition, index, storage, context));
            }
        }
        uniqueKeys = unique.toArray(NO_ARBITERS);
        references = new ForeignKey[definition.foreignKeys().size()];
        for (int i = 0; i < references.length; i++) {
            references[i] = new ForeignKey(definition, definition.foreignKeys().get(i), context);
        }
    }

    public TableDefinition definition() {
        return definition;
    }

    public Table storage() {
        return storage;
    }

    /** Locks the table and its parents and, if keys may go, its children and what their actions may reach. */
    public void lock(boolean mayRemoveKeys) {
        transaction.holdPositions();
        storage.packer().setThreads(context.threads());
        context.lockTable(storage, LockMode.WRITE);
        for (ForeignKey key : references) {
            context.lockTable(key.parentRows, LockMode.RELY);
        }
        if (mayRemoveKeys) {
            lockChildren(null);
        }
    }

    private void lockChildren(@Nullable Set<Integer> reached) {
        Set<Integer> seen = reached;
        for (ForeignKey key : referrers()) {
            if (!cascades(key.definition.onDelete()) && !cascades(key.definition.onUpdate())) {
                context.lockTable(key.childRows, LockMode.RELY);
                continue;
            }
            seen = seen == null ? new HashSet<>() : seen;
            if (seen.add(key.child.id())) {
                TableWriter child = context.writer(key.child.id());
                child.lock(false);
                child.lockChildren(seen);
            }
        }
    }

    private static boolean cascades(ConstraintSpec.Action action) {
        return action != ConstraintSpec.Action.NO_ACTION && action != ConstraintSpec.Action.RESTRICT;
    }

    public BulkWriter inBulk() {
        if (bulk == null) {
            bulk = new BulkWriter(this, context);
        }
        return bulk;
    }

    void requireRoom() {
        context.memory().requireRoomToStore(shownName);
    }

    /** Ends a statement that wrote {@code count} rows. Takes the latch itself. */
    public void finish(long count) {
        if (count >= Packer.FEWEST_ROWS) {
            storage.packer().packAll();
        } else {
            storage.packer().packClosed();
        }
    }

    public void insert(@Nullable Object[] row) {
        rules.apply(row);
        store(null, row, NO_ARBITERS);
    }

    /** Inserts a row and returns {@link Probe#NONE}, or returns the position of one that holds a key of an arbiter. */
    long insertUnlessPresent(@Nullable Object[] row, UniqueKey[] arbiters) {
        rules.apply(row);
        return store(null, row, arbiters) == Probe.NONE ? rival : Probe.NONE;
    }

    /** Tells a serializable transaction that it has learnt which rows hold the row's keys. */
    void noteRead(@Nullable Object[] row, UniqueKey[] keys) {
        for (UniqueKey key : keys) {
            key.noteRead(row);
        }
    }

    /** As {@link RowHistory#claim}, in order to change the row. */
    long claim(long position) {
        return storage.history().claim(transaction, position, LockMode.EXCLUSIVE, true);
    }

    /** Replaces a claimed row. */
    void update(long position, @Nullable Object[] old, @Nullable Object[] row) {
        rules.apply(row);
        LogEntry creation = references.length == 0 ? null : storage.history().creation(position);
        for (ForeignKey key : references) {
            // PostgreSQL checks a row again if its own transaction made it.
            if (key.isDeferrable()
                    && KeyColumns.nullCount(key.childColumns.of(row)) == 0
                    && ((creation != null && !creation.isCommitted()) || !key.childColumns.agree(old, row))) {
                noteEvent(key);
            }
        }
        releaseChildren(position, old, row);
        storage.history().end(transaction, position);
        storage.history().link(position, store(old, row, NO_ARBITERS));
    }

    /** Deletes a claimed row. */
    void delete(long position) {
        if (referrers().length > 0) {
            releaseChildren(position, null, null);
        }
        storage.history().end(transaction, position);
    }

    /** Raises 40001 if a transaction with one snapshot is about to rely on a row that is newer. */
    void requireInSnapshot(long position) {
        if (transaction.isolation() != Isolation.READ_COMMITTED && !storage.isVisible(transaction, position)) {
            throw RowHistory.concurrentChange("update");
        }
    }

    /** Checks the rows that the table already has against a new unique index or foreign key. Takes the latch itself. */
    public void validate(int constraintId) {
        synchronized (context.latch()) {
            UniqueKey unique = uniqueKey(constraintId);
            ForeignKey reference = foreignKey(constraintId);
            if (unique != null) {
                unique.validate(probe);
            } else if (reference != null) {
                reference.validate(probe);
            }
        }
    }

    @Nullable
    UniqueKey uniqueKey(int id) {
        for (UniqueKey key : uniqueKeys) {
            if (key.definition.id() == id) {
                return key;
            }
        }
        return null;
    }

    @Nullable
    ForeignKey foreignKey(int id) {
        for (ForeignKey key : references) {
            if (key.definition.id() == id) {
                return key;
            }
        }
        return null;
    }

    /**
     * Stores a version and returns its position, or {@link Probe#NONE} if an arbiter has a {@link #rival}. A version is
     * never left in place during a wait, where it would make others wait for a transaction that is itself waiting.
     */
    private long store(@Nullable Object @Nullable [] old, @Nullable Object[] row, UniqueKey[] arbiters) {
        requireRoom();
        while (true) {
            for (UniqueKey arbiter : arbiters) {
                rival = arbiter.rival(row, Probe.NONE, probe);
                if (rival != Probe.NONE) {
                    return Probe.NONE;
                }
            }
            for (ForeignKey key : references) {
                if ((old == null || !key.childColumns.agree(old, row)) && context.keepsForeignKeys()) {
                    lookForParent(key, key.childColumns.of(row));
                    if (old == null && key.isDeferrable()) {
                        noteEvent(key);
                    }
                }
            }
            if (!probe.isBlocked()) {
                long position = storage.insert(transaction, row);
                checkUniqueKeys(old, row, position);
                if (!probe.isBlocked()) {
                    return position;
                }
                storage.retract(position);
            }
            probe.waited();
        }
    }

    private void noteEvent(ForeignKey key) {
        context.pendingChecks().noteEvent(definition.id(), key.definition.id(), key.definition.timing());
    }

    // The rest of the statement may still supply the parent.
    private void lookForParent(ForeignKey key, @Nullable Object[] childKey) {
        if (!key.isSatisfied(childKey, probe) && !probe.isBlocked()) {
            context.pendingChecks().expectParent(key, childKey);
        }
    }

    private void checkUniqueKeys(@Nullable Object @Nullable [] old, @Nullable Object[] row, long position) {
        for (UniqueKey key : uniqueKeys) {
            if (!key.needsCheck(old, row)) {
                continue;
            }
            if (key.definition.isDeferrable()) {
                context.pendingChecks().expectUnique(definition, key, key.columns.of(row));
            } else {
                long found = key.rival(row, position, probe);
                if (found != Probe.NONE) {
                    boolean unseen = transaction.tracksReads() && !storage.isVisible(transaction, found);
                    throw unseen && transaction.hasStaleRead()
                            ? RowHistory.concurrentChange("update")
                            : key.violation(key.columns.of(row));
                }
            }
        }
    }

    /** Queues the action of each foreign key whose children lose their parent. A delete gives neither row. */
    private void releaseChildren(long position, @Nullable Object @Nullable [] old, @Nullable Object @Nullable [] row) {
        List<ForeignKey> affected = List.of();
        do {
            for (ForeignKey key : referrers()) {
                @Nullable
                Object[] childKey = old != null && row != null && key.parentColumns.agree(old, row)
                        ? null
                        : key.childKeyOf(position);
                if (childKey != null
                        && key.isDeferrable()
                        && (row == null ? key.definition.onDelete() : key.definition.onUpdate())
                                == ConstraintSpec.Action.NO_ACTION) {
                    noteEvent(key);
                }
                if (childKey != null
                        && context.keepsForeignKeys()
                        && !affected.contains(key)
                        && key.hasChild(childKey, probe)) {
                    affected = Plans.concat(affected, List.of(key));
                    context.pendingChecks().parentChanged(key, childKey, row);
                }
            }
            if (probe.isBlocked()) {
                storage.history().lockRow(transaction, position, LockMode.EXCLUSIVE);
            }
        } while (probe.waited());
    }

    ForeignKey[] referrers() {
        if (referrers == null) {
            List<ForeignKey> keys = new ArrayList<>();
            for (TableDefinition child : context.namespace().catalog().tables()) {
                for (ForeignKeyDefinition key : child.foreignKeys()) {
                    if (key.parentId() == definition.id()) {
                        keys.add(new ForeignKey(child, key, context));
                    }
                }
            }
            referrers = keys.toArray(new ForeignKey[0]);
        }
        return referrers;
    }
}
