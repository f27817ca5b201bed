package io.colonnade.planner.execute;

import io.colonnade.planner.execute.basic.ProjectOperator;
import io.colonnade.planner.execute.flow.Cursor;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.plan.Column;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Stands around an operator for EXPLAIN, with its estimate, and counts its rows and time. */
final class Measured extends Operator {
    private final Operator operator;
    private final double estimatedRows;
    private final LongAdder rows = new LongAdder();
    private final LongAdder openNanos = new LongAdder();
    private final LongAdder readNanos = new LongAdder();
    private int lanes;

    Measured(Operator operator, double estimatedRows) {
        super(operator.outputs(), operator);
        this.operator = operator;
        this.estimatedRows = estimatedRows;
    }

    static List<String> describeTree(Operator root, boolean analyzed) {
        List<String> lines = new ArrayList<>();
        describe(root, 0, analyzed, lines);
        return lines;
    }

    private static void describe(Operator node, int depth, boolean analyzed, List<String> lines) {
        int inner = depth;
        if (node instanceof Measured measured
                && !(measured.operator instanceof ProjectOperator project && project.computesNothing())) {
            lines.add("  ".repeat(inner++) + measured.describe() + (analyzed ? measured.describeRun() : "") + ")");
        }
        for (Operator input : node.inputs()) {
            describe(input, inner, analyzed, lines);
        }
    }

    @Override
    public String describe() {
        return operator.describe() + "  (estimated rows=" + Math.round(estimatedRows);
    }

    /** The time includes the operator's inputs; what threads spent side by side counts once. */
    private String describeRun() {
        return lanes == 0
                ? ", never run"
                : String.format(
                        Locale.ROOT,
                        ", actual rows=%d, time=%.3f ms",
                        rows.sum(),
                        (openNanos.sum() + readNanos.sum() / (double) lanes) / 1e6);
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        long start = System.nanoTime();
        Source source = operator.open(execution, filters);
        openNanos.add(System.nanoTime() - start);
        lanes = execution.lanesFor(source);
        return new Source() {
            @Override
            public int morselCount() {
                return source.morselCount();
            }

            @Override
            public int phaseEnd(int morsel) {
                return source.phaseEnd(morsel);
            }

            @Override
            public @Nullable ColumnChunk storedChunk(int morsel, Column column) {
                return source.storedChunk(morsel, column);
            }

            @Override
            public Cursor cursor() {
                return measured(source.cursor());
            }
        };
    }

    private Cursor measured(Cursor cursor) {
        return new Cursor() {
            @Override
            public void seek(int morsel) {
                cursor.seek(morsel);
            }

            @Override
            public @Nullable Batch next() {
                long start = System.nanoTime();
                Batch batch = cursor.next();
                readNanos.add(System.nanoTime() - start);
                rows.add(batch == null ? 0 : batch.size());
                return batch;
            }
        };
    }
}
