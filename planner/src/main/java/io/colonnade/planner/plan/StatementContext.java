package io.colonnade.planner.plan;

import io.colonnade.planner.functions.Environment;
import io.colonnade.resource.Cancellation;
import io.colonnade.resource.MemoryAccount;
import io.colonnade.resource.Progress;
import io.colonnade.storage.table.TableSnapshot;
import org.jspecify.annotations.Nullable;

/** What optimizing and running one statement needs from its session. */
public interface StatementContext {
    Environment environment();

    /** The rows of a table that this statement sees; the same rows however often and however late it is asked. */
    TableSnapshot snapshot(Relation relation);

    /** The Java value of a parameter. */
    @Nullable
    Object parameter(int index);

    Cancellation cancellation();

    /** Null unless somebody watches the statement. */
    default @Nullable Progress progress() {
        return null;
    }

    MemoryAccount memory();

    /** How many threads may work on the statement, the caller's included. */
    int threads();

    /** Whether an optional optimizer rule, or executor shortcut, of this name is in use. */
    boolean isRuleEnabled(String name);

    /** Whether operators spill although their rows would fit, as tests ask. */
    default boolean forcesSpilling() {
        return false;
    }
}
