package io.colonnade.planner.write;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.keyed.ReusablePlan;
import io.colonnade.planner.keyed.RowExpression;
import io.colonnade.planner.keyed.Rows;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.syntax.Change;
import io.colonnade.storage.table.RowHistory;
import io.colonnade.storage.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** MERGE. Its query gives the target's position, NULL for no match, and then the source's columns. */
final class Merger extends Modification {
    /** @param values an INSERT's whole row, or an UPDATE's assigned values */
    private record Arm(
            boolean matched,
            RowExpression condition,
            Change.MergeAction action,
            RowExpression[] values,
            Assignments assignments) {}

    private final ReusablePlan source;
    private final List<Column> layout;
    private final RowExpression on;
    private final List<Arm> arms = new ArrayList<>();

    /** {@code layout} has the target's stored columns and then the source's. */
    Merger(TableDefinition table, Plan plan, Expr on, List<Column> layout, WriteContext context) {
        super("MERGE", table, context);
        this.layout = layout;
        this.on = compile(on, layout);
        source = new ReusablePlan(plan, context);
    }

    void addArm(Change.MergeArm arm, Expr condition, Assignments values) {
        arms.add(new Arm(
                arm.matched(), compile(condition, layout), arm.action(), compile(values.values(), layout), values));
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
        return changeAll(source);
    }

    @Override
    long change(Batch batch) {
        long count = 0;
        int width = source.plan().outputs().size();
        for (int row = 0; row < batch.size(); row++) {
            synchronized (context.latch()) {
                count += merge(Rows.rowOf(batch, row, width));
            }
        }
        return count;
    }

    private int merge(@Nullable Object[] found) {
        TableWriter writer = writer();
        long position = found[0] instanceof Long matched ? matched : RowHistory.DELETED;
        while (position >= 0) {
            @Nullable Object[] old = writer.storage().row(position);
            @Nullable Object[] both = joined(old, found, 1);
            if (position != (Long) requireNonNull(found[0]) && !on.isTrue(both)) {
                break;
            }
            Arm arm = armFor(true, both);
            if (arm == null) {
                return 0;
            }
            long latest = writer.claim(position);
            if (latest == RowHistory.ALREADY_CHANGED) {
                throw new SqlError(SqlState.CARDINALITY_VIOLATION, "MERGE command cannot affect row a second time")
                        .withHint("Ensure that not more than one source row matches any one target row.");
            } else if (latest != position) {
                position = latest;
            } else if (arm.action == Change.MergeAction.DELETE) {
                writer.delete(position);
                return 1;
            } else {
                writer.update(position, old, arm.assignments.applied(old, RowExpression.evaluate(arm.values, both), 0));
                return 1;
            }
        }
        @Nullable Object[] both = joined(new Object[table.storedColumns().size()], found, 1);
        Arm arm = armFor(false, both);
        if (arm != null) {
            writer.insert(RowExpression.evaluate(arm.values, both));
        }
        return arm == null ? 0 : 1;
    }

    /** Null if nothing is to be done. */
    private @Nullable Arm armFor(boolean matched, @Nullable Object[] row) {
        for (Arm arm : arms) {
            if (arm.matched == matched && arm.condition.isTrue(row)) {
                return arm.action == Change.MergeAction.NOTHING ? null : arm;
            }
        }
        return null;
    }
}
