package io.colonnade.planner.execute.scan;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.evaluate.FlatLongs;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Shortcuts;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.table.SegmentView;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongTest;
import io.colonnade.storage.vector.Scratch;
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
    private final Scratch scratch = new Scratch();
    private final FlatLongs longs = new FlatLongs();
    private @Nullable Evaluator evaluator;
    private double cost;
    private double rowsIn = 2;
    private double rowsOut = 1;
    private int morselsSkipped;
    private @Nullable SymbolTest symbolTest;
    // For the current morsel, if the condition can be tried on packed rows.
    private @Nullable ColumnChunk chunk;
    private @Nullable LongTest packedTest;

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
            cost = expr == null ? 1.3 : condition.test() != null ? 1 : costOf(expr, segment, ordinals);
            boolean worthIt =
                    segment.rowCount() >= Batch.CAPACITY && execution.context().isRuleEnabled(Shortcuts.SCAN_RANGES);
            symbolTest = expr != null && worthIt ? SymbolTest.of(expr, execution) : null;
        }
        if (symbolTest != null) {
            chunk = segment.column(ordinals.get(layout.indexOf(symbolTest.column())));
            packedTest = symbolTest.codesFor(chunk);
        } else if (condition.test() != null) {
            chunk = segment.column(condition.ordinal());
            packedTest = condition.test();
        }
        return condition.isNeededFor(segment);
    }

    /** Whether the condition may run on rows that the snapshot does not see. */
    boolean isHarmless() {
        return packedTest != null;
    }

    /** Lower goes first: the cost for each row dropped. The conditions that can fail come last. */
    double rank() {
        return canFail ? Double.MAX_VALUE : cost / (1.001 - rowsOut / rowsIn);
    }

    /** As {@link #select}, for a batch of the consecutive rows from {@code first}. */
    int selectRange(Batch batch, int first, int[] rows) {
        int count = chunk == null || packedTest == null
                ? ColumnChunk.UNTESTED
                : chunk.selectPacked(packedTest, first, batch.size(), rows, scratch);
        return count == ColumnChunk.UNTESTED ? select(batch, rows) : noted(batch, count);
    }

    int select(Batch batch, int[] rows) {
        LongTest test = condition.test();
        int count;
        if (test != null && batch.column(condition.column()).kind() == Kind.LONG) {
            count = test.select(longs.of(batch.column(condition.column())), rows);
        } else if (symbolTest != null
                && packedTest != null
                && batch.column(layout.indexOf(symbolTest.column())) instanceof DictionaryVector coded) {
            count = packedTest.select(coded.codesAsLongs(scratch), rows);
        } else {
            if (evaluator == null) {
                evaluator = execution.compile(requireNonNull(condition.expr()), layout);
            }
            count = evaluator.select(batch, rows);
        }
        return noted(batch, count);
    }

    private int noted(Batch batch, int count) {
        rowsIn += batch.size();
        rowsOut += count;
        return count;
    }

    private double costOf(Expr expr, SegmentView segment, List<Integer> ordinals) {
        Set<Column> columns = Exprs.columns(expr);
        double total = 0;
        for (Column column : columns) {
            ColumnChunk stored = segment.column(ordinals.get(layout.indexOf(column)));
            total += stored.kind() == Kind.LONG ? 2 : columns.size() == 1 && stored.symbols() != null ? 1 : 20;
        }
        return Math.max(1, total);
    }
}
