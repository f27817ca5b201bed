package io.colonnade.planner.execute.basic;

import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.execute.flow.Stage;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.ExprText;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Scratch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the rows for which a condition is TRUE. */
public final class FilterOperator extends Operator {
    private final Expr condition;

    public FilterOperator(Operator input, Expr condition) {
        super(input.outputs(), input);
        this.condition = condition;
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        return new Stage(inputs().get(0).open(execution, filters)) {
            @Override
            protected Step step() {
                return new Step() {
                    private final Evaluator test = execution.compile(condition, outputs());
                    private final SelectedBatch selected = new SelectedBatch();
                    private final Scratch scratch = new Scratch();

                    @Override
                    public @Nullable Batch start(Batch input) {
                        int[] rows = scratch.ints(input.size());
                        int count = test.select(input, rows);
                        return count == 0 ? null : selected.subset(input, rows, count);
                    }
                };
            }
        };
    }

    @Override
    public String describe() {
        return "Filter " + ExprText.of(condition);
    }
}
