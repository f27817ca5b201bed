package io.colonnade.planner.execute.basic;

import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.SharedRows;
import java.util.List;

/** Reads a WITH definition's rows, or those of a recursion's last round. */
public final class SharedScanOperator extends Operator {
    private final SharedRows name;

    public SharedScanOperator(SharedRows name, List<Column> outputs) {
        super(outputs);
        this.name = name;
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        return execution.shared(name).scan(execution);
    }

    @Override
    public String describe() {
        return "Read " + name.name();
    }
}
