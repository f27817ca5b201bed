package io.colonnade.planner.keyed;

import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.PlanNodes;
import io.colonnade.planner.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A plan that is run again and again: straight from indexes when its rows turn out few, and otherwise in full. */
public final class ReusablePlan {
    /** The name under which tests can switch the short way off. */
    public static final String RULE = "keyed_statements";

    private final Plan plan;
    private final Plan full;
    private final StorageContext context;
    private final boolean enabled;
    private boolean planned;
    private boolean hasEffects;
    private @Nullable Step keyed;

    public ReusablePlan(Plan plan, StorageContext context) {
        this(plan, plan, context);
    }

    /** @param full what runs when the rows are many: the same rows, perhaps in another order */
    public ReusablePlan(Plan plan, Plan full, StorageContext context) {
        this.plan = plan;
        this.full = full;
        this.context = context;
        enabled = context.isRuleEnabled(RULE);
    }

    public Plan plan() {
        return plan;
    }

    /** All the rows, if the short way finds them. */
    public @Nullable Rows fewRows() {
        // Indexes show the statement's own changes, so they serve only a statement that reads before it writes.
        Step steps = context.hasSnapshots() ? null : steps();
        return steps == null ? null : hasEffects ? steps.run(Step.ALL) : steps.attempt(Step.ALL);
    }

    public RowStream open() {
        Rows rows = fewRows();
        return rows != null ? rows.stream() : context.open(full, Map.of());
    }

    /** The indexes that the short way uses, in order; none if there is no such way. */
    public List<String> indexesUsed() {
        List<String> lines = new ArrayList<>();
        Step steps = steps();
        if (steps != null) {
            steps.explain(lines);
        }
        return lines;
    }

    /** They are planned once they stand a chance, so that a query of large tables does not pay for them. */
    private @Nullable Step steps() {
        if (!planned && enabled && !readsLargeTableWithoutIndex()) {
            keyed = StepPlanner.plan(plan, context);
            hasEffects = Plans.isVolatile(plan);
            planned = true;
        }
        return keyed;
    }

    private boolean readsLargeTableWithoutIndex() {
        for (Plan node : PlanNodes.of(plan)) {
            if (node instanceof Plan.Scan scan
                    && scan.relation() instanceof TableDefinition table
                    && table.indexes().isEmpty()) {
                synchronized (context.latch()) {
                    if (!RowFinder.isSmall(context.storage(table.id()))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
