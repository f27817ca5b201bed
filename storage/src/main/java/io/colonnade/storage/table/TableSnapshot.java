package io.colonnade.storage.table;

/** The rows of a table that one statement sees. It never changes, and any thread may read it. */
public interface TableSnapshot {
    int segmentCount();

    SegmentView segment(int index);

    /** About how many rows are visible; for planning only. */
    long estimatedRows();

    /** About how many distinct values the column's sealed segments hold, or zero if it has none. */
    long sealedDistinctEstimate(int column);
}
