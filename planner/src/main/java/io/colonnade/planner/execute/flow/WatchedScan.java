package io.colonnade.planner.execute.flow;

import io.colonnade.planner.plan.Column;
import io.colonnade.resource.Progress;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.vector.Batch;
import org.jspecify.annotations.Nullable;

/** A scan that reports each morsel as it begins it. */
record WatchedScan(Source scan, Progress.Scan progress) implements Source {

    @Override
    public int morselCount() {
        return scan.morselCount();
    }

    @Override
    public boolean readsAhead() {
        return scan.readsAhead();
    }

    @Override
    public @Nullable ColumnChunk storedChunk(int morsel, Column column) {
        return scan.storedChunk(morsel, column);
    }

    @Override
    public Cursor cursor() {
        Cursor cursor = scan.cursor();
        return new Cursor() {
            @Override
            public void seek(int morsel) {
                progress.beginStep();
                cursor.seek(morsel);
            }

            @Override
            public @Nullable Batch next() {
                return cursor.next();
            }
        };
    }
}
