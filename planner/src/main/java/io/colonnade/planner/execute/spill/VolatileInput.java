package io.colonnade.planner.execute.spill;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An input that calls volatile functions, and so must run just once although {@link Spilling} may open it twice. */
public final class VolatileInput extends Operator {
    private final boolean isKept;
    private @Nullable Operator kept;
    private boolean spent;

    private VolatileInput(Operator input, boolean isKept) {
        super(input.outputs(), input);
        this.isKept = isKept;
    }

    /** For an input that is read to its end anyway: its rows are put aside beforehand. */
    public static Operator kept(Operator input) {
        return new VolatileInput(input, true);
    }

    /** For an input of which perhaps only some rows are wanted: once it has been opened, it is too late to spill. */
    public static Operator streamed(Operator input) {
        return new VolatileInput(input, false);
    }

    void prepare(Execution execution) {
        spent = false;
        kept = isKept ? SpilledRows.of(inputs().get(0), new SpillFile(execution), execution) : null;
    }

    Operator keptRows() {
        return requireNonNull(kept);
    }

    boolean isSpent() {
        return spent;
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        spent = kept == null;
        return (kept == null ? inputs().get(0) : kept).open(execution, filters);
    }

    @Override
    public String describe() {
        return inputs().get(0).describe();
    }
}
