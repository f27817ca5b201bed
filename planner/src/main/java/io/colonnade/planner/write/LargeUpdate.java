package io.colonnade.planner.write;

import io.colonnade.storage.table.Table;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes an update's new rows a segment at a time, so that the columns that it leaves alone stay packed: shared if all of
 * a segment's rows change, and otherwise copied. Each method returns how many rows it has changed.
 */
final class LargeUpdate {
    private static final int BATCHES_TO_EXPECT = 16;

    private final BulkWriter writer;
    private final ToLongFunction<Batch> batchWriter;
    private final int segmentRows;
    private final WholeSegments whole;
    private final HeldBatches scattered;
    private long uncounted;

    /** @param batchWriter takes the rows that cannot go that way */
    LargeUpdate(TableWriter table, int[] assigned, ToLongFunction<Batch> batchWriter) {
        this.writer = table.inBulk();
        this.batchWriter = batchWriter;
        this.segmentRows = table.storage().segmentRows();
        this.scattered = new HeldBatches(table.storage(), assigned);
        this.whole = new WholeSegments(table.storage(), assigned, new WholeSegments.Target() {
            @Override
            public long write(Batch batch) {
                return hold(batch);
            }

            @Override
            public boolean writeAll(long firstPosition, @Nullable Vector[] newColumns, int count) {
                if (!writer.isWholeSegment(firstPosition, count)) {
                    return false;
                }
                // Rows that came earlier go first.
                uncounted += flushScattered();
                return writer.updateSegment(firstPosition, newColumns, count);
            }
        });
    }

    /** Whether a few batches of this size would have enough rows for a packed segment. */
    static boolean isSuggestedBy(Batch batch, Table table) {
        return batch.size() > 1
                && batch.size() * BATCHES_TO_EXPECT > table.packer().fewestRows();
    }

    long add(Batch batch) {
        return whole.add(batch);
    }

    long finish() {
        long count = whole.flush();
        return count + flushScattered() + uncounted;
    }

    private long hold(Batch batch) {
        boolean isFull =
                scattered.rows() + batch.size() > segmentRows || scattered.bytes() > HeldBatches.MOST_BYTES / 2;
        long count = isFull ? flushScattered() : 0;
        scattered.add(batch);
        return count;
    }

    private long flushScattered() {
        return scattered.flush(() -> writer.updateRows(scattered.positions(), scattered.newColumns()), batchWriter);
    }
}
