package io.colonnade.planner.execute.join;

import io.colonnade.planner.evaluate.FlatLongs;
import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongBitmap;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** One long key from a modest range: an exact bitmap, and no hashing. An id is the key's offset, or else its rank. */
final class BitmapIndex implements KeyIndex {
    private static final int OFFSETS_PER_ROW = 4;
    private static final int ALWAYS_BY_OFFSET = 1 << 12;

    private final LongVector keys;
    private final LongBitmap bitmap;
    private final int distinctKeys;
    // For each word of the bitmap, the keys before it; absent when ids are offsets.
    private final int @Nullable [] ranks;

    /** {@code keys} has tight bounds and no NULLs, and {@code bitmap} holds them. */
    BitmapIndex(LongVector keys, LongBitmap bitmap) {
        this.keys = keys;
        this.bitmap = bitmap;
        long[] words = bitmap.bits();
        boolean byOffset =
                bitmap.high() - bitmap.low() < Math.max(ALWAYS_BY_OFFSET, (long) OFFSETS_PER_ROW * keys.size());
        int wordsInUse = Bits.words((int) (bitmap.high() - bitmap.low()) + 1);
        ranks = byOffset ? null : new int[wordsInUse];
        int count = 0;
        for (int word = 0; word < wordsInUse; word++) {
            if (ranks != null) {
                ranks[word] = count;
            }
            count += words[word] == 0 ? 0 : Long.bitCount(words[word]);
        }
        distinctKeys = count;
    }

    @Override
    public int idLimit() {
        return ranks == null ? (int) (bitmap.high() - bitmap.low()) + 1 : distinctKeys;
    }

    @Override
    public int distinctKeys() {
        return distinctKeys;
    }

    @Override
    public int[] idsOfIndexedRows() {
        int[] ids = RowLists.fill(new int[keys.size()], 0, keys.size());
        writeIds(keys.values(), ids, keys.size(), ids);
        return ids;
    }

    @Override
    public Lookup lookup() {
        FlatLongs flat = new FlatLongs();
        return new Lookup() {
            @Override
            public int find(Vector[] probeKeys, int count, int[] rows, int[] ids) {
                LongVector values =
                        flat.of(probeKeys[0].kind() == Kind.LONG ? probeKeys[0] : withoutWideNumbers(probeKeys[0]));
                if (ranks == null
                        && distinctKeys == idLimit()
                        && values.validity() == null
                        && values.low() >= bitmap.low()
                        && values.high() <= bitmap.high()) {
                    // The keys have no gaps, and no probe lies outside them.
                    RowLists.fill(rows, 0, count);
                    writeOffsets(values.values(), count, ids);
                    return count;
                }
                int found = bitmap.select(values, rows);
                writeIds(values.values(), rows, found, ids);
                return found;
            }
        };
    }

    @Override
    public String describe() {
        return ranks == null ? "bitmap with direct index" : "bitmap with rank";
    }

    private void writeOffsets(long[] values, int count, int[] ids) {
        long low = bitmap.low();
        for (int row = 0; row < count; row++) {
            ids[row] = (int) (values[row] - low);
        }
    }

    private void writeIds(long[] values, int[] rows, int count, int[] ids) {
        long low = bitmap.low();
        if (ranks == null) {
            for (int i = 0; i < count; i++) {
                ids[i] = (int) (values[rows[i]] - low);
            }
            return;
        }
        long[] words = bitmap.bits();
        for (int i = 0; i < count; i++) {
            int offset = (int) (values[rows[i]] - low);
            ids[i] = ranks[offset >>> 6] + Long.bitCount(words[offset >>> 6] & ~(-1L << offset));
        }
    }

    /** A number too wide for a long matches none of the keys, just as NULL does. */
    private static Vector withoutWideNumbers(Vector numbers) {
        LongBuilder longs = new LongBuilder(numbers.size());
        for (int row = 0; row < numbers.size(); row++) {
            longs.append(numbers.get(row) instanceof Long fitting ? fitting : null);
        }
        return longs.view();
    }
}
