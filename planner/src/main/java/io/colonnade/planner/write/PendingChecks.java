package io.colonnade.planner.write;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.keyed.RowExpression;
import io.colonnade.planner.syntax.ConstraintSpec;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.transaction.LogEntry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The constraint work that waits for the end of a statement or, if it is deferred, of the transaction. Each check is
 * about a key, not a row, so it stays right when rows change again or a savepoint is rolled back.
 */
public final class PendingChecks {
    private enum Kind {
        /** A child's parent was not there yet. */
        PARENT_EXISTS,
        /** A parent with children went: NO ACTION. */
        PARENT_REPLACED,
        /** A parent with children went, and the foreign key has some other action. */
        ACTION,
        UNIQUE
    }

    /** @param newParent the parent's row after an update */
    private record Check(
            Kind kind,
            int tableId,
            int constraintId,
            @Nullable Object[] key,
            @Nullable Object @Nullable [] newParent) {}

    private final WriteContext context;
    private final Deque<Check> statement = new ArrayDeque<>(1);
    private final List<Check> deferred = new ArrayList<>();
    private final Map<Integer, Boolean> deferredByRequest = new HashMap<>();
    // For each table that PostgreSQL would hold deferred trigger events for, the constraints that they belong to.
    private Map<Integer, Set<Integer>> events = Map.of();
    private @Nullable Boolean allDeferred;

    public PendingChecks(WriteContext context) {
        this.context = context;
    }

    /** Runs the checks and referential actions that the statement has queued, and those that they queue. */
    public void finishStatement() {
        for (Check check = statement.poll(); check != null; check = statement.poll()) {
            context.cancellation().check();
            run(check, true);
        }
    }

    public boolean hasDeferred() {
        return !deferred.isEmpty();
    }

    public void finishTransaction() {
        for (Check check : deferred) {
            Cancellation.poll();
            run(check, false);
        }
    }

    public void abandonStatement() {
        statement.clear();
    }

    public void reset() {
        if (!events.isEmpty()) {
            events = Map.of();
        }
        if (allDeferred != null || !deferred.isEmpty() || !deferredByRequest.isEmpty()) {
            deferred.clear();
            deferredByRequest.clear();
            allDeferred = null;
        }
    }

    /** SET CONSTRAINTS; no ids means all. */
    public void setDeferred(List<Integer> constraintIds, boolean defer) {
        keepTimingForRollback();
        if (constraintIds.isEmpty()) {
            deferredByRequest.clear();
            allDeferred = defer;
        }
        for (int id : constraintIds) {
            deferredByRequest.put(id, defer);
        }
        if (!defer) {
            Map<Integer, Set<Integer>> remaining = new HashMap<>();
            events.forEach(
                    (table, ids) -> remaining.put(table, new HashSet<>(constraintIds.isEmpty() ? Set.of() : ids)));
            remaining.values().forEach(ids -> constraintIds.forEach(ids::remove));
            setEvents(remaining);
        }
        // What is checked now stays queued: a rollback to a savepoint could undo what made it pass.
        for (Check check : deferred) {
            if (!defer && (constraintIds.isEmpty() || constraintIds.contains(check.constraintId))) {
                run(check, false);
            }
        }
    }

    /** Refuses DDL on a table that has had a change whose check is deferred. */
    public void requireNone(TableDefinition table, String command) {
        if (!events.getOrDefault(table.id(), Set.of()).isEmpty()) {
            throw new SqlError(
                    SqlState.OBJECT_IN_USE,
                    "cannot " + command + " \"" + table.name() + "\" because it has pending trigger events");
        }
    }

    /** Notes a change to a table that a constraint cares about, whether or not a check is left to do. */
    void noteEvent(int tableId, int constraintId, ConstraintSpec.Timing timing) {
        if (timing != ConstraintSpec.Timing.NOT_DEFERRABLE
                && isDeferred(constraintId, timing)
                && !events.getOrDefault(tableId, Set.of()).contains(constraintId)) {
            Map<Integer, Set<Integer>> more = new HashMap<>(events);
            Set<Integer> ids = new HashSet<>(events.getOrDefault(tableId, Set.of()));
            ids.add(constraintId);
            more.put(tableId, ids);
            setEvents(more);
        }
    }

    private void setEvents(Map<Integer, Set<Integer>> changed) {
        keepTimingForRollback();
        events = changed;
    }

    private void keepTimingForRollback() {
        Map<Integer, Set<Integer>> eventsBefore = events;
        Map<Integer, Boolean> requestsBefore = new HashMap<>(deferredByRequest);
        Boolean allBefore = allDeferred;
        synchronized (context.latch()) {
            context.transaction().log(new LogEntry(context.transaction()) {
                @Override
                protected void rollBack() {
                    events = eventsBefore;
                    deferredByRequest.clear();
                    deferredByRequest.putAll(requestsBefore);
                    allDeferred = allBefore;
                }
            });
        }
    }

    private void queue(Check check) {
        Cancellation.poll();
        statement.add(check);
    }

    void expectParent(ForeignKey key, @Nullable Object[] childKey) {
        queue(new Check(Kind.PARENT_EXISTS, key.child.id(), key.definition.id(), childKey, null));
    }

    void parentChanged(ForeignKey key, @Nullable Object[] childKey, @Nullable Object @Nullable [] newParent) {
        Kind kind = action(key, newParent) == ConstraintSpec.Action.NO_ACTION ? Kind.PARENT_REPLACED : Kind.ACTION;
        queue(new Check(kind, key.child.id(), key.definition.id(), childKey, newParent));
    }

    void expectUnique(TableDefinition table, UniqueKey unique, @Nullable Object[] key) {
        queue(new Check(Kind.UNIQUE, table.id(), unique.definition.id(), key, null));
    }

    private static ConstraintSpec.Action action(ForeignKey key, @Nullable Object @Nullable [] newParent) {
        return newParent == null ? key.definition.onDelete() : key.definition.onUpdate();
    }

    private void run(Check check, boolean mayDefer) {
        if (context.namespace().catalog().object(check.tableId) == null) {
            return;
        }
        synchronized (context.latch()) {
            TableWriter writer = context.writer(check.tableId);
            Probe probe = new Probe(context.transaction());
            UniqueKey unique = writer.uniqueKey(check.constraintId);
            ForeignKey key = writer.foreignKey(check.constraintId);
            ConstraintSpec.Timing timing =
                    unique != null ? unique.definition.timing() : key != null ? key.definition.timing() : null;
            if (key != null && check.kind == Kind.ACTION) {
                act(check, key, writer, probe);
            } else if (mayDefer && timing != null && isDeferred(check.constraintId, timing)) {
                if (unique != null && unique.isRepeated(check.key, probe)) {
                    noteEvent(check.tableId, check.constraintId, timing);
                }
                deferred.add(check);
            } else if (key != null) {
                requireNoOrphan(check, key, probe);
            } else if (unique != null && isRepeated(check, unique, probe)) {
                throw unique.violation(check.key);
            }
        }
    }

    private static boolean isRepeated(Check check, UniqueKey unique, Probe probe) {
        boolean repeated;
        do {
            repeated = unique.isRepeated(check.key, probe);
        } while (probe.waited());
        return repeated;
    }

    private boolean isDeferred(int constraintId, ConstraintSpec.Timing timing) {
        Boolean requested =
                deferredByRequest.containsKey(constraintId) ? deferredByRequest.get(constraintId) : allDeferred;
        return timing != ConstraintSpec.Timing.NOT_DEFERRABLE
                && (requested != null ? requested : timing == ConstraintSpec.Timing.INITIALLY_DEFERRED);
    }

    private static void requireNoOrphan(Check check, ForeignKey key, Probe probe) {
        do {
            if (!key.isSatisfied(check.key, probe) && key.hasChild(check.key, probe)) {
                throw check.kind == Kind.PARENT_EXISTS ? key.missingParent(check.key) : key.stillReferenced(check.key);
            }
        } while (probe.waited());
    }

    private void act(Check check, ForeignKey key, TableWriter writer, Probe probe) {
        ConstraintSpec.Action action = action(key, check.newParent);
        List<Long> children;
        do {
            children = key.children(check.key, probe);
        } while (probe.waited());
        if (action == ConstraintSpec.Action.RESTRICT && !children.isEmpty()) {
            throw key.stillReferenced(check.key);
        }
        for (long found : children) {
            writer.requireInSnapshot(found);
            long position = writer.claim(found);
            @Nullable Object[] old = position < 0 ? null : writer.storage().row(position);
            if (old == null
                    || (position != found
                            && !key.childColumns.agree(old, writer.storage().row(found)))) {
                continue;
            }
            if (action == ConstraintSpec.Action.CASCADE && check.newParent == null) {
                writer.delete(position);
            } else {
                writer.update(position, old, repointed(old, key, action, check.newParent));
            }
        }
        if (action == ConstraintSpec.Action.SET_DEFAULT) {
            // The default may be the very key that went.
            requireNoOrphan(check, key, probe);
        }
    }

    private @Nullable Object[] repointed(
            @Nullable Object[] old,
            ForeignKey key,
            ConstraintSpec.Action action,
            @Nullable Object @Nullable [] newParent) {
        @Nullable Object[] row = old.clone();
        for (int i = 0; i < key.childColumns.size(); i++) {
            ColumnDefinition column = key.childColumns.column(i);
            row[column.ordinal()] = switch (action) {
                case CASCADE ->
                    key.cascaded(
                            i,
                            requireNonNull(newParent)[
                                    key.parentColumns.column(i).ordinal()]);
                case SET_DEFAULT ->
                    RowExpression.compile(StoredExpressions.defaultOf(column, context), List.of(), context)
                            .evaluate();
                default -> null;
            };
        }
        return row;
    }
}
