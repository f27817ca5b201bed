package io.colonnade.planner.execute.aggregate;

import io.colonnade.planner.evaluate.FlatLongs;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** min and max: as longs while the values are plain longs, and otherwise as physical objects. */
final class Extreme extends Accumulator {
    private final SqlType type;
    // Longs are held XORed with this, so that both aggregates keep the least.
    private final long flip;
    private final boolean ordersAsLongs;
    private final FlatLongs flat = new FlatLongs();
    private long[] least = {};
    private @Nullable Object[] best = {};

    Extreme(SqlType type, boolean maximum) {
        this.type = type;
        this.flip = maximum ? -1 : 0;
        this.ordersAsLongs = ordersAsLongs(type);
    }

    static boolean ordersAsLongs(SqlType type) {
        return type.kind() == Kind.LONG && (type.isPlain() || type instanceof FloatType);
    }

    @Override
    void grow(int capacity) {
        if (ordersAsLongs) {
            int known = least.length;
            least = Arrays.copyOf(least, capacity);
            Arrays.fill(least, known, capacity, Long.MAX_VALUE);
        }
        if (!ordersAsLongs || type instanceof NumericType) {
            best = Arrays.copyOf(best, capacity);
        }
    }

    @Override
    void add(Vector[] arguments, RowGroups rowGroups) {
        Vector values = arguments[0];
        int[] groups = rowGroups.ids;
        int count = rowGroups.count;
        if (ordersAsLongs && values.kind() == Kind.LONG) {
            LongVector longs = flat.of(values);
            if (rowGroups.groupCount > 1) {
                addLongs(longs.values(), groups, count, flip, least);
            } else if (Math.min(longs.low() ^ flip, longs.high() ^ flip) < least[0]) {
                least[0] = leastOf(least[0], longs.values(), count, flip);
            }
        } else if (values.kind() == Kind.BYTES && type.isPlain()) {
            addBytes(values, groups, count);
        } else {
            for (int row = 0; row < count; row++) {
                best[groups[row]] = better(best[groups[row]], values.get(row));
            }
        }
    }

    private static void addLongs(long[] values, int[] groups, int count, long flip, long[] least) {
        for (int row = 0; row < count; row++) {
            long value = values[row] ^ flip;
            if (value < least[groups[row]]) {
                least[groups[row]] = value;
            }
        }
    }

    private static long leastOf(long start, long[] values, int count, long flip) {
        long least = start;
        for (int row = 0; row < count; row++) {
            least = Math.min(least, values[row] ^ flip);
        }
        return least;
    }

    private void addBytes(Vector values, int[] groups, int count) {
        BytesVector entries = values.entries();
        int[] offsets = entries.offsets();
        for (int row = 0; row < count; row++) {
            int entry = values.entryOf(row);
            if (!(best[groups[row]] instanceof byte[] held)
                    || isAhead(Arrays.compareUnsigned(
                            entries.data(), offsets[entry], offsets[entry + 1], held, 0, held.length))) {
                best[groups[row]] = values.get(row);
            }
        }
    }

    private boolean isAhead(int order) {
        return flip == 0 ? order < 0 : order > 0;
    }

    /** Of two that tie, such as 1.0 and 1.00, the later, as in PostgreSQL. */
    private @Nullable Object better(@Nullable Object earlier, @Nullable Object later) {
        if (earlier == null || later == null) {
            return earlier == null ? later : earlier;
        }
        return isAhead(type.compare(type.decode(earlier), type.decode(later))) ? earlier : later;
    }

    @Override
    void merge(Accumulator accumulator, int[] groups, int[] targets, int count) {
        Extreme other = (Extreme) accumulator;
        for (int i = 0; ordersAsLongs && i < count; i++) {
            least[targets[i]] = Math.min(least[targets[i]], other.least[groups[i]]);
        }
        for (int i = 0; best.length > 0 && i < count; i++) {
            if (other.best[groups[i]] != null) {
                best[targets[i]] = better(best[targets[i]], other.best[groups[i]]);
            }
        }
    }

    @Override
    Vector results(int[] groups, int count, long @Nullable [] validity, Scratch scratch) {
        if (best.length == 0) {
            long[] out = scratch.longs(count);
            for (int i = 0; i < count; i++) {
                out[i] = least[groups[i]] ^ flip;
            }
            return new LongVector(out, count, validity).measured();
        }
        VectorBuilder results = VectorBuilder.of(type.kind(), count);
        for (int i = 0; i < count; i++) {
            Object boxed = best[groups[i]];
            if (!Bits.isValid(validity, i)) {
                results.appendNull();
            } else if (boxed == null) {
                ((LongBuilder) results).appendLong(least[groups[i]] ^ flip);
            } else {
                boolean hasLong = ordersAsLongs && least[groups[i]] != Long.MAX_VALUE;
                results.append(hasLong ? better(boxed, least[groups[i]] ^ flip) : boxed);
            }
        }
        return results.view();
    }
}
