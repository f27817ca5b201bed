package io.colonnade.planner.execute.spill;

import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.plan.Column;
import java.util.List;
import java.util.function.Function;

/** Makes an operator of a way to get rows, so that the usual operators can stand on it. */
final class Computed extends Operator {
    private final Function<Execution, Source> opener;

    Computed(List<Column> outputs, Function<Execution, Source> opener) {
        super(outputs);
        this.opener = opener;
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        return opener.apply(execution);
    }

    @Override
    public String describe() {
        return "Spilled rows";
    }
}
