package io.colonnade.planner.execute.basic;

import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.SideBySide;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.execute.flow.Stage;
import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.functions.TableFunction;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs table functions for each input row, and puts their rows side by side. */
public final class ExpandOperator extends Operator {
    private final Plan.Expand plan;

    public ExpandOperator(Operator input, Plan.Expand plan) {
        super(
                Plans.concat(
                        input.outputs(),
                        plan.outputs()
                                .subList(
                                        plan.input().outputs().size(),
                                        plan.outputs().size())),
                input);
        this.plan = plan;
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        Operator input = inputs().get(0);
        return new Stage(input.open(execution, KeyFilter.on(input.outputs(), filters))) {
            @Override
            protected Step step() {
                return new Expansion(execution, input.outputs());
            }
        };
    }

    @Override
    public String describe() {
        return plan.calls().stream()
                .map(call -> call.function().name())
                .collect(Collectors.joining(", ", "Function ", ""));
    }

    private static final class RunningCall {
        private final Plan.TableCall call;
        private final Evaluator[] evaluators;
        private final Vector[] arguments;
        final VectorBuilder[] builders;
        private TableFunction.@Nullable Rows rows;

        RunningCall(Plan.TableCall call, Execution execution, List<Column> layout) {
            this.call = call;
            evaluators = new Evaluator[call.arguments().size()];
            arguments = new Vector[evaluators.length];
            for (int i = 0; i < evaluators.length; i++) {
                evaluators[i] = execution.compile(call.arguments().get(i), layout);
            }
            builders = new VectorBuilder[call.outputs().size()];
            for (int i = 0; i < builders.length; i++) {
                builders[i] = VectorBuilder.of(call.outputs().get(i).type().kind(), 0);
            }
        }

        void evaluateArguments(Batch input) {
            for (int i = 0; i < evaluators.length; i++) {
                arguments[i] = evaluators[i].evaluate(input);
            }
        }

        void start(int row, Environment environment) {
            @Nullable Object[] values = new Object[arguments.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = call.arguments().get(i).type().valueAt(arguments[i], row);
            }
            rows = call.function().generator().start(environment, values);
        }

        /** Appends {@code limit} rows, or all that are left. */
        int produce(int limit) {
            int made = 0;
            while (rows != null && made < limit) {
                int more = rows.appendTo(builders, limit - made);
                made += more;
                if (more == 0) {
                    rows = null;
                }
            }
            return made;
        }

        void padTo(int size) {
            for (VectorBuilder builder : builders) {
                while (builder.size() < size) {
                    builder.appendNull();
                }
            }
        }
    }

    private final class Expansion implements Stage.Step {
        private final Execution execution;
        private final List<RunningCall> calls = new ArrayList<>();
        private final List<VectorBuilder> builders = new ArrayList<>();
        private final LongBuilder ordinals = new LongBuilder(0);
        private final int[] inputRows = new int[Batch.CAPACITY];
        private final SelectedBatch repeated = new SelectedBatch();
        private final SideBySide out;
        private Batch input = Batch.of(0);
        private int row;
        private long madeForRow;

        Expansion(Execution execution, List<Column> layout) {
            this.execution = execution;
            this.out = new SideBySide(layout.size());
            for (Plan.TableCall call : plan.calls()) {
                RunningCall running = new RunningCall(call, execution, layout);
                calls.add(running);
                builders.addAll(List.of(running.builders));
            }
            builders.add(ordinals);
        }

        @Override
        public @Nullable Batch start(Batch batch) {
            input = batch;
            for (RunningCall call : calls) {
                call.evaluateArguments(batch);
            }
            startRow(0);
            return more();
        }

        @Override
        public @Nullable Batch more() {
            execution.checkCancelled();
            for (VectorBuilder builder : builders) {
                builder.clear();
            }
            int size = 0;
            while (row < input.size() && size < Batch.CAPACITY) {
                int made = 0;
                for (RunningCall call : calls) {
                    made = Math.max(made, call.produce(Batch.CAPACITY - size));
                }
                Arrays.fill(inputRows, size, size + made, row);
                size += made;
                for (RunningCall call : calls) {
                    call.padTo(size);
                }
                while (plan.ordinality() != null && ordinals.size() < size) {
                    ordinals.appendLong(++madeForRow);
                }
                if (size < Batch.CAPACITY) {
                    startRow(row + 1);
                }
            }
            Vector[] columns = new Vector[builders.size()];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = builders.get(i).view();
            }
            return size == 0 ? null : out.of(repeated.of(input, inputRows, size), Batch.of(size, columns));
        }

        private void startRow(int next) {
            row = next;
            madeForRow = 0;
            for (int i = 0; row < input.size() && i < calls.size(); i++) {
                calls.get(i).start(row, execution.context().environment());
            }
        }
    }
}
