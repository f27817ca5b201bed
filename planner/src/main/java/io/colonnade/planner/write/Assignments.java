package io.colonnade.planner.write;

import io.colonnade.planner.plan.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The SET list of an update: a value for each of some stored columns. */
record Assignments(int[] ordinals, List<Expr> values) {
    /** A copy of the row with the assigned columns taken from {@code values}, starting at {@code first}. */
    @Nullable
    Object[] applied(@Nullable Object[] old, @Nullable Object[] newValues, int first) {
        @Nullable Object[] row = old.clone();
        for (int i = 0; i < ordinals.length; i++) {
            row[ordinals[i]] = newValues[first + i];
        }
        return row;
    }
}
