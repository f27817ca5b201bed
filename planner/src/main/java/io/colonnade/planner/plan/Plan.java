package io.colonnade.planner.plan;

import io.colonnade.planner.files.FileTable;
import io.colonnade.planner.functions.TableFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A relational operator. Each {@link Column} is defined by exactly one node and appears at most once in a node's
 * outputs, so a view or table that is used twice is bound twice.
 */
public sealed interface Plan {
    List<Column> outputs();

    default List<Plan> inputs() {
        return List.of();
    }

    /** The same node on other {@link #inputs}. */
    default Plan withInputs(List<Plan> inputs) {
        return this;
    }

    /** A node with one input, whose columns it passes on unless it says otherwise. */
    sealed interface Unary extends Plan {
        Plan input();

        Plan withInput(Plan input);

        @Override
        default List<Column> outputs() {
            return input().outputs();
        }

        @Override
        default List<Plan> inputs() {
            return List.of(input());
        }

        @Override
        default Plan withInputs(List<Plan> inputs) {
            return withInput(inputs.get(0));
        }
    }

    /** Reads a table; output {@code i} is the stored column {@code ordinals[i]}, or a hidden one of a segment. */
    record Scan(Relation relation, List<Column> outputs, List<Integer> ordinals) implements Plan {}

    /** Reads files; output {@code i} is their column {@code ordinals[i]}. */
    record FileScan(FileTable file, List<Column> outputs, List<Integer> ordinals) implements Plan {
        public static FileScan of(FileTable file) {
            return new FileScan(
                    file,
                    file.columns().stream()
                            .map(column -> new Column(column.name(), column.type()))
                            .toList(),
                    IntStream.range(0, file.columns().size()).boxed().toList());
        }
    }

    record Values(List<Column> outputs, List<List<Expr>> rows) implements Plan {
        /** What a SELECT without FROM reads. */
        public static Values oneRow() {
            return new Values(List.of(), List.of(List.of()));
        }
    }

    /** Keeps the rows for which the condition is TRUE. */
    record Filter(Plan input, Expr condition) implements Unary {
        @Override
        public Plan withInput(Plan input) {
            return new Filter(input, condition);
        }
    }

    /** Output {@code i} is {@code expressions[i]}. A column that passes through is its own expression. */
    record Project(Plan input, List<Column> outputs, List<Expr> expressions) implements Unary {
        @Override
        public Plan withInput(Plan input) {
            return new Project(input, outputs, expressions);
        }
    }

    /**
     * Pairs rows for which the condition is TRUE. LATERAL needs no flag: the right side just reads columns of the left.
     *
     * @param mark present for {@link JoinKind#MARK}
     */
    record Join(
            JoinKind kind,
            Plan left,
            Plan right,
            Expr condition,
            @Nullable Mark mark) implements Plan {
        public Join(JoinKind kind, Plan left, Plan right, Expr condition) {
            this(kind, left, right, condition, null);
        }

        /** A right join as the left join of its sides exchanged. */
        public Join asLeftJoin() {
            return new Join(JoinKind.LEFT, /* left= */ right, /* right= */ left, condition);
        }

        @Override
        public List<Column> outputs() {
            List<Column> outputs = new ArrayList<>(left.outputs());
            if (kind.outputsRight()) {
                outputs.addAll(right.outputs());
            } else if (mark != null) {
                outputs.add(mark.output());
            }
            return outputs;
        }

        @Override
        public List<Plan> inputs() {
            return List.of(left, right);
        }

        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new Join(kind, inputs.get(0), inputs.get(1), condition, mark);
        }
    }

    record Mark(Column output, Expr test) {}

    /** Outputs the keys, then the calls. Without keys it gives one row, also for no input; without calls, DISTINCT. */
    record Aggregate(Plan input, List<Column> keys, List<AggregateCall> calls) implements Unary {
        @Override
        public List<Column> outputs() {
            List<Column> outputs = new ArrayList<>(keys);
            for (AggregateCall call : calls) {
                outputs.add(call.output());
            }
            return outputs;
        }

        @Override
        public Plan withInput(Plan input) {
            return new Aggregate(input, keys, calls);
        }
    }

    /** Outputs its input's columns, then the calls. */
    record Window(Plan input, List<Column> partition, List<SortKey> order, List<WindowCall> calls) implements Unary {
        @Override
        public List<Column> outputs() {
            List<Column> outputs = new ArrayList<>(input.outputs());
            for (WindowCall call : calls) {
                outputs.add(call.output());
            }
            return outputs;
        }

        @Override
        public Plan withInput(Plan input) {
            return new Window(input, partition, order, calls);
        }
    }

    /**
     * For each input row, the rows of the functions side by side, the shorter ones padded with NULLs. Outputs the
     * input's columns, each function's columns, then the bigint ordinality if there is one.
     */
    record Expand(
            Plan input, List<TableCall> calls, @Nullable Column ordinality) implements Unary {
        @Override
        public List<Column> outputs() {
            List<Column> outputs = new ArrayList<>(input.outputs());
            for (TableCall call : calls) {
                outputs.addAll(call.outputs());
            }
            if (ordinality != null) {
                outputs.add(ordinality);
            }
            return outputs;
        }

        @Override
        public Plan withInput(Plan input) {
            return new Expand(input, calls, ordinality);
        }
    }

    record TableCall(TableFunction function, List<Expr> arguments, List<Column> outputs) {}

    /** The root of an optimized plan, which hands the optimizer's estimates on to the executor. */
    record Estimated(Plan input, RowEstimates estimates) implements Unary {
        @Override
        public Plan withInput(Plan input) {
            return new Estimated(input, estimates);
        }
    }

    record Sort(Plan input, List<SortKey> keys) implements Unary {
        @Override
        public Plan withInput(Plan input) {
            return new Sort(input, keys);
        }
    }

    /** {@code offset} and {@code count} are bigints that read no input column; NULL means none. */
    record Limit(Plan input, Expr offset, Expr count) implements Unary {
        @Override
        public Plan withInput(Plan input) {
            return new Limit(input, offset, count);
        }
    }

    /** The rows of every input, whose columns match the outputs by position and representation. */
    record UnionAll(List<Plan> inputs, List<Column> outputs) implements Plan {
        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new UnionAll(inputs, outputs);
        }
    }

    /** Gives the body's rows; the definition is computed once, when a {@link SharedScan} in the body first needs it. */
    record With(SharedRows rows, Plan definition, Plan body) implements Plan {
        @Override
        public List<Column> outputs() {
            return body.outputs();
        }

        @Override
        public List<Plan> inputs() {
            return List.of(definition, body);
        }

        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new With(rows, inputs.get(0), inputs.get(1));
        }
    }

    /** Reads all the columns, by position, of a {@link With} definition or of a {@link Recursion}'s last round. */
    record SharedScan(SharedRows rows, List<Column> outputs) implements Plan {}

    /** The seed's rows, then the step's rows again and again, until a round gives none. Columns match by position. */
    record Recursion(SharedRows lastRound, Plan seed, Plan step, boolean distinct, List<Column> outputs)
            implements Plan {
        @Override
        public List<Plan> inputs() {
            return List.of(seed, step);
        }

        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new Recursion(lastRound, inputs.get(0), inputs.get(1), distinct, outputs);
        }
    }
}
