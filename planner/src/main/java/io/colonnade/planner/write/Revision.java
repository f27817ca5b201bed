package io.colonnade.planner.write;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.keyed.ReusablePlan;
import io.colonnade.planner.keyed.Rows;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.storage.transaction.LockMode;
import io.colonnade.storage.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** UPDATE or DELETE. Its query gives a row's position, then the assigned values, then what RETURNING reads of other tables. */
final class Revision extends Modification {
    private final ReusablePlan source;
    private final Column position;
    private final @Nullable Assignments assignments;
    private final int width;
    private final int firstExtra;
    private @Nullable Recheck recheck;
    private @Nullable LargeUpdate held;

    /** Without assignments it deletes. */
    Revision(
            TableDefinition table,
            Plan plan,
            Column position,
            @Nullable Assignments assignments,
            WriteContext context) {
        super(assignments == null ? "DELETE" : "UPDATE", table, context);
        this.position = position;
        this.assignments = assignments;
        // A join scatters the rows, and only rows in their stored order can be changed in bulk.
        source = new ReusablePlan(
                plan,
                hasJoin(plan)
                        ? new Plan.Sort(plan, List.of(new SortKey(plan.outputs().get(0), false, false)))
                        : plan,
                context);
        width = plan.outputs().size();
        firstExtra = 1 + (assignments == null ? 0 : assignments.ordinals().length);
    }

    private static boolean hasJoin(Plan plan) {
        return plan instanceof Plan.Unary unary ? hasJoin(unary.input()) : plan instanceof Plan.Join;
    }

    @Override
    public ReusablePlan source() {
        return source;
    }

    @Override
    boolean mayRemoveKeys() {
        return true;
    }

    @Override
    public long run() {
        try {
            long count = changeAll(source);
            return held == null ? count : count + held.finish();
        } finally {
            held = null;
        }
    }

    @Override
    long change(Batch batch) {
        if (held == null
                && LargeUpdate.isSuggestedBy(batch, writer().storage())
                && assignments != null
                && columns() == null
                && writer().inBulk().canShareAllBut(assignments.ordinals())) {
            held = new LargeUpdate(writer(), assignments.ordinals(), this::changeNow);
        }
        return held == null ? changeNow(batch) : held.add(batch);
    }

    private long changeNow(Batch batch) {
        if (batch.size() > 1
                && columns() == null
                && (assignments == null
                        ? writer().inBulk().delete(batch)
                        : writer().inBulk().update(batch, assignments.ordinals()))) {
            return batch.size();
        }
        long count = 0;
        for (int row = 0; row < batch.size(); row++) {
            count += change(Rows.rowOf(batch, row, width));
        }
        return count;
    }

    private int change(@Nullable Object[] found) {
        TableWriter writer = writer();
        @Nullable Object[] match = found;
        @Nullable Object[] row;
        long seen = (Long) requireNonNull(found[0]);
        synchronized (context.latch()) {
            long latest = writer.claim(seen);
            if (latest != seen) {
                @Nullable Object[] again = latest < 0 ? null : rechecked(latest);
                if (again == null) {
                    return 0;
                }
                match = again;
            }
            if (assignments == null) {
                row = columns() == null ? match : writer.storage().row(latest);
                writer.delete(latest);
            } else {
                @Nullable Object[] old = writer.storage().row(latest);
                row = assignments.applied(old, match, 1);
                writer.update(latest, old, row);
            }
        }
        if (columns() != null) {
            addReturned(joined(row, match, firstExtra));
        }
        return 1;
    }

    private @Nullable Object @Nullable [] rechecked(long latest) {
        if (recheck == null) {
            recheck = new Recheck(source.plan(), List.of(position), context);
        }
        writer().storage().history().lockRow(context.transaction(), latest, LockMode.EXCLUSIVE);
        return recheck.row(List.of(writer().storage().snapshotOf(latest)));
    }
}
