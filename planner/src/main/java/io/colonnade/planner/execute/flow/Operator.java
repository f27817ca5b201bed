package io.colonnade.planner.execute.flow;

import io.colonnade.planner.plan.Column;
import java.util.List;

/** One step of a physical plan. */
public abstract class Operator {
    private final List<Column> outputs;
    private final List<Operator> inputs;

    protected Operator(List<Column> outputs, Operator... inputs) {
        this.outputs = outputs;
        this.inputs = List.of(inputs);
    }

    /** The columns of this operator's batches, by position. */
    public final List<Column> outputs() {
        return outputs;
    }

    public final List<Operator> inputs() {
        return inputs;
    }

    /**
     * Does all that must precede the first row, such as building a hash table. May be called again, for the next round
     * of a recursion.
     *
     * @param filters tests that the consumer's rows must pass; the operator may apply them, hand them on or ignore them
     */
    public abstract Source open(Execution execution, List<KeyFilter> filters);

    /** One line for EXPLAIN. After {@link #open} it also names what was chosen at run time. */
    public abstract String describe();
}
