package io.colonnade.planner.session;

import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.keyed.RowStream;
import io.colonnade.planner.keyed.Rows;
import io.colonnade.storage.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one statement gave. Its rows stay as they were, whatever statements and transactions follow. */
public final class Result implements AutoCloseable {
    /** The update count of a query. */
    public static final long NO_COUNT = -1;

    @Nullable
    Result following;

    private final @Nullable List<OutputColumn> columns;
    private final long updateCount;
    private @Nullable Rows first;
    private @Nullable RowStream rest;

    Result(long updateCount) {
        this(null, updateCount, null, null);
    }

    Result(@Nullable List<OutputColumn> columns, long updateCount, @Nullable Rows first, @Nullable RowStream rest) {
        this.columns = columns;
        this.updateCount = updateCount;
        this.first = first;
        this.rest = rest;
    }

    /** Null if the statement gives no rows. */
    public @Nullable List<OutputColumn> columns() {
        return columns;
    }

    public long updateCount() {
        return updateCount;
    }

    /** The next batch, never empty and borrowed until the next call; null after the last. */
    public @Nullable Batch next() {
        Rows rows = first;
        first = null;
        return rows != null && rows.size() > 0 ? rows : rest == null ? null : rest.next();
    }

    /** The result of a script's next statement. */
    public @Nullable Result following() {
        return following;
    }

    @Override
    public void close() {
        first = null;
        if (rest != null) {
            rest.close();
            rest = null;
        }
    }
}
