package io.colonnade.planner.execute.basic;

import io.colonnade.error.SqlError;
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
            // An operator that spills asks again, and the definition may have had effects.
            private @Nullable SqlError failure;

            @Override
            public synchronized RowStore get() {
                if (failure != null) {
                    throw failure;
                } else if (rows == null) {
                    try {
                        rows = RowStore.collect(inputs().get(0), execution, List.of(), "result of " + name.name());
                    } catch (SqlError e) {
                        failure = e;
                        throw e;
                    }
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
