package io.colonnade.planner.functions.aggregate;

import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.functions.Reducer;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Combines the values that are not NULL, two at a time, and counts them. */
final class Folding implements Reducer {
    interface Finish {
        @Nullable
        Object result(Object state, long count);
    }

    private final BinaryOperator<Object> combine;
    private final UnaryOperator<Object> lift;
    private final Finish finish;
    private @Nullable Object state;
    private long count;
    private @Nullable OfSums fromSums;

    Folding(BinaryOperator<Object> combine) {
        this(value -> value, combine, (state, count) -> state);
    }
    /** {@code lift} turns a value into a state; {@code finish} turns the state and the count into the result. */
    Folding(UnaryOperator<Object> lift, BinaryOperator<Object> combine, Finish finish) {
        this.lift = lift;
        this.combine = combine;
        this.finish = finish;
    }

    /** Says what the result is in terms of the values' sums. */
    Folding givenBy(OfSums statistic) {
        fromSums = statistic;
        return this;
    }

    @Override
    public @Nullable OfSums fromSums() {
        return fromSums;
    }

    @Override
    public void add(Environment environment, @Nullable Object[] arguments) {
        Object value = arguments[0];
        if (value != null) {
            take(lift.apply(value), 1);
        }
    }

    @Override
    public void merge(Reducer other) {
        Folding that = (Folding) other;
        if (that.state != null) {
            take(that.state, that.count);
        }
    }

    private void take(Object next, long rows) {
        state = state == null ? next : combine.apply(state, next);
        count += rows;
    }

    @Override
    public @Nullable Object result() {
        return state == null ? null : finish.result(state, count);
    }
}
