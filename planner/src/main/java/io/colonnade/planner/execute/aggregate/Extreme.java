package io.colonnade.planner.execute.aggregate;

import io.colonnade.planner.evaluate.FlatLongs;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongBuilder;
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
        this.ordersAsLongs = type.kind() == Kind.LONG && (type.isPlain() || type instanceof FloatType);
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
    void add(Vector[] arguments, int[] groups, int count, int groupCount) {
        Vector values = arguments[0];
        if (ordersAsLongs && values.kind() == Kind.LONG) {
            long[] longs = flat.of(values).values();
            for (int row = 0; row < count; row++) {
                if ((longs[row] ^ flip) < least[groups[row]]) {
                    least[groups[row]] = longs[row] ^ flip;
                }
            }
        } else if (values.kind() == Kind.BYTES && type.isPlain()) {
            addBytes(values, groups, count);
        } else {
            for (int row = 0; row < count; row++) {
                best[groups[row]] = better(best[groups[row]], values.get(row));
            }
        }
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
    void merge(Accumulator accumulator, int group, int target) {
        Extreme other = (Extreme) accumulator;
        if (ordersAsLongs) {
            least[target] = Math.min(least[target], other.least[group]);
        }
        if (best.length > 0) {
            best[target] = better(best[target], other.best[group]);
        }
    }

    @Override
    Vector results(int[] groups, int count, long @Nullable [] validity, Scratch scratch) {
        VectorBuilder results = VectorBuilder.of(type.kind(), count);
        for (int i = 0; i < count; i++) {
            Object boxed = best.length == 0 ? null : best[groups[i]];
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
