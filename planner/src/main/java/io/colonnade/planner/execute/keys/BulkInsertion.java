package io.colonnade.planner.execute.keys;

import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Batch;

/**
 * Fills an empty hash table on all threads. Each takes the keys whose home lies in its own stretch of the slots, so none
 * needs a lock. A key's id is the first row that has it.
 */
final class BulkInsertion {
    private final PackedIndex index;
    private final long[] hashes;
    private final int[] ids;

    /** The index has every row's key, and room for them all. */
    private BulkInsertion(PackedIndex index, long[] hashes, int[] ids) {
        this.index = index;
        this.hashes = hashes;
        this.ids = ids;
    }

    static void run(PackedIndex index, long[] hashes, int[] ids, Execution execution) {
        BulkInsertion insertion = new BulkInsertion(index, hashes, ids);
        int parts = Integer.highestOneBit(execution.threads());
        int length = index.slotCount() / parts;
        execution.inParallel(parts, part -> insertion.fill(part * length, (part + 1) * length));
        for (int row = 0; row < ids.length; row++) {
            // Its run of full slots went on into the next thread's stretch.
            if (ids[row] < 0) {
                ids[row] = index.insertBefore(-1, hashes[row], row);
            }
        }
    }

    private void fill(int first, int end) {
        int[] rows = new int[Batch.CAPACITY];
        PackedIndex.Buffers buffers = new PackedIndex.Buffers();
        for (int from = 0; from < ids.length; from += rows.length) {
            Cancellation.checkCurrent();
            int count = 0;
            for (int row = from, to = Math.min(ids.length, from + rows.length); row < to; row++) {
                int home = index.homeOf(hashes[row]);
                rows[count] = row;
                count += (~(home - first) & (home - end)) >>> 31;
            }
            index.load(hashes, 0, rows, count, buffers);
            for (int i = 0; i < count; i++) {
                ids[rows[i]] = index.insertBefore(end, hashes[rows[i]], rows[i]);
            }
        }
    }
}
