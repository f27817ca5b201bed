package io.colonnade.storage.table;

import org.jspecify.annotations.Nullable;

/**
 * What an index holds. An index on an expression, or on part of a table, is given stored columns that hold the results.
 *
 * @param forms for each column, what turns a physical value into one whose plain order is right; null if it is already
 * @param filterColumn a column that is 1 for the rows to include, or {@link #ALL_ROWS}
 * @param leadingNulls whether to include the rows whose first key column is NULL
 * @param unique whether someone will ask about keys that repeat; storage itself allows them
 */
public record IndexShape(
        int[] columns, @Nullable KeyForm[] forms, int filterColumn, boolean leadingNulls, boolean unique) {
    public static final int ALL_ROWS = -1;

    public interface KeyForm {
        Object key(Object physical);
    }
}
