package io.colonnade.planner.evaluate;

import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Puts a vector together from pieces, each for some of its rows. One object serves batch after batch. */
final class ScatteredValues {
    private final Kind kind;
    private final Scratch result = new Scratch();
    private final Scratch placeScratch = new Scratch();
    private final FlatLongs flat = new FlatLongs();
    private final FlatLongs backgroundLongs = new FlatLongs();
    // Longs go straight to their rows. Anything else is collected here, with a place noted for each row.
    private final VectorBuilder collected;
    private boolean collecting;
    private int size;
    private boolean anyNull;
    private long low;
    private long high;

    ScatteredValues(Kind kind) {
        this.kind = kind;
        this.collected = VectorBuilder.of(kind, 0);
    }

    /** @param background the values of the rows that no piece covers, or null if the pieces cover them all */
    void start(int rows, @Nullable Vector background) {
        size = rows;
        collecting = kind != Kind.LONG || (background != null && background.kind() != Kind.LONG);
        if (collecting) {
            collected.clear();
            if (background != null) {
                collect(background, RowLists.all(size, placeScratch));
            }
            return;
        }
        LongVector longs = background == null ? null : backgroundLongs.of(background);
        long[] present = longs == null ? null : longs.validity();
        boolean hasValues = longs != null && !(background instanceof ConstantVector && present != null);
        low = longs != null && hasValues ? longs.low() : Long.MAX_VALUE;
        high = longs != null && hasValues ? longs.high() : Long.MIN_VALUE;
        anyNull = present != null;
        if (longs != null) {
            System.arraycopy(longs.values(), 0, result.longs(size), 0, size);
        }
        if (present == null) {
            Arrays.fill(result.bits(size), -1L);
        } else {
            System.arraycopy(present, 0, result.bits(size), 0, Bits.words(size));
        }
    }

    void put(Vector piece, int[] rows) {
        if (!collecting && piece.kind() != Kind.LONG) {
            collected.clear();
            collected.appendAll(finish());
            RowLists.all(size, placeScratch);
            collecting = true;
        }
        if (collecting) {
            collect(piece, rows);
            return;
        }
        LongVector longs = flat.of(piece);
        long[] in = longs.values();
        long[] out = result.longs(size);
        for (int i = 0; i < longs.size(); i++) {
            out[rows[i]] = in[i];
        }
        low = Math.min(low, longs.low());
        high = Math.max(high, longs.high());
        long[] present = longs.validity();
        anyNull |= present != null;
        if (anyNull) {
            mark(rows, longs.size(), present, result.bits(size));
        }
    }

    /** A word at a time, so that no row waits for the store of the one before it. */
    private static void mark(int[] rows, int count, long @Nullable [] present, long[] validity) {
        for (int i = 0; i < count; ) {
            int word = rows[i] >>> 6;
            long covered = 0;
            long valid = 0;
            do {
                covered |= 1L << rows[i];
                valid |= (present == null ? 1L : Bits.bit(present, i)) << rows[i];
            } while (++i < count && rows[i] >>> 6 == word);
            validity[word] = (validity[word] & ~covered) | valid;
        }
    }

    private void collect(Vector piece, int[] rows) {
        int start = collected.size();
        int stride = piece instanceof ConstantVector ? 0 : 1;
        if (stride == 0) {
            collected.append(piece, 0);
        } else {
            collected.appendAll(piece);
        }
        int[] places = placeScratch.ints(size);
        for (int i = 0; i < piece.size(); i++) {
            places[rows[i]] = start + stride * i;
        }
    }

    Vector finish() {
        if (collecting) {
            return collected.view().gather(placeScratch.ints(size), size, result);
        }
        return new LongVector(
                result.longs(size),
                size,
                anyNull ? result.bits(size) : null,
                low > high ? 0 : low,
                low > high ? 0 : high);
    }
}
