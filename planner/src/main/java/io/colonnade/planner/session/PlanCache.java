package io.colonnade.planner.session;

import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.types.SqlType;
import io.colonnade.resource.MemoryAccount;
import io.colonnade.resource.SoftCache;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A session's bound statements, by syntax tree. Texts that differ only in their literals share a tree, and so a plan. */
final class PlanCache {
    private static final int MOST_COMMANDS = 512;
    private static final int MOST_ALTERNATIVES = 8;
    private static final int MOST_LITERALS = 256;

    private static final int LONGEST_TEXT = 20_000;
    private static final int PLAN_BYTES_PER_CHARACTER = 64;

    private final SessionContext context;
    private final MemoryAccount memory;
    private final SoftCache<Command, BoundStatement> plans = new SoftCache<>(true);

    PlanCache(SessionContext context) {
        this.context = context;
        memory = context.memory().sibling();
    }

    /** The plan for a part and these parameter types; the part's lifted literals are set to go with it. */
    BoundStatement find(PreparedPart part, @Nullable SqlType[] types) {
        BoundStatement last = part.bound;
        return last != null && part.reusable && last.isCurrent() && last.hasTypes(types, part.firstParameter)
                ? last
                : lookUp(part, types);
    }

    void clear() {
        plans.clear();
        memory.close();
    }

    /** A plan that is not kept, and has its literals in place. */
    BoundStatement bindOnce(PreparedPart part, @Nullable SqlType[] types) {
        return bind(part, types, false);
    }

    private BoundStatement lookUp(PreparedPart part, @Nullable SqlType[] types) {
        BoundStatement first = plans.entries().get(part.command);
        if (first != null && !first.isCurrent()) {
            first = null;
        }
        int alternatives = 0;
        for (BoundStatement plan = first; plan != null; plan = plan.alternative) {
            if (plan.hasTypes(types, part.firstParameter) && plan.returnsKeys(part.keyColumns) && adopt(part, plan)) {
                return plan;
            }
            if (++alternatives == MOST_ALTERNATIVES) {
                plan.alternative = null;
            }
        }
        boolean small = part.statement.literals().size() <= MOST_LITERALS;
        BoundStatement plan = bind(part, types, small);
        int length = part.statement.text().length();
        if (plan.reusable && small && length <= LONGEST_TEXT) {
            if (plans.entries().isEmpty()) {
                memory.close();
            }
            if (plans.entries().size() >= MOST_COMMANDS
                    || !memory.tryCharge((long) PLAN_BYTES_PER_CHARACTER * length)) {
                clear();
            }
            plan.alternative = first;
            plans.entries().put(part.command, plan);
        }
        adopt(part, plan);
        return plan;
    }

    private BoundStatement bind(PreparedPart part, @Nullable SqlType[] types, boolean lift) {
        @Nullable
        SqlType[] declared =
                Arrays.copyOfRange(types, part.firstParameter, part.firstParameter + part.statement.parameterCount());
        return new BoundStatement(context, part.command, part.statement.literals(), declared, part.keyColumns, lift);
    }

    private boolean adopt(PreparedPart part, BoundStatement plan) {
        int clockReads = context.environment.clockReads;
        @Nullable Object[] lifted = plan.parameters.liftedValues(part.statement.literals());
        if (lifted != null) {
            part.bound = plan;
            part.lifted = lifted;
            part.reusable = plan.reusable && clockReads == context.environment.clockReads;
        }
        return lifted != null;
    }
}
