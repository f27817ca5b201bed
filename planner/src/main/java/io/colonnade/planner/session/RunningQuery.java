package io.colonnade.planner.session;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.execute.BatchStream;
import io.colonnade.planner.execute.Executor;
import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.keyed.RowStream;
import io.colonnade.planner.optimize.Optimizer;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.PlanNodes;
import io.colonnade.planner.plan.Relation;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.planner.settings.Settings;
import io.colonnade.resource.Cancellation;
import io.colonnade.resource.MemoryAccount;
import io.colonnade.resource.Progress;
import io.colonnade.storage.table.TableSnapshot;
import io.colonnade.storage.vector.Batch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of a plan by the executor. It has its own parameters, snapshots and memory, so it can outlive its statement. */
final class RunningQuery implements StatementContext, RowStream {
    private final SessionContext session;
    private final Plan plan;
    private final Settings settings;
    private final @Nullable Object[] parameters;
    private final Map<Relation, TableSnapshot> snapshots;
    private final MemoryAccount memory;
    private @Nullable BatchStream rows;

    RunningQuery(SessionContext session, Plan plan, Map<Relation, TableSnapshot> replaced) {
        this.session = session;
        this.plan = plan;
        settings = session.block.settings;
        parameters = session.copyParameters();
        memory = session.memory().sibling();
        snapshots = new HashMap<>(replaced);
        for (Plan node : PlanNodes.of(plan)) {
            if (node instanceof Plan.Scan scan && !snapshots.containsKey(scan.relation())) {
                snapshots.put(scan.relation(), session.snapshot(scan.relation()));
            }
        }
    }

    RunningQuery start(boolean repeatableOrder, long rowsNeeded) {
        try {
            rows = Executor.open(Optimizer.optimize(plan, this), this, repeatableOrder, rowsNeeded);
            session.running.add(this);
            return this;
        } finally {
            if (rows == null) {
                memory.close();
            }
        }
    }

    List<String> explain(boolean analyze) {
        try (memory) {
            return Executor.explain(Optimizer.optimize(plan, this), this, analyze);
        }
    }

    @Override
    public @Nullable Batch next() {
        return rows == null ? null : rows.next();
    }

    @Override
    public void close() {
        rows = null;
        memory.close();
        session.running.remove(this);
    }

    @Override
    public Environment environment() {
        return session.environment;
    }

    @Override
    public TableSnapshot snapshot(Relation relation) {
        return requireNonNull(snapshots.get(relation));
    }

    @Override
    public @Nullable Object parameter(int index) {
        return parameters[index];
    }

    @Override
    public @Nullable Progress progress() {
        return session.progress;
    }

    @Override
    public Cancellation cancellation() {
        return session.cancellation();
    }

    @Override
    public MemoryAccount memory() {
        return memory;
    }

    @Override
    public boolean forcesSpilling() {
        return settings.forcesSpilling;
    }

    @Override
    public int threads() {
        return settings.threads;
    }

    @Override
    public boolean isRuleEnabled(String name) {
        return settings.isRuleEnabled(name);
    }
}
