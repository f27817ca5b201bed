package io.colonnade.planner.execute.spill;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands around an operator that works in memory. If that runs out of budget while it opens, what it took is given back
 * and its inputs are read again, this time into a temporary file. A query that fits pays nothing.
 */
public abstract class Spilling extends Operator {
    private final List<Operator> sides;
    private boolean spills;

    /** @param sides the inputs of {@code inMemory}, which are {@link VolatileInput}s unless they can be read again */
    Spilling(Operator inMemory, Operator... sides) {
        super(inMemory.outputs(), inMemory);
        this.sides = List.of(sides);
    }

    /** The same rows as the operator in memory would give. */
    abstract Source spill(SpillFile file, Execution execution, List<KeyFilter> filters);

    /** The operator's rows; or null, with nothing held, if it does not fit. */
    static @Nullable Source attempt(
            Operator operator, Execution execution, List<KeyFilter> filters, List<Operator> sides) {
        Execution attempt = execution.within(execution.memory().yieldingPart());
        try {
            Source source = operator.open(attempt, filters);
            attempt.memory().stopYielding();
            return source;
        } catch (SqlError | OutOfMemoryError e) {
            attempt.memory().close();
            if ((e instanceof SqlError error && error.state() != SqlState.OUT_OF_MEMORY)
                    || sides.stream().anyMatch(side -> side instanceof VolatileInput input && input.isSpent())) {
                throw e;
            }
            return null;
        }
    }

    @Override
    public final Source open(Execution execution, List<KeyFilter> filters) {
        for (Operator side : sides) {
            if (side instanceof VolatileInput input) {
                input.prepare(execution);
            }
        }
        Source source = spills || execution.context().forcesSpilling()
                ? null
                : attempt(inputs().get(0), execution, filters, sides);
        if (source != null) {
            return source;
        }
        spills = true;
        return spill(new SpillFile(execution), execution, filters);
    }

    @Override
    public final String describe() {
        return inputs().get(0).describe() + (spills ? " [spilled to a temporary file]" : "");
    }
}
