package io.colonnade.planner.execute.flow;

import io.colonnade.storage.vector.Batch;
import org.jspecify.annotations.Nullable;

/** A source of one morsel, for rows that can only be made one after another. It is its own, single-use cursor. */
public abstract class SerialSource implements Source {
    protected abstract @Nullable Batch next();

    @Override
    public final int morselCount() {
        return 1;
    }

    @Override
    public final Cursor cursor() {
        return new Cursor() {
            @Override
            public void seek(int morsel) {}

            @Override
            public @Nullable Batch next() {
                return SerialSource.this.next();
            }
        };
    }
}
