package io.colonnade.planner.functions;

import org.jspecify.annotations.Nullable;

/** The state of one aggregate for one group, on Java values. */
public interface Reducer {
    /** Takes one row, NULLs included. The array is reused between calls. */
    void add(Environment environment, @Nullable Object[] arguments);

    /** Takes over the rows of another state of the same aggregate. Never called for an ordered aggregate. */
    void merge(Reducer other);

    /** The result so far. More rows may follow, as in a window frame. */
    @Nullable
    Object result();
}
