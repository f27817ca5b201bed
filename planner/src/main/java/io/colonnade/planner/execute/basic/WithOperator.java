package io.colonnade.planner.execute.basic;

import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.plan.SharedRows;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a body that may read a definition's rows, which are computed when first read. */
public final class WithOperator extends Operator {
    private final SharedRows name;

    public WithOperator(SharedRows name, Operator definition, Operator body) {
        super(body.outputs(), definition, body);
        this.name = name;
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        Supplier<RowStore> once = new Supplier<>() {
            private @Nullable RowStore rows;

            @Override
            public synchronized RowStore get() {
                if (rows == null) {
                    rows = RowStore.collect(inputs().get(0), execution, List.of(), "result of " + name.name());
                }
                return rows;
            }
        };
        return inputs().get(1).open(execution.sharing(name, once), filters);
    }

    @Override
    public String describe() {
        return "With " + name.name();
    }
}
