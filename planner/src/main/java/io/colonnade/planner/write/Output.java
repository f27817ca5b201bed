package io.colonnade.planner.write;

import io.colonnade.planner.keyed.HeldRelation;
import io.colonnade.planner.keyed.Rows;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.storage.table.TableSnapshot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that an {@link Effect} gives: those of its RETURNING, or those that it locked. */
public final class Output implements HeldRelation {
    private final List<Column> layout;
    private final StatementContext context;
    private @Nullable RowBuffer rows;

    Output(List<Column> layout, StatementContext context) {
        this.layout = layout;
        this.context = context;
    }

    /** Hands the rows over, and starts afresh. */
    public RowBuffer take() {
        RowBuffer taken = rows();
        rows = null;
        return taken;
    }

    public void clear() {
        if (rows != null) {
            rows.discard();
            rows = null;
        }
    }

    /** A plan that reads the rows as these columns. */
    public Plan scan(List<Column> columns) {
        List<Integer> ordinals = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            ordinals.add(i);
        }
        return new Plan.Scan(this, columns, ordinals);
    }

    public List<Column> layout() {
        return layout;
    }

    @Override
    public String name() {
        return "affected rows";
    }

    @Override
    public TableSnapshot snapshot() {
        return rows().snapshot();
    }

    @Override
    public @Nullable Rows asOneBatch() {
        return rows().asOneBatch();
    }

    RowBuffer rows() {
        if (rows == null) {
            rows = new RowBuffer(layout, context.memory().sibling());
        }
        return rows;
    }
}
