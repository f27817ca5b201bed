package io.colonnade.planner.evaluate;

import static java.util.Objects.requireNonNull;

import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.table.SegmentView;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.PrefixRange;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of a stored segment. A column is unpacked only when it is asked for. One object serves batch after batch. */
public final class SegmentBatch extends Batch {
    private static final int SHORTEST_AVERAGE_RUN = 24;
    private static final int RUN_STRIDE = 16;

    private final List<Integer> ordinals;
    private final @Nullable ColumnChunk[] chunks;
    private final ColumnCache cache = new ColumnCache();
    private final Scratch composed = new Scratch();
    private @Nullable SegmentView segment;
    private int @Nullable [] rows;
    private int from;
    private int count;
    private final Scratch unpacked = new Scratch();
    private final Scratch runScratch = new Scratch();
    private final Scratch offsetScratch = new Scratch();
    // If the rows are most of a range, its length.
    private int span;
    // Worked out when a column first needs them, since a scan may narrow the rows several times before that.
    private boolean hasOffsets;
    private int runCount;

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
        span = 0;
        hasOffsets = false;
        runCount = 0;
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

    /** As {@link #rows}, for ascending rows of a range. Where they are most of it, columns are unpacked whole and closed up. */
    public Batch rowsWithin(int first, int length, int[] selected, int size) {
        rows(selected, size);
        if (areMost(size, length)) {
            from = first;
            span = length;
        }

        return this;
    }

    /** Unpacking a row among its neighbours costs about a third of unpacking it alone. */
    private static boolean areMost(int count, int length) {
        return length >= Long.SIZE && 5 * count > 3 * length;
    }

    /** Where each run of neighbours starts among the rows, and then where the last one ends. */
    private int[] runStarts(int[] selected) {
        int[] starts = runScratch.ints(span - count + 2);
        if (runCount == 0) {
            for (int start = 0; start < count; start = endOfRun(selected, start, count)) {
                starts[runCount++] = start;
            }
            starts[runCount] = count;
        }
        return starts;
    }

    private static int endOfRun(int[] ascending, int start, int size) {
        int last = start;
        while (last + RUN_STRIDE < size && ascending[last + RUN_STRIDE] == ascending[last] + RUN_STRIDE) {
            last += RUN_STRIDE;
        }
        while (last + 1 < size && ascending[last + 1] == ascending[last] + 1) {
            last++;
        }
        return last + 1;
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
        int[] selected = rows;
        if (selected == null) {
            return cache.put(index, chunk(index).read(from, count, scratch));
        }
        return cache.put(
                index,
                span > 0 && isQuickToUnpack(index)
                        ? closedUp(chunk(index).read(from, span, unpacked), selected, scratch)
                        : chunk(index).gather(selected, count, scratch));
    }

    @Override
    public long @Nullable [] validity(int index) {
        Vector known = cache.get(index);
        if (known != null) {
            return known.validity();
        }
        long[] stored = chunk(index).validity();
        return rows == null
                ? Bits.range(stored, from, count, cache.scratch(index))
                : Bits.gather(stored, rows, count, cache.scratch(index));
    }

    private boolean isQuickToUnpack(int index) {
        ColumnChunk chunk = chunk(index);
        return !chunk.isPlain() && (chunk.kind() == Kind.LONG || chunk.symbols() != null);
    }

    private Vector closedUp(Vector whole, int[] selected, Scratch scratch) {
        boolean hasLongRuns = (span - count) * SHORTEST_AVERAGE_RUN / 2 < count;
        if (!hasLongRuns || whole.validity() != null) {
            int[] offsets = offsetScratch.ints(count);
            RowLists.shift(selected, hasOffsets ? 0 : count, -from, offsets);
            hasOffsets = true;
            return whole.gather(offsets, count, scratch);
        } else if (whole instanceof DictionaryVector coded) {
            return new DictionaryVector(
                    coded.entries(),
                    coded.isLasting(),
                    copyRuns(coded.codes(), selected, scratch.ints(count)),
                    count,
                    null);
        }
        LongVector longs = whole.asLongs(unpacked);
        return new LongVector(
                copyRuns(longs.values(), selected, scratch.longs(count)), count, null, longs.low(), longs.high());
    }

    private <T> T copyRuns(T source, int[] selected, T target) {
        int[] starts = runStarts(selected);
        for (int run = 0; run < runCount; run++) {
            System.arraycopy(source, selected[starts[run]] - from, target, starts[run], starts[run + 1] - starts[run]);
        }
        return target;
    }

    @Override
    public Vector gather(int index, int[] wanted, int wantedCount, Scratch scratch) {
        Vector known = cache.get(index);
        if (known != null) {
            return known.gather(wanted, wantedCount, scratch);
        } else if (rows == null && areMost(wantedCount, count) && isQuickToUnpack(index)) {
            return column(index).gather(wanted, wantedCount, scratch);
        }
        int[] stored = composed.ints(wantedCount);
        int[] selected = rows;
        for (int i = 0; i < wantedCount; i++) {
            stored[i] = selected == null ? from + wanted[i] : selected[wanted[i]];
        }
        return chunk(index).gather(stored, wantedCount, scratch);
    }

    @Override
    public int selectByPrefix(int index, PrefixRange range, int[] found) {
        return rows != null || cache.get(index) != null
                ? ColumnChunk.UNTESTED
                : chunk(index).selectByPrefix(range, from, count, found, unpacked);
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
