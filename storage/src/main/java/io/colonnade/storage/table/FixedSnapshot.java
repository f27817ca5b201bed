package io.colonnade.storage.table;

import io.colonnade.storage.encoding.ColumnEncoder;
import java.util.List;

/** A list of segments as they were seen. */
public final class FixedSnapshot implements TableSnapshot {
    private final List<SegmentView> views;
    private final long estimatedRows;
    private final ColumnEncoder[] encoders;

    /** Rows of which no statistics are kept. */
    public FixedSnapshot(List<SegmentView> views, long rows) {
        this(views, rows, new ColumnEncoder[0]);
    }

    FixedSnapshot(List<SegmentView> views, long estimatedRows, ColumnEncoder[] encoders) {
        this.views = views;
        this.estimatedRows = estimatedRows;
        this.encoders = encoders;
    }

    @Override
    public int segmentCount() {
        return views.size();
    }

    @Override
    public SegmentView segment(int index) {
        return views.get(index);
    }

    @Override
    public long estimatedRows() {
        return estimatedRows;
    }

    @Override
    public long sealedDistinctEstimate(int column) {
        return column < 0 || column >= encoders.length ? 0 : encoders[column].distinctEstimate();
    }
}
