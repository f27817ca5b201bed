package io.colonnade.planner.keyed;

import io.colonnade.planner.execute.AssembledPlan;
import io.colonnade.planner.execute.BatchStream;
import io.colonnade.planner.execute.flow.RowStore;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.SharedRows;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.resource.MemoryAccount;
import io.colonnade.storage.vector.Batch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node that has no step of its own, such as a window: the executor's operator runs on the rows of other steps. */
final class OperatorStep extends Step.Combining {
    private final AssembledPlan operator;
    private final StatementContext context;

    /** The node must hold no subquery. It gives those of its columns that are {@code needed}. */
    static OperatorStep of(Plan node, List<Step> inputs, Collection<Column> needed, StatementContext context) {
        List<SharedRows> names = new ArrayList<>();
        List<Plan> scans = new ArrayList<>();
        for (Step input : inputs) {
            SharedRows name = new SharedRows("step");
            names.add(name);
            scans.add(new Plan.SharedScan(name, input.layout));
        }
        Plan plan = node.withInputs(scans);
        List<Column> given = new ArrayList<>(plan.outputs());
        given.retainAll(needed);
        return new OperatorStep(Plans.keep(plan, given), names, inputs, context);
    }

    private OperatorStep(Plan plan, List<SharedRows> names, List<Step> inputs, StatementContext context) {
        super(inputs, plan.outputs());
        this.operator = new AssembledPlan(plan, names, context);
        this.context = context;
    }

    @Override
    @Nullable
    Rows combine(List<Rows> given) {
        List<RowStore> stores = new ArrayList<>(given.size());
        for (int i = 0; i < given.size(); i++) {
            stores.add(given.get(i).asStore(inputs.get(i).layout));
        }
        try (MemoryAccount memory = context.memory().sibling()) {
            BatchStream batches = operator.open(stores, memory);
            GatheredRows all = new GatheredRows(layout);
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                if (!all.add(batch)) {
                    return null;
                }
            }
            return all.rows();
        }
    }
}
