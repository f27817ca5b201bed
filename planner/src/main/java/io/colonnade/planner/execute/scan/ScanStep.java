package io.colonnade.planner.execute.scan;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.evaluate.FlatLongs;
import io.colonnade.planner.evaluate.LongTest;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.table.SegmentView;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Kind;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One thread's use of a scan condition, with what it has seen of the condition's cost and effect. */
final class ScanStep {
    private static final int ROWS_TO_JUDGE = 4 * Batch.CAPACITY;
    private static final double USELESS_PASS_RATE = 0.9;
    private static final int MORSELS_BETWEEN_RETRIES = 16;

    final ScanCondition condition;
    private final List<Column> layout;
    private final Execution execution;
    private final boolean canFail;
    private final FlatLongs longs = new FlatLongs();
    private @Nullable Evaluator evaluator;
    private double cost;
    private double rowsIn = 2;
    private double rowsOut = 1;
    private int morselsSkipped;

    ScanStep(ScanCondition condition, List<Column> layout, Execution execution) {
        this.condition = condition;
        this.layout = layout;
        this.execution = execution;
        this.canFail = condition.test() == null && Exprs.canFail(requireNonNull(condition.expr()));
    }

    /** Whether to run on the next morsel. A join's filter that drops few rows is left out for a while. */
    boolean prepareFor(SegmentView segment, List<Integer> ordinals) {
        Expr expr = condition.expr();
        if (expr == null
                && rowsIn > ROWS_TO_JUDGE
                && rowsOut > USELESS_PASS_RATE * rowsIn
                && ++morselsSkipped % MORSELS_BETWEEN_RETRIES != 0) {
            return false;
        }
        if (cost == 0) {
            cost = expr == null || condition.test() != null ? 1 : costOf(expr, segment, ordinals);
        }
        return condition.isNeededFor(segment);
    }

    /** Lower goes first: the cost for each row dropped. Conditions that can fail keep their written order, at the end. */
    double rank() {
        return canFail ? Double.MAX_VALUE : cost / (1.001 - rowsOut / rowsIn);
    }

    int select(Batch batch, int[] rows) {
        LongTest test = condition.test();
        int count;
        if (test != null && batch.column(condition.column()).kind() == Kind.LONG) {
            count = test.select(longs.of(batch.column(condition.column())), rows);
        } else {
            if (evaluator == null) {
                evaluator = execution.compile(requireNonNull(condition.expr()), layout);
            }
            count = evaluator.select(batch, rows);
        }
        rowsIn += batch.size();
        rowsOut += count;
        return count;
    }

    private double costOf(Expr expr, SegmentView segment, List<Integer> ordinals) {
        Set<Column> columns = Exprs.columns(expr);
        double total = 0;
        for (Column column : columns) {
            ColumnChunk chunk = segment.column(ordinals.get(layout.indexOf(column)));
            boolean cheap = chunk.kind() == Kind.LONG || (columns.size() == 1 && chunk.bitsPerRow() < Integer.SIZE);
            total += cheap ? 1.2 : 20;
        }
        return Math.max(1, total);
    }
}
