package io.colonnade.storage.table;

import io.colonnade.storage.encoding.ColumnChunk;
import org.jspecify.annotations.Nullable;

/** One segment, or the tail, as a snapshot sees it. */
public interface SegmentView {
    /** The ordinal of the hidden column that says where this version of the row is stored. */
    int ROW_POSITION = -2;

    /** The number of rows stored, visible or not. */
    int rowCount();

    ColumnChunk column(int ordinal);

    /** A bit for each row that the snapshot sees, or null if it sees them all. */
    long @Nullable [] visibleRows();
}
