package io.colonnade.planner.execute;

import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.OrderedReader;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Runs optimized plans. What they hold in memory is charged to the context's account until that is closed. */
public final class Executor {
    private Executor() {}

    /**
     * @param repeatableOrder whether rows must come in the same order each time, although no ORDER BY says which
     * @param rowsNeeded how many rows the caller takes at most
     */
    public static BatchStream open(Plan plan, StatementContext context, boolean repeatableOrder, long rowsNeeded) {
        Operator root = new Assembler(plan, context, false).assembleInOrder(plan, rowsNeeded);
        return open(root, executionOf(plan, context, repeatableOrder));
    }

    /** A line for each operator; with {@code analyze} the plan is run first, and its rows are dropped. */
    public static List<String> explain(Plan plan, StatementContext context, boolean analyze) {
        Operator root = new Assembler(plan, context, true).assembleInOrder(plan);
        long start = System.nanoTime();
        Execution execution = executionOf(plan, context, false);
        if (analyze) {
            BatchStream rows = open(root, execution);
            while (rows.next() != null) {
                context.cancellation().check();
            }
        }
        long nanos = System.nanoTime() - start;
        List<String> lines = Measured.describeTree(root, analyze);
        if (analyze) {
            lines.add(String.format(
                    Locale.ROOT,
                    "On several threads: %.3f ms",
                    execution.sharedTime().nanos() / 1e6));
            lines.add(String.format(Locale.ROOT, "Execution time: %.3f ms", nanos / 1e6));
        }
        return lines;
    }

    private static Execution executionOf(Plan plan, StatementContext context, boolean repeatableOrder) {
        return new Execution(
                context, Plans.isVolatile(plan) ? 1 : context.threads(), repeatableOrder || hasLimit(plan));
    }

    static BatchStream open(Operator root, Execution execution) {
        int columnCount = root.outputs().size();
        OrderedReader reader = new OrderedReader(root.open(execution, List.of()), columnCount, execution);
        return new BatchStream() {
            @Override
            public @Nullable Batch next() {
                Batch batch = reader.next();
                if (batch == null) {
                    return null;
                }
                // Worked out here, so that no error is left for a getter to raise.
                Vector[] columns = new Vector[columnCount];
                for (int column = 0; column < columnCount; column++) {
                    columns[column] = batch.column(column);
                }
                return Batch.of(batch.size(), columns);
            }
        };
    }

    private static boolean hasLimit(Plan plan) {
        for (Plan input : plan.inputs()) {
            if (hasLimit(input)) {
                return true;
            }
        }
        return plan instanceof Plan.Limit;
    }
}
