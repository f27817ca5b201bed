package io.colonnade.planner.write;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.LockedTable;
import io.colonnade.planner.keyed.ReusablePlan;
import io.colonnade.planner.keyed.RowExpression;
import io.colonnade.planner.keyed.RowStream;
import io.colonnade.planner.keyed.Rows;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.syntax.Locking;
import io.colonnade.storage.table.RowHistory;
import io.colonnade.storage.table.Table;
import io.colonnade.storage.table.TableSnapshot;
import io.colonnade.storage.transaction.LockMode;
import io.colonnade.storage.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** FOR UPDATE and FOR SHARE: locks a query's rows in order, until its LIMIT has enough, and holds them for it to read. */
public final class RowLocker implements Effect {

    private final Plan.Limit limit;
    private final ReusablePlan source;
    private final List<LockedTable> targets;
    private final WriteContext context;
    private final Output output;
    private @Nullable Recheck recheck;

    public RowLocker(Plan.Limit limit, List<LockedTable> targets, WriteContext context) {
        this.limit = limit;
        this.targets = targets;
        this.context = context;
        source = new ReusablePlan(limit.input(), context);
        output = new Output(limit.outputs(), context);
    }

    /** What takes the query's place in the statement. */
    public Plan replacement() {
        return limit.withInput(output.scan(output.layout()));
    }

    @Override
    public void lockTables() {
        context.transaction().holdPositions();
        for (LockedTable target : targets) {
            context.requireWritable(target.table().table(), "SELECT FOR UPDATE");
            context.lockTable(context.storage(target.table().table().id()), LockMode.RELY);
        }
    }

    @Override
    public List<Plan> plans() {
        return List.of(source.plan());
    }

    @Override
    public boolean writes() {
        return false;
    }

    @Override
    public Output output() {
        return output;
    }

    @Override
    public long run() {
        long wanted = wanted();
        long count = 0;
        try (RowStream stream = source.open()) {
            for (Batch batch = stream.next(); batch != null; batch = count < wanted ? stream.next() : null) {
                context.cancellation().check();
                for (int row = 0; row < batch.size() && count < wanted; row++) {
                    @Nullable
                    Object[] locked =
                            lock(Rows.rowOf(batch, row, output.layout().size()));
                    if (locked != null) {
                        output.rows().add(locked);
                        count++;
                    }
                }
            }
        }
        return count;
    }

    private long wanted() {
        if (!(RowExpression.compile(limit.count(), List.of(), context).evaluate() instanceof Long count)) {
            return Long.MAX_VALUE;
        }
        long offset =
                RowExpression.compile(limit.offset(), List.of(), context).evaluate() instanceof Long given ? given : 0;
        return count + offset < 0 ? Long.MAX_VALUE : count + offset;
    }

    /** The row as it is once locked; null if it is skipped or no longer matches. */
    private @Nullable Object @Nullable [] lock(@Nullable Object[] row) {
        long[] latest = new long[targets.size()];
        boolean moved = false;
        synchronized (context.latch()) {
            for (int i = 0; i < latest.length; i++) {
                long seen = (Long) requireNonNull(
                        row[output.layout().indexOf(targets.get(i).table().rowPosition())]);
                latest[i] = lock(targets.get(i), seen);
                if (latest[i] < 0) {
                    return null;
                }
                moved |= latest[i] != seen;
            }
            return moved ? rechecked(latest) : row;
        }
    }

    private long lock(LockedTable target, long position) {
        Table storage = context.storage(target.table().table().id());
        Locking.Strength strength = target.strength();
        LockMode mode = strength == Locking.Strength.SHARE || strength == Locking.Strength.KEY_SHARE
                ? LockMode.SHARE
                : LockMode.EXCLUSIVE;
        long latest = storage.history()
                .claim(context.transaction(), position, mode, target.waiting() == Locking.Waiting.WAIT);
        if (latest >= 0) {
            storage.history().lockRow(context.transaction(), latest, mode);
        } else if (latest == RowHistory.LOCKED && target.waiting() == Locking.Waiting.NOWAIT) {
            throw new SqlError(
                    SqlState.LOCK_NOT_AVAILABLE,
                    "could not obtain lock on row in relation \""
                            + target.table().table().name() + "\"");
        }
        return latest;
    }

    private @Nullable Object @Nullable [] rechecked(long[] latest) {
        List<Column> positions = new ArrayList<>();
        List<TableSnapshot> versions = new ArrayList<>();
        for (int i = 0; i < latest.length; i++) {
            positions.add(targets.get(i).table().rowPosition());
            versions.add(context.storage(targets.get(i).table().table().id()).snapshotOf(latest[i]));
        }
        if (recheck == null) {
            recheck = new Recheck(source.plan(), positions, context);
        }
        return recheck.row(versions);
    }
}
