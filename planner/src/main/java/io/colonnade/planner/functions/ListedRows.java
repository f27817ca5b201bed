package io.colonnade.planner.functions;

import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a table function, drawn from an iterator of Java values. */
public final class ListedRows implements TableFunction.Rows {
    private final List<SqlType> types;
    private final Iterator<@Nullable Object[]> rows;

    public ListedRows(List<SqlType> types, Iterator<@Nullable Object[]> rows) {
        this.types = types;
        this.rows = rows;
    }
    /** Rows of one column. */
    public static TableFunction.Rows of(SqlType type, Iterator<? extends @Nullable Object> values) {
        return (columns, limit) -> {
            int count = 0;
            for (; count < limit && values.hasNext(); count++) {
                type.append(columns[0], values.next());
            }
            return count;
        };
    }

    public static TableFunction.Rows none() {
        return (columns, limit) -> 0;
    }

    @Override
    public int appendTo(VectorBuilder[] columns, int limit) {
        int count = 0;
        for (; count < limit && rows.hasNext(); count++) {
            @Nullable Object[] row = rows.next();
            for (int i = 0; i < columns.length; i++) {
                types.get(i).append(columns[i], row[i]);
            }
        }
        return count;
    }
}
