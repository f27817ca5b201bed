package io.colonnade.planner.execute.sort;

import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.RowScan;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Joins neighbouring sort keys into one long wherever their ranges allow, so that one pass of the sort settles them all. */
final class PackedKeys {
    private static final int FEWEST_ROWS = 1 << 10;
    private static final int MOST_BITS = Long.SIZE - 1;

    private PackedKeys() {}

    static SortColumn[] of(SortColumn[] keys, int rowCount, Execution execution) {
        if (rowCount < FEWEST_ROWS) {
            return keys;
        }
        int needed = keys.length;
        while (needed > 0 && keys[needed - 1].isInOrder(rowCount)) {
            // The sort is stable, so rows that tie before this key are left in its order.
            needed--;
        }
        List<SortColumn> packed = new ArrayList<>();
        for (int start = 0, end; start < needed; start = end) {
            int bits = bitsOf(keys[start]);
            for (end = start + 1; end < needed && bits + bitsOf(keys[end]) <= MOST_BITS; end++) {
                bits += bitsOf(keys[end]);
            }
            packed.add(
                    end - start == 1 ? keys[start] : pack(Arrays.copyOfRange(keys, start, end), rowCount, execution));
        }
        return packed.toArray(new SortColumn[0]);
    }

    private static int bitsOf(SortColumn key) {
        return key.values() instanceof LongVector longs
                ? valueBitsOf(longs) + (longs.validity() == null ? 0 : 1)
                : Long.SIZE;
    }

    private static int valueBitsOf(LongVector longs) {
        return Long.SIZE - Long.numberOfLeadingZeros(longs.high() - longs.low());
    }

    private static SortColumn pack(SortColumn[] keys, int rowCount, Execution execution) {
        execution.memory().chargeArrays(rowCount, Long.BYTES, "sort");
        long[] packed = new long[rowCount];
        execution.inParallel((rowCount + RowScan.MORSEL_ROWS - 1) / RowScan.MORSEL_ROWS, part -> {
            execution.checkCancelled();
            for (SortColumn key : keys) {
                append(key, part * RowScan.MORSEL_ROWS, Math.min(rowCount, (part + 1) * RowScan.MORSEL_ROWS), packed);
            }
        });
        return new SortColumn(new LongVector(packed, rowCount, null), false, false);
    }

    private static void append(SortColumn key, int from, int to, long[] packed) {
        LongVector longs = (LongVector) key.values();
        long[] values = longs.values();
        long[] validity = longs.validity();
        int bits = bitsOf(key);
        long flip = key.descending() ? -1 : 0;
        long origin = (key.descending() ? longs.high() : longs.low()) ^ flip;
        long flag = validity == null ? 0 : 1L << valueBitsOf(longs);
        long whenPresent = key.nullsFirst() ? flag : 0;
        for (int row = from; row < to; row++) {
            long field =
                    Bits.isValid(validity, row) ? ((values[row] ^ flip) - origin) | whenPresent : flag ^ whenPresent;
            packed[row] = packed[row] << bits | field;
        }
    }
}
