package io.colonnade.planner.keyed;

import io.colonnade.storage.vector.Batch;
import org.jspecify.annotations.Nullable;

/** Batches, one after another. */
public interface RowStream extends AutoCloseable {
    /** The next batch, which is not empty and is borrowed until the next call; null at the end. */
    @Nullable
    Batch next();

    @Override
    default void close() {}
}
