package io.colonnade.planner.execute.basic;

import io.colonnade.planner.execute.flow.Concatenation;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.plan.Column;
import java.util.ArrayList;
import java.util.List;

/** The rows of each input in turn. */
public final class UnionOperator extends Operator {
    public UnionOperator(List<Operator> inputs, List<Column> outputs) {
        super(outputs, inputs.toArray(new Operator[0]));
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        List<Source> sources = new ArrayList<>();
        for (Operator input : inputs()) {
            sources.add(input.open(execution, KeyFilter.carried(filters, outputs(), input.outputs())));
        }
        return new Concatenation(sources, false);
    }

    @Override
    public String describe() {
        return "Union all";
    }
}
