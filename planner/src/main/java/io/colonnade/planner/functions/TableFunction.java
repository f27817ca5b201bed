package io.colonnade.planner.functions;

import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function that returns rows, resolved for exact argument types. System views are such functions too. */
public record TableFunction(
        String name,
        List<SqlType> parameterTypes,
        List<String> columnNames,
        List<SqlType> columnTypes,
        Generator generator) {

    public interface Generator {
        /** Starts the rows for one set of arguments, given as Java values; NULLs are passed on. */
        Rows start(Environment environment, @Nullable Object[] arguments);
    }

    public interface Rows {
        /** Appends up to {@code limit} rows, one builder a column, and returns how many; zero ends the rows. */
        int appendTo(VectorBuilder[] columns, int limit);
    }
}
