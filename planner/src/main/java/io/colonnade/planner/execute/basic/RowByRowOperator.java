package io.colonnade.planner.execute.basic;

import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.execute.flow.Stage;
import io.colonnade.storage.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each row as a batch of its own, so that the expressions above finish one row before they start the next. */
public final class RowByRowOperator extends Operator {
    public RowByRowOperator(Operator input) {
        super(input.outputs(), input);
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        return new Stage(inputs().get(0).open(execution, filters)) {
            @Override
            protected Step step() {
                return new Splitter();
            }
        };
    }

    @Override
    public String describe() {
        return "Row by row";
    }

    private static final class Splitter implements Stage.Step {
        private final SelectedBatch selected = new SelectedBatch();
        private Batch input = Batch.of(0);
        private int next;

        @Override
        public @Nullable Batch start(Batch batch) {
            input = batch;
            next = 0;
            return more();
        }

        @Override
        public @Nullable Batch more() {
            return next == input.size() ? null : selected.of(input, new int[] {next++}, 1);
        }
    }
}
