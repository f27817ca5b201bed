package io.colonnade.planner.execute.flow;

import io.colonnade.planner.plan.Column;
import io.colonnade.storage.encoding.ColumnChunk;
import org.jspecify.annotations.Nullable;

/** An open operator's rows, in numbered pieces (morsels) that threads read independently. */
public interface Source {
    int morselCount();

    /** A reader for one thread. */
    Cursor cursor();

    /** The stored chunk that all of a morsel's values in a column come from, if that is known. */
    default @Nullable ColumnChunk storedChunk(int morsel, Column column) {
        return null;
    }

    /** Whether other threads prepare the next morsels for a single consumer, so that it need not share them out. */
    default boolean readsAhead() {
        return false;
    }

    /** The first morsel after this one that may be read only when all before it have been read to their end. */
    default int phaseEnd(int morsel) {
        return morselCount();
    }
}
