package io.colonnade.planner.execute.join;

import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.execute.flow.Copies;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.RowScan;
import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** The rows of a join's build side, held once and shared by all threads. */
final class BuildSide {
    private final RowStore rows;
    private final List<Column> layout;
    private final int rowCount;
    private final Execution execution;

    /** With {@code nullRow}, a row of NULLs follows the real ones, for probe rows without a match to point at. */
    BuildSide(Operator input, Execution execution, List<KeyFilter> filters, boolean nullRow) {
        this.layout = input.outputs();
        this.execution = execution;
        List<RowStore.Piece> pieces = RowStore.pieces(input, execution, filters, "build side of a join");
        if (nullRow) {
            pieces.add(new RowStore.Piece(1, nulls(layout, 1)));
        }
        this.rows = RowStore.of(pieces, layout, execution);
        this.rowCount = rows.rowCount() - (nullRow ? 1 : 0);
    }

    static Vector[] nulls(List<Column> columns, int size) {
        Vector[] nulls = new Vector[columns.size()];
        for (int i = 0; i < nulls.length; i++) {
            nulls[i] = new ConstantVector(columns.get(i).type().kind(), null, size);
        }
        return nulls;
    }

    /** The number of real rows, which is also the number of the row of NULLs. */
    int rowCount() {
        return rowCount;
    }

    List<Column> layout() {
        return layout;
    }

    Batch rows() {
        return rows.asBatch();
    }

    /** The rows whose flag is {@code wanted}, as the flags stand when they are read. */
    Source flagged(byte[] flags, int wanted) {
        return new RowScan(rows(), rowCount, execution, RowScan.flagged(flags, wanted));
    }

    /** An expression's value for every real row, flat or coded. */
    Vector values(Expr expr) {
        if (expr instanceof Column column) {
            return rows.column(layout.indexOf(column));
        }
        Evaluator evaluator = execution.compile(expr, layout);
        Source source = new RowScan(rows(), rowCount, execution, RowScan.ALL);
        List<Vector> pieces = new ArrayList<>();
        execution.drain(
                source,
                List.<Execution.Sink>of(
                        (morsel, batch) -> pieces.add(evaluator.evaluate(batch).copy())),
                false);
        return Copies.concatenate(expr.type().kind(), pieces);
    }
}
