package io.colonnade.planner.functions;

import io.colonnade.storage.vector.Vector;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The state of one aggregate for one group, on Java values. */
public interface Reducer {
    /** Takes one row, NULLs included. The array is reused between calls. */
    void add(Environment environment, @Nullable Object[] arguments);

    /** Takes all of a group's rows at once, in order. */
    default void addAll(Environment environment, Rows rows) {
        for (int index = 0; index < rows.size(); index++) {
            add(environment, rows.get(index));
        }
    }

    /** Takes over the rows of another state of the same aggregate. Never called for an ordered aggregate. */
    void merge(Reducer other);

    /** The result so far. More rows may follow, as in a window frame. */
    @Nullable
    Object result();

    /** The result as a function of sums, if it is one. */
    default @Nullable OfSums fromSums() {
        return null;
    }

    interface OfSums {
        /** For at least one value. An average is given zero for the squares. */
        @Nullable
        Object of(long count, BigDecimal sum, BigDecimal squares);
    }

    /** A state of one or two arguments that skips NULLs, and can take physical longs. With one, it is given twice. */
    interface OfLongs extends Reducer {
        void add(long first, long last);
    }

    /** A state of two byte strings that can take them as they are stored. */
    interface OfBytes extends Reducer {
        void add(Vector first, Vector second, int row);
    }

    /** A state of one or two double precision arguments that skips NULLs, and can take the others unboxed. */
    interface OfDoubles extends Reducer {
        /** With one argument, it is given twice. */
        void add(double first, double last);

        /** Takes the physical values at {@code rows[from..to)}. */
        void add(long[] firsts, long[] lasts, int[] rows, int from, int to);
    }

    /** A state that sees its last argument's values in their own order, and ignores rows that have a NULL argument. */
    interface OfSortedValues extends Reducer {}

    /** Rows of arguments that are worked out when asked for, and stay available. */
    interface Rows {
        int size();

        @Nullable
        Object[] get(int index);
    }
}
