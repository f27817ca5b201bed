package io.colonnade.planner.execute.basic;

import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.List;

/** Rows written out in the statement. */
public final class ValuesOperator extends Operator {
    private final List<List<Expr>> rows;

    public ValuesOperator(List<Column> outputs, List<List<Expr>> rows) {
        super(outputs);
        this.rows = rows;
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        VectorBuilder[] builders = new VectorBuilder[outputs().size()];
        for (int column = 0; column < builders.length; column++) {
            builders[column] = VectorBuilder.of(outputs().get(column).type().kind(), rows.size());
        }
        for (List<Expr> row : rows) {
            for (int column = 0; column < builders.length; column++) {
                outputs()
                        .get(column)
                        .type()
                        .append(builders[column], Evaluator.constant(row.get(column), execution.context()));
            }
        }
        Vector[] columns = new Vector[builders.length];
        for (int column = 0; column < builders.length; column++) {
            columns[column] = builders[column].view();
        }
        return new RowStore(columns, rows.size()).scan(execution);
    }

    @Override
    public String describe() {
        return "Values";
    }
}
