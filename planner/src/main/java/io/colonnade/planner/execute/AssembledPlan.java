package io.colonnade.planner.execute;

import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.SharedRows;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.resource.MemoryAccount;
import java.util.List;

/** A plan without tables, limits or subqueries, whose operators are chosen once and run many times on one thread. */
public final class AssembledPlan {
    private final Operator root;
    private final List<SharedRows> inputs;
    private final StatementContext context;

    /** {@code inputs} names the shared rows that the plan reads. */
    public AssembledPlan(Plan plan, List<SharedRows> inputs, StatementContext context) {
        this.root = new Assembler(plan, context, false).assembleInOrder(plan);
        this.inputs = inputs;
        this.context = context;
    }

    /** Takes the rows of each input. */
    public BatchStream open(List<RowStore> rows, MemoryAccount memory) {
        Execution execution = new Execution(context, 1, true).within(memory);
        for (int i = 0; i < inputs.size(); i++) {
            RowStore input = rows.get(i);
            execution = execution.sharing(inputs.get(i), () -> input);
        }
        return Executor.open(root, execution);
    }
}
