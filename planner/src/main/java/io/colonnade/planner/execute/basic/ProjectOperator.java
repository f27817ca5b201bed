package io.colonnade.planner.execute.basic;

import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.execute.flow.Stage;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.ExprText;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.PrefixRange;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Computes columns. Those that only pass through stay packed until someone reads them. */
public final class ProjectOperator extends Operator {
    private final List<? extends Expr> expressions;

    private final boolean onDemand;

    /** @param onDemand whether to compute a value only if it is read, for a consumer that drops most rows unseen */
    public ProjectOperator(Operator input, List<Column> outputs, List<? extends Expr> expressions, boolean onDemand) {
        super(outputs, input);
        this.onDemand = onDemand;
        this.expressions = expressions;
    }

    /** An operator with exactly these of the input's columns, in this order. */
    public static Operator arranged(Operator input, List<Column> columns) {
        return input.outputs().equals(columns) ? input : new ProjectOperator(input, columns, columns, false);
    }

    /** Whether all it does is to choose, order and rename columns. */
    public boolean computesNothing() {
        return expressions.stream().allMatch(expr -> expr instanceof Column);
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        Source input = inputs().get(0).open(execution, KeyFilter.carried(filters, outputs(), expressions));
        return new Stage(input) {
            @Override
            public boolean readsAhead() {
                return input.readsAhead() && computesNothing();
            }

            @Override
            protected Step step() {
                return new Projection(execution);
            }

            @Override
            public @Nullable ColumnChunk storedChunk(int morsel, Column column) {
                int index = outputs().indexOf(column);
                return index >= 0 && Exprs.withoutRelabeling(expressions.get(index)) instanceof Column passed
                        ? super.storedChunk(morsel, passed)
                        : null;
            }
        };
    }

    @Override
    public String describe() {
        StringJoiner text = new StringJoiner(", ", "Compute ", "");
        for (Expr expr : expressions) {
            if (!(expr instanceof Column)) {
                text.add(ExprText.of(expr));
            }
        }
        return text.toString();
    }

    private final class Projection extends Batch implements Stage.Step {
        private final int[] inputColumns = new int[expressions.size()];
        private final @Nullable Evaluator[] evaluators = new Evaluator[expressions.size()];
        private final @Nullable Vector[] computed = new Vector[expressions.size()];
        private final SelectedBatch selected = new SelectedBatch();
        private Batch input = Batch.of(0);

        Projection(Execution execution) {
            List<Column> layout = inputs().get(0).outputs();
            for (int i = 0; i < inputColumns.length; i++) {
                inputColumns[i] = Exprs.withoutRelabeling(expressions.get(i)) instanceof Column column
                        ? layout.indexOf(column)
                        : -1;
                evaluators[i] = inputColumns[i] < 0 ? execution.compile(expressions.get(i), layout) : null;
            }
        }

        @Override
        public Batch start(Batch batch) {
            input = batch;
            for (int i = 0; i < evaluators.length; i++) {
                Evaluator evaluator = evaluators[i];
                computed[i] = evaluator == null || onDemand ? null : evaluator.evaluate(batch);
            }
            return this;
        }

        @Override
        public int size() {
            return input.size();
        }

        @Override
        public Vector column(int index) {
            Evaluator evaluator = evaluators[index];
            if (evaluator == null) {
                return input.column(inputColumns[index]);
            }
            Vector vector = computed[index];
            if (vector == null) {
                vector = evaluator.evaluate(input);
                computed[index] = vector;
            }
            return vector;
        }

        @Override
        public long @Nullable [] validity(int index) {
            return inputColumns[index] < 0 ? super.validity(index) : input.validity(inputColumns[index]);
        }

        @Override
        public int selectByPrefix(int index, PrefixRange range, int[] rows) {
            return inputColumns[index] < 0
                    ? ColumnChunk.UNTESTED
                    : input.selectByPrefix(inputColumns[index], range, rows);
        }

        @Override
        public Vector gather(int index, int[] rows, int count, Scratch scratch) {
            Evaluator evaluator = evaluators[index];
            Vector all = computed[index];
            if (evaluator == null) {
                return input.gather(inputColumns[index], rows, count, scratch);
            }
            return all != null
                    ? all.gather(rows, count, scratch)
                    : evaluator.evaluate(selected.of(input, rows, count)).copy();
        }
    }
}
