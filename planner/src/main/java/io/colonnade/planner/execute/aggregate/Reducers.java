package io.colonnade.planner.execute.aggregate;

import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.functions.Reducer;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Any aggregate, through a {@link Reducer} for each group. */
final class Reducers extends Accumulator {
    private static final int TYPICAL_STATE_BYTES = 96;

    private final AggregateFunction function;
    private final Environment environment;
    private final @Nullable Object[] values;
    private @Nullable Reducer[] states = {};

    Reducers(AggregateFunction function, Environment environment) {
        this.function = function;
        this.environment = environment;
        this.values = new Object[function.parameterTypes().size()];
    }

    @Override
    boolean ignoresNulls() {
        return false;
    }

    @Override
    boolean isNullWhenEmpty() {
        return false;
    }

    @Override
    int bytesPerGroup() {
        return TYPICAL_STATE_BYTES;
    }

    @Override
    void grow(int capacity) {
        states = Arrays.copyOf(states, capacity);
    }

    @Override
    void add(Vector[] arguments, int[] groups, int count, int groupCount) {
        for (int row = 0; row < count; row++) {
            for (int i = 0; i < values.length; i++) {
                values[i] = function.parameterTypes().get(i).valueAt(arguments[i], row);
            }
            stateOf(groups[row]).add(environment, values);
        }
    }

    @Override
    void merge(Accumulator other, int group, int target) {
        stateOf(target).merge(((Reducers) other).stateOf(group));
    }

    @Override
    Vector results(int[] groups, int count, long @Nullable [] validity, Scratch scratch) {
        VectorBuilder results = VectorBuilder.of(function.resultType().kind(), count);
        for (int i = 0; i < count; i++) {
            function.resultType().append(results, stateOf(groups[i]).result());
        }
        return results.view();
    }

    private Reducer stateOf(int group) {
        Reducer state = states[group];
        if (state == null) {
            state = function.reducer().get();
            states[group] = state;
        }
        return state;
    }
}
