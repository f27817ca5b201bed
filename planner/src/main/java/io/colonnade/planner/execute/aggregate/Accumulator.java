package io.colonnade.planner.execute.aggregate;

import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** One aggregate's state for many groups, in arrays by group id. */
abstract class Accumulator {
    static Accumulator of(AggregateCall call, Execution execution) {
        AggregateFunction function = call.function();
        if (!call.order().isEmpty()) {
            return OrderedSets.accepts(call) ? new OrderedSets(call, execution) : new Reducers(function, execution);
        }
        SqlType input = function.parameterTypes().size() == 1
                ? function.parameterTypes().get(0)
                : null;
        AggregateFunction.Role role = function.role();
        if (role == AggregateFunction.Role.COUNT) {
            return new Count();
        } else if (role == AggregateFunction.Role.SUM && Types.DOUBLE.equals(input)) {
            return new DoubleSum();
        } else if (role == AggregateFunction.Role.SUM && input != null && ExactSum.accepts(input)) {
            return new ExactSum(input, function.resultType());
        } else if (input != null
                && (role == AggregateFunction.Role.MINIMUM || role == AggregateFunction.Role.MAXIMUM)) {
            return new Extreme(input, role == AggregateFunction.Role.MAXIMUM);
        } else if (input != null && PowerSums.accepts(function, input)) {
            return new PowerSums(function);
        }
        return new Reducers(function, execution);
    }

    /** Whether rows with a NULL argument are kept from {@link #add}. */
    boolean ignoresNulls() {
        return true;
    }

    /** Whether the result is NULL for a group that got no row, so that {@link #results} need not see to it. */
    boolean isNullWhenEmpty() {
        return true;
    }

    int bytesPerGroup() {
        return Long.BYTES;
    }

    abstract void grow(int capacity);

    /** Adds each row of the arguments to its group. */
    abstract void add(Vector[] arguments, RowGroups groups);

    /**
     * Adds each of some groups of another accumulator of the same class, or of this one, to its target, one after the
     * other. Threads may do so at once for different targets.
     */
    abstract void merge(Accumulator other, int[] groups, int[] targets, int count);

    /** Safe for several threads at once. */
    abstract Vector results(int[] groups, int count, long @Nullable [] validity, Scratch scratch);
}
