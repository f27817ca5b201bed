package io.colonnade.planner.write;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.keyed.ReusablePlan;
import io.colonnade.planner.keyed.RowExpression;
import io.colonnade.planner.keyed.RowStream;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.storage.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What INSERT, UPDATE, DELETE and MERGE share: a target table and a RETURNING list. */
public abstract class Modification implements Effect {
    final WriteContext context;
    final TableDefinition table;

    private final String command;
    private final List<Plan> plans = new ArrayList<>();
    private @Nullable TableWriter writer;
    private @Nullable List<OutputColumn> columns;
    private RowExpression[] returning = {};
    private Output output;
    private boolean readsAfterWriting;

    Modification(String command, TableDefinition table, WriteContext context) {
        this.command = command;
        this.table = table;
        this.context = context;
        output = new Output(List.of(), context);
    }

    /** Null without RETURNING. */
    public final @Nullable List<OutputColumn> columns() {
        return columns;
    }

    public final String describe() {
        return command.charAt(0) + command.substring(1).toLowerCase(Locale.ROOT) + " on " + table.name();
    }

    /** The query whose rows drive the change, if there is one. */
    public abstract @Nullable ReusablePlan source();

    /** Whether some subquery runs once rows have changed, so that snapshots must be taken beforehand. */
    public final boolean readsAfterWriting() {
        return readsAfterWriting;
    }

    /** Packs the table after this many rows were written, in one run or in a batch of them. */
    public final void finish(long count) {
        writer().finish(count);
    }

    @Override
    public final void lockTables() {
        context.requireWritable(table, command);
        if (writer == null) {
            writer = context.writer(table.id());
        }
        writer.lock(mayRemoveKeys());
    }

    @Override
    public final List<Plan> plans() {
        ReusablePlan source = source();
        return source == null ? plans : Plans.concat(plans, List.of(source.plan()));
    }

    @Override
    public final boolean writes() {
        return true;
    }

    @Override
    public final Output output() {
        return output;
    }

    abstract boolean mayRemoveKeys();

    /** Makes the change for some rows of the {@link #source}, and returns how many rows it has changed. */
    abstract long change(Batch batch);

    final long changeAll(ReusablePlan source) {
        long count = 0;
        try (RowStream stream = source.open()) {
            for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
                context.cancellation().check();
                count += change(batch);
                finish(0);
            }
        }
        return count;
    }

    final TableWriter writer() {
        return requireNonNull(writer);
    }

    /** Compiles expressions that run on single rows in the course of the change. */
    final RowExpression[] compile(List<Expr> exprs, List<Column> layout) {
        for (Expr expr : exprs) {
            if (Exprs.hasSubquery(expr)) {
                readsAfterWriting = true;
                plans.add(new Plan.Project(
                        Plan.Values.oneRow(), List.of(new Column("value", expr.type())), List.of(expr)));
            }
        }
        return RowExpression.compile(exprs, layout, context);
    }

    final RowExpression compile(Expr expr, List<Column> layout) {
        return compile(List.of(expr), layout)[0];
    }

    final void setReturning(List<Expr> exprs, List<OutputColumn> described, List<Column> layout) {
        List<Column> outputs = new ArrayList<>();
        for (int i = 0; i < exprs.size(); i++) {
            outputs.add(new Column(described.get(i).name(), exprs.get(i).type()));
        }
        columns = described;
        returning = compile(exprs, layout);
        output = new Output(outputs, context);
    }

    final void addReturned(@Nullable Object[] row) {
        if (columns != null) {
            output.rows().add(RowExpression.evaluate(returning, row));
        }
    }

    static @Nullable Object[] joined(@Nullable Object[] left, @Nullable Object[] right, int from) {
        @Nullable Object[] both = Arrays.copyOf(left, left.length + right.length - from);
        System.arraycopy(right, from, both, left.length, right.length - from);
        return both;
    }
}
