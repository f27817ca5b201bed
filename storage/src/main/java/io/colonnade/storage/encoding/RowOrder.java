package io.colonnade.storage.encoding;

import io.colonnade.storage.vector.LongVector;

/** How a column's values run from row to row. A column with a NULL has no order. */
public enum RowOrder {
    NONE,
    /** No value is below the one before it, so equal values lie together. */
    ASCENDING,
    /** Each value is above the one before it, so all are distinct. */
    STRICTLY_ASCENDING;

    static RowOrder of(LongVector vector) {
        if (vector.validity() != null) {
            return NONE;
        }
        long[] values = vector.values();
        boolean repeats = false;
        for (int row = 1; row < vector.size(); row++) {
            if (values[row] < values[row - 1]) {
                return NONE;
            }
            repeats |= values[row] == values[row - 1];
        }
        return repeats ? ASCENDING : STRICTLY_ASCENDING;
    }
}
