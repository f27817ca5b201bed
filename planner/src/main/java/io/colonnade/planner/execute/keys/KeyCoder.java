package io.colonnade.planner.execute.keys;

import io.colonnade.planner.evaluate.FlatLongs;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.vector.EntryMemo;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.ObjectVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns one key column's plain values into longs, and back. */
final class KeyCoder {

    // Numerics too wide for a long are numbered from the bottom of the range, as are the few longs that lie there.
    private static final long FIRST_ORDINARY = Long.MIN_VALUE + (1L << 32);

    private final Kind kind;
    private final boolean mayBeWide;
    private final @Nullable TextNumbers texts;
    private final Map<Object, Long> wideNumbers = new HashMap<>();
    private final List<Object> wideValues = new ArrayList<>();

    KeyCoder(SqlType type) {
        this.kind = type.kind();
        this.mayBeWide = type instanceof NumericType || kind == Kind.OBJECT;
        this.texts = kind == Kind.BYTES ? new TextNumbers() : null;
    }

    /** One thread's buffers for this coder. */
    static final class Buffers {
        final EntryMemo memo = new EntryMemo();
        final Scratch scratch = new Scratch();
        final Scratch spare = new Scratch();
        final Scratch preloaded = new Scratch();
        private final FlatLongs longs = new FlatLongs();
    }

    /** Unless {@code adding}, a value that has no number gets one that no key has. */
    LongVector encode(Vector values, boolean adding, Buffers buffers) {
        if (texts != null) {
            return texts.encode(values, adding, buffers);
        }
        if (values.kind() == Kind.LONG) {
            LongVector longs = buffers.longs.of(values);
            if (mayBeWide && longs.low() < FIRST_ORDINARY) {
                longs = longs.measured();
            }
            if (!mayBeWide || longs.low() >= FIRST_ORDINARY) {
                return longs;
            }
        }
        long[] out = buffers.scratch.longs(values.size());
        for (int row = 0; row < values.size(); row++) {
            Object value = values.get(row);
            if (value instanceof Long number && number >= FIRST_ORDINARY) {
                out[row] = number;
            } else if (value != null) {
                if (adding && wideNumbers.putIfAbsent(value, Long.MIN_VALUE + wideValues.size()) == null) {
                    wideValues.add(value);
                }
                out[row] = wideNumbers.getOrDefault(value, FIRST_ORDINARY - 1);
            }
        }
        return new LongVector(out, values.size(), values.validity());
    }

    Vector decode(LongVector numbers, Scratch scratch) {
        int size = numbers.size();
        if (texts != null) {
            return texts.decode(numbers, scratch);
        } else if (wideValues.isEmpty() && kind == Kind.LONG) {
            return numbers;
        }
        @Nullable Object[] values = scratch.objects(size);
        for (int row = 0; row < size; row++) {
            long number = numbers.isNull(row) ? 0 : numbers.getLong(row);
            values[row] = number < FIRST_ORDINARY ? wideValues.get((int) (number - Long.MIN_VALUE)) : (Object) number;
        }
        return new ObjectVector(values, size, numbers.validity());
    }

    long footprint(Buffers buffers) {
        return (texts == null ? 0 : texts.footprint() + buffers.memo.footprint()) + 128L * wideValues.size();
    }
}
