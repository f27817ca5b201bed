package io.colonnade.planner.evaluate;

import static java.util.Objects.requireNonNull;

import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.table.SegmentView;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of a stored segment. A column is unpacked only when it is asked for. One object serves batch after batch. */
public final class SegmentBatch extends Batch {
    private final List<Integer> ordinals;
    private final @Nullable ColumnChunk[] chunks;
    private final ColumnCache cache = new ColumnCache();
    private final Scratch composed = new Scratch();
    private @Nullable SegmentView segment;
    private int @Nullable [] rows;
    private int from;
    private int count;

    public SegmentBatch(List<Integer> ordinals) {
        this.ordinals = ordinals;
        this.chunks = new ColumnChunk[ordinals.size()];
    }

    public void moveTo(SegmentView next) {
        if (next != segment) {
            segment = next;
            Arrays.fill(chunks, null);
        }
    }

    public Batch range(int first, int size) {
        rows = null;
        from = first;
        count = size;
        cache.clear();
        return this;
    }

    /** The array must not change while the batch is in use. */
    public Batch rows(int[] selected, int size) {
        range(0, size);
        rows = selected;
        return this;
    }

    @Override
    public int size() {
        return count;
    }

    @Override
    public Vector column(int index) {
        Vector known = cache.get(index);
        if (known != null) {
            return known;
        }
        Scratch scratch = cache.scratch(index);
        return cache.put(
                index,
                rows == null
                        ? chunk(index).read(from, count, scratch)
                        : chunk(index).gather(rows, count, scratch));
    }

    @Override
    public Vector gather(int index, int[] wanted, int wantedCount, Scratch scratch) {
        Vector known = cache.get(index);
        if (known != null) {
            return known.gather(wanted, wantedCount, scratch);
        }
        int[] stored = composed.ints(wantedCount);
        int[] selected = rows;
        for (int i = 0; i < wantedCount; i++) {
            stored[i] = selected == null ? from + wanted[i] : selected[wanted[i]];
        }
        return chunk(index).gather(stored, wantedCount, scratch);
    }

    private ColumnChunk chunk(int index) {
        ColumnChunk chunk = chunks[index];
        if (chunk == null) {
            chunk = requireNonNull(segment).column(ordinals.get(index));
            chunks[index] = chunk;
        }
        return chunk;
    }
}
