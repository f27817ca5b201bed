package io.colonnade.planner.execute.sort;

import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.planner.execute.flow.Cursor;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The morsels of a top-N's input, in the order of the best first key that each may hold. Those that cannot beat the rows
 * found so far are not read.
 */
final class BestFirst implements Source {
    private final Source input;
    private final long flip;
    private final int[] morsels;
    // Flipped where the key descends, so that lower is better.
    private final long[] bestKeys;
    private final AtomicLong worstKeyNeeded = new AtomicLong(Long.MAX_VALUE);

    BestFirst(Source input, SortKey key) {
        this.input = input;
        flip = key.descending() ? -1 : 0;
        morsels = RowLists.fill(new int[input.morselCount()], 0, input.morselCount());
        bestKeys = new long[morsels.length];
        Arrays.fill(bestKeys, Long.MIN_VALUE);
        if (morsels.length > 1 && input.phaseEnd(0) == morsels.length) {
            arrange(key);
        }
    }

    private void arrange(SortKey key) {
        List<Integer> order = new ArrayList<>();
        for (int morsel = 0; morsel < morsels.length; morsel++) {
            ColumnChunk stored = input.storedChunk(morsel, key.column());
            if (stored != null && stored.kind() == Kind.LONG && !(key.nullsFirst() && stored.validity() != null)) {
                bestKeys[morsel] = key.descending() ? ~stored.maximum() : stored.minimum();
            }
            order.add(morsel);
        }
        if (key.descending() && bestKeys[morsels.length - 1] < bestKeys[0]) {
            // The keys seem to rise through the table, and so through each segment.
            Collections.reverse(order);
        }
        order.sort(Comparator.comparingLong(morsel -> bestKeys[morsel]));
        Arrays.setAll(morsels, order::get);
    }

    /** The input's number for one of this source's morsels. */
    int original(int morsel) {
        return morsels[morsel];
    }

    /** Says that enough rows have been found whose first key is no worse than this. */
    void noteEnoughUpTo(long key) {
        worstKeyNeeded.accumulateAndGet(key ^ flip, Math::min);
    }

    @Override
    public int morselCount() {
        return morsels.length;
    }

    @Override
    public int phaseEnd(int morsel) {
        return input.phaseEnd(morsel);
    }

    @Override
    public Cursor cursor() {
        Cursor cursor = input.cursor();
        return new Cursor() {
            private boolean skipped;

            @Override
            public void seek(int morsel) {
                skipped = bestKeys[morsels[morsel]] > worstKeyNeeded.get();
                if (!skipped) {
                    cursor.seek(morsels[morsel]);
                }
            }

            @Override
            public @Nullable Batch next() {
                return skipped ? null : cursor.next();
            }
        };
    }
}
