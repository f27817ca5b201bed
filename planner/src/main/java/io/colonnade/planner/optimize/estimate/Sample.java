package io.colonnade.planner.optimize.estimate;

import io.colonnade.error.SqlError;
import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.evaluate.SegmentBatch;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.storage.table.SegmentView;
import io.colonnade.storage.table.TableSnapshot;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Hashing;
import org.jspecify.annotations.Nullable;

/** Tries conditions on some rows of a table, which estimates any condition, LIKE and correlated columns included. */
final class Sample {
    private static final int ROWS = Batch.CAPACITY;
    private static final int MOST_SEGMENTS = 32;

    private Sample() {}

    /** How many of {@code tried} rows passed. */
    record Outcome(int passed, int tried) {}

    /** Null if the condition fails on a sampled row, which may be one that the query never tests. */
    static @Nullable Outcome of(Expr condition, Plan.Scan scan, StatementContext context) {
        TableSnapshot table = context.snapshot(scan.relation());
        Evaluator test = Evaluator.compile(condition, scan.outputs(), context);
        SegmentBatch batch = new SegmentBatch(scan.ordinals());
        long stored = 0;
        int stride = (table.segmentCount() + MOST_SEGMENTS - 1) / MOST_SEGMENTS;
        for (int index = stride / 2; index < table.segmentCount(); index += stride) {
            stored += table.segment(index).rowCount();
        }
        int[] rows = new int[(int) Math.min(stored, ROWS)];
        int[] passing = new int[rows.length];
        int passed = 0;
        int tried = 0;
        for (int index = stride / 2; index < table.segmentCount() && stored > 0; index += stride) {
            SegmentView segment = table.segment(index);
            int count = (int) (rows.length * (long) segment.rowCount() / stored);
            for (int i = 0; i < count; i++) {
                // A scattered place within each stretch, so that a pattern in the rows cannot fall into step with it.
                int stretch = segment.rowCount() / count;
                rows[i] =
                        (int) ((long) i * segment.rowCount() / count + (Hashing.of((long) tried + i) >>> 1) % stretch);
            }
            count = Bits.retain(segment.visibleRows(), rows, count);
            batch.moveTo(segment);
            try {
                passed += count == 0 ? 0 : test.select(batch.rows(rows, count), passing);
            } catch (SqlError e) {
                return null;
            }
            tried += count;
        }
        return new Outcome(passed, tried);
    }
}
