package io.colonnade.planner.execute.aggregate;

import io.colonnade.planner.evaluate.FlatLongs;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.functions.Reducer;
import io.colonnade.planner.types.FloatType;
import io.colonnade.resource.Cancellation;
import io.colonnade.resource.MemoryAccount;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.ObjectVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Any aggregate, through a {@link Reducer} for each group. */
final class Reducers extends Accumulator {
    private static final int TYPICAL_STATE_BYTES = 96;
    private static final int GATHERED_VALUE_BYTES = 8;
    private static final int ROWS_PER_WEIGHING = 16;

    private final AggregateFunction function;
    private final Environment environment;
    private final MemoryAccount memory;
    private final @Nullable Object[] values;
    private final boolean takesDoubles;
    private final boolean takesLongs;
    private final FlatLongs firstLongs = new FlatLongs();
    private final FlatLongs lastLongs = new FlatLongs();
    private @Nullable Reducer[] states = {};

    Reducers(AggregateFunction function, Execution execution) {
        this.function = function;
        this.environment = execution.context().environment();
        this.memory = execution.memory();
        this.takesDoubles = function.reducer().get() instanceof Reducer.OfDoubles;
        this.takesLongs = function.reducer().get() instanceof Reducer.OfLongs;
        this.values = new Object[function.parameterTypes().size()];
    }

    @Override
    boolean ignoresNulls() {
        return takesDoubles || takesLongs;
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
    void add(Vector[] arguments, RowGroups rowGroups) {
        int[] groups = rowGroups.ids;
        int count = rowGroups.count;
        if (takesDoubles) {
            addDoubles(
                    firstLongs.of(arguments[0]).values(),
                    lastLongs.of(arguments[arguments.length - 1]).values(),
                    rowGroups);
            return;
        } else if (takesLongs
                && arguments[0].kind() == Kind.LONG
                && arguments[arguments.length - 1].kind() == Kind.LONG) {
            long[] firsts = firstLongs.of(arguments[0]).values();
            long[] lasts = lastLongs.of(arguments[arguments.length - 1]).values();
            for (int row = 0; row < count; row++) {
                ((Reducer.OfLongs) stateOf(groups[row])).add(firsts[row], lasts[row]);
            }
            return;
        }
        for (int row = 0; row < count; row++) {
            Cancellation.pollAt(row);
            if (stateOf(groups[row]) instanceof Reducer.OfBytes state) {
                state.add(arguments[0], arguments[1], row);
                continue;
            }
            for (int i = 0; i < values.length; i++) {
                values[i] = function.parameterTypes().get(i).valueAt(arguments[i], row);
            }
            stateOf(groups[row]).add(environment, values);
        }
        if (function.role() == AggregateFunction.Role.ORDERED) {
            chargeGathered(arguments, count);
        }
    }

    private void chargeGathered(Vector[] arguments, int count) {
        long bytes = 0;
        for (int row = 0; row < count; row += ROWS_PER_WEIGHING) {
            for (Vector argument : arguments) {
                bytes += Math.min(ROWS_PER_WEIGHING, count - row)
                        * (GATHERED_VALUE_BYTES + ObjectVector.footprintOf(argument.get(row)));
            }
        }
        memory.charge(bytes, "state of " + function.name());
    }

    private void addDoubles(long[] firsts, long[] lasts, RowGroups groups) {
        if (groups.areFew()) {
            int[] rows = groups.lists();
            for (int group = 0; group < groups.groupCount; group++) {
                ((Reducer.OfDoubles) stateOf(group)).add(firsts, lasts, rows, groups.start(group), groups.end(group));
            }
            return;
        }
        for (int row = 0; row < groups.count; row++) {
            ((Reducer.OfDoubles) stateOf(groups.ids[row]))
                    .add(FloatType.toDouble(firsts[row]), FloatType.toDouble(lasts[row]));
        }
    }

    /** Gives a group all its rows: those of the arguments that {@code order} lists from {@code from} up to {@code to}. */
    void addAll(int group, Vector[] arguments, int[] order, int from, int to) {
        stateOf(group).addAll(environment, new Reducer.Rows() {
            @Override
            public @Nullable Object[] get(int index) {
                Cancellation.pollAt(index);
                @Nullable Object[] row = new Object[values.length];
                for (int i = 0; i < row.length; i++) {
                    row[i] = function.parameterTypes().get(i).valueAt(arguments[i], order[from + index]);
                }
                return row;
            }

            @Override
            public int size() {
                return to - from;
            }
        });
    }

    @Override
    void merge(Accumulator other, int[] groups, int[] targets, int count) {
        for (int i = 0; i < count; i++) {
            stateOf(targets[i]).merge(((Reducers) other).stateOf(groups[i]));
        }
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
