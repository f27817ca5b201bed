package io.colonnade.planner.execute.flow;

import io.colonnade.storage.vector.Batch;
import org.jspecify.annotations.Nullable;

/** One thread's way through a {@link Source}. It holds no thread between calls, so a result can pause anywhere. */
public interface Cursor {
    void seek(int morsel);

    /** The morsel's next batch, which is never empty, or null at its end. */
    @Nullable
    Batch next();
}
