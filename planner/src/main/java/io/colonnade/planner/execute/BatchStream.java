package io.colonnade.planner.execute;

import io.colonnade.storage.vector.Batch;
import org.jspecify.annotations.Nullable;

/** A query's rows, a batch at a time. It holds no thread between calls. */
public interface BatchStream {
    /** The next batch, never empty and borrowed until the next call; null after the last. */
    @Nullable
    Batch next();
}
