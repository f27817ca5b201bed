package io.colonnade.planner.plan;

import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.encoding.RowOrder;
import io.colonnade.storage.table.TableSnapshot;

/** What a snapshot's segment statistics prove about one column. They cover dead rows too, which only weakens them. */
public record StoredColumn(TableSnapshot table, int ordinal) {
    public static StoredColumn of(Plan.Scan scan, Column column, TableSnapshot table) {
        return new StoredColumn(table, scan.ordinals().get(scan.outputs().indexOf(column)));
    }

    public long minimum() {
        long least = Long.MAX_VALUE;
        for (int segment = 0; segment < table.segmentCount(); segment++) {
            least = Math.min(least, chunk(segment).minimum());
        }
        return least;
    }

    public long maximum() {
        long most = Long.MIN_VALUE;
        for (int segment = 0; segment < table.segmentCount(); segment++) {
            most = Math.max(most, chunk(segment).maximum());
        }
        return most;
    }

    public boolean mayHaveNulls() {
        for (int segment = 0; segment < table.segmentCount(); segment++) {
            if (chunk(segment).validity() != null) {
                return true;
            }
        }
        return false;
    }

    /** How the values run through the whole table. */
    public RowOrder order() {
        RowOrder order = RowOrder.STRICTLY_ASCENDING;
        ColumnChunk previous = null;
        for (int segment = 0; segment < table.segmentCount(); segment++) {
            ColumnChunk chunk = chunk(segment);
            RowOrder within = chunk.order();
            if (within == RowOrder.NONE || (previous != null && chunk.minimum() < previous.maximum())) {
                return RowOrder.NONE;
            } else if (within == RowOrder.ASCENDING || (previous != null && chunk.minimum() == previous.maximum())) {
                order = RowOrder.ASCENDING;
            }
            previous = chunk;
        }
        return order;
    }

    public ColumnChunk chunk(int segment) {
        return table.segment(segment).column(ordinal);
    }
}
