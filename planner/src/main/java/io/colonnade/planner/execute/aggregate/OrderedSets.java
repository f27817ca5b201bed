package io.colonnade.planner.execute.aggregate;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.evaluate.FlatLongs;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.RowScan;
import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.Reducer;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Percentiles and the like over longs: each group keeps its values as they come, and only what is asked for is sorted. */
final class OrderedSets extends Accumulator {
    private static final long[] NONE = {};

    private final AggregateFunction function;
    private final boolean descending;
    private final Execution execution;
    private final SqlType type;
    private final FlatLongs flat = new FlatLongs();
    private long[][] values = {};
    private int[] sizes = {};
    // The arguments of each group's first row: all but the last are the same in every row.
    private @Nullable Object[][] firstRows = {};

    OrderedSets(AggregateCall call, Execution execution) {
        this.function = call.function();
        this.descending = call.order().get(0).descending();
        this.execution = execution;
        this.type = sortedColumn(call).type();
    }

    static boolean accepts(AggregateCall call) {
        if (call.order().size() != 1
                || call.distinct()
                || !(call.function().reducer().get() instanceof Reducer.OfSortedValues)) {
            return false;
        }
        SqlType type = sortedColumn(call).type();
        return call.order().get(0).column() == sortedColumn(call)
                && Extreme.ordersAsLongs(type)
                && !(type instanceof NumericType && type.maximum() == Long.MAX_VALUE);
    }

    private static Column sortedColumn(AggregateCall call) {
        return call.arguments().get(call.arguments().size() - 1);
    }

    @Override
    int bytesPerGroup() {
        return 80;
    }

    @Override
    void grow(int capacity) {
        int known = values.length;
        values = Arrays.copyOf(values, capacity);
        Arrays.fill(values, known, capacity, NONE);
        sizes = Arrays.copyOf(sizes, capacity);
        firstRows = Arrays.copyOf(firstRows, capacity);
    }

    @Override
    void add(Vector[] arguments, RowGroups groups) {
        long[] in = flat.of(arguments[arguments.length - 1]).values();
        int[] ids = groups.ids;
        for (int row = 0, count = groups.count; row < count; row++) {
            int group = ids[row];
            if (sizes[group] == values[group].length) {
                if (sizes[group] == 0) {
                    firstRows[group] = argumentsAt(arguments, row);
                }
                makeRoom(group, 2L * sizes[group] + 2);
            }
            values[group][sizes[group]++] = in[row];
        }
    }

    private @Nullable Object[] argumentsAt(Vector[] arguments, int row) {
        @Nullable Object[] decoded = new Object[arguments.length];
        for (int i = 0; i < decoded.length; i++) {
            decoded[i] = function.parameterTypes().get(i).valueAt(arguments[i], row);
        }
        return decoded;
    }

    private void makeRoom(int group, long capacity) {
        if (capacity >= 1 << 30) {
            throw new SqlError(SqlState.PROGRAM_LIMIT_EXCEEDED, "a group has more than 2^29 values to sort");
        }
        execution.memory().chargeArrays(capacity - values[group].length, Long.BYTES, "input of " + function.name());
        values[group] = Arrays.copyOf(values[group], (int) capacity);
    }

    @Override
    void merge(Accumulator accumulator, int[] groups, int[] targets, int count) {
        OrderedSets other = (OrderedSets) accumulator;
        for (int i = 0; i < count; i++) {
            int target = targets[i];
            int added = other.sizes[groups[i]];
            if (added > values[target].length - sizes[target]) {
                makeRoom(target, (long) sizes[target] + added);
            }
            if (sizes[target] == 0) {
                firstRows[target] = other.firstRows[groups[i]];
            }
            System.arraycopy(other.values[groups[i]], 0, values[target], sizes[target], added);
            sizes[target] += added;
        }
    }

    @Override
    Vector results(int[] groups, int count, long @Nullable [] validity, Scratch scratch) {
        @Nullable Object[] found = new Object[count];
        boolean large = count > 0 && sizes[groups[0]] > RowScan.MORSEL_ROWS;
        int tasks = large ? count : 1;
        execution.inParallel(tasks, task -> {
            for (int i = task; i < count; i += tasks) {
                execution.checkCancelled();
                found[i] = resultOf(groups[i]);
            }
        });
        VectorBuilder results = VectorBuilder.of(function.resultType().kind(), count);
        for (Object result : found) {
            function.resultType().append(results, result);
        }
        return results.view();
    }

    private @Nullable Object resultOf(int group) {
        int size = sizes[group];
        LazyOrder order = new LazyOrder(values[group], size);
        Reducer reducer = function.reducer().get();
        reducer.addAll(execution.context().environment(), new Reducer.Rows() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public @Nullable Object[] get(int index) {
                Cancellation.pollAt(index);
                @Nullable Object[] row = firstRows[group].clone();
                row[row.length - 1] = type.decode(order.get(descending ? size - 1 - index : index));
                return row;
            }
        });
        return reducer.result();
    }
}
