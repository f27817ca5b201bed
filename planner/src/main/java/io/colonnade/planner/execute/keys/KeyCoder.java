package io.colonnade.planner.execute.keys;

import io.colonnade.planner.evaluate.FlatLongs;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.EntryMemo;
import io.colonnade.storage.vector.Hashing;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.ObjectVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.SymbolTable;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns one key column's plain values into longs, and back. Text is numbered once for each symbol, not each row. */
final class KeyCoder {
    private static final long UNSEEN = -1;
    // Numerics too wide for a long are numbered from the bottom of the range, as are the few longs that lie there.
    private static final long FIRST_ORDINARY = Long.MIN_VALUE + (1L << 32);

    private final Kind kind;
    private final boolean mayBeWide;
    private final @Nullable SymbolTable symbols;
    private final Map<Object, Long> wideNumbers = new HashMap<>();
    private final List<Object> wideValues = new ArrayList<>();

    KeyCoder(SqlType type) {
        this.kind = type.kind();
        this.mayBeWide = type instanceof NumericType || kind == Kind.OBJECT;
        this.symbols = kind == Kind.BYTES ? new SymbolTable() : null;
    }

    /** One thread's buffers for this coder. */
    static final class Buffers {
        private final EntryMemo memo = new EntryMemo();
        private final Scratch scratch = new Scratch();
        private final Scratch spare = new Scratch();
        private final FlatLongs longs = new FlatLongs();
    }

    /** Unless {@code adding}, a value that has no number gets one that no key has. */
    LongVector encode(Vector values, boolean adding, Buffers buffers) {
        if (symbols != null) {
            return encodeBytes(values, symbols, adding, buffers);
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
        if (symbols != null) {
            if (symbols.size() == 0) {
                return new ConstantVector(kind, null, size);
            }
            int[] codes = scratch.ints(size);
            for (int row = 0; row < size; row++) {
                codes[row] = numbers.isNull(row) ? 0 : (int) numbers.getLong(row);
            }
            return new DictionaryVector(symbols.symbols(), true, codes, size, numbers.validity());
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

    long footprint() {
        return (symbols == null ? 0 : symbols.footprint()) + 128L * wideValues.size();
    }

    private static LongVector encodeBytes(Vector values, SymbolTable symbols, boolean adding, Buffers buffers) {
        int size = values.size();
        BytesVector entries = values.entries();
        int[] numbers = values.entryNumbers(buffers.scratch);
        long[] validity = values.validity();
        long[] out = buffers.scratch.longs(size);
        if (buffers.memo.isWorthUsingFor(values)) {
            // Stored plus two, so that zero is "not asked yet" and one is UNSEEN.
            int[] memo = buffers.memo.forDictionary(entries);
            for (int row = 0; row < size; row++) {
                int known = memo[numbers[row]];
                if (known == 0 && Bits.isValid(validity, row)) {
                    known = numberOf(hashOf(entries, numbers[row]), entries, numbers[row], symbols, adding) + 2;
                    memo[numbers[row]] = known;
                }
                out[row] = known - 2L;
            }
        } else {
            for (int row = 0; row < size; row++) {
                out[row] = hashOf(entries, numbers[row]);
            }
            symbols.preload(out, size, buffers.spare.ints(size));
            for (int row = 0; row < size; row++) {
                out[row] = Bits.isValid(validity, row) ? numberOf(out[row], entries, numbers[row], symbols, adding) : 0;
            }
        }
        return new LongVector(out, size, validity, adding ? 0 : UNSEEN, Math.max(0, symbols.size() - 1));
    }

    private static long hashOf(BytesVector entries, int entry) {
        return Hashing.of(entries.data(), entries.offsets()[entry], entries.offsets()[entry + 1]);
    }

    private static int numberOf(long hash, BytesVector entries, int entry, SymbolTable symbols, boolean adding) {
        int from = entries.offsets()[entry];
        int to = entries.offsets()[entry + 1];
        return adding ? symbols.intern(hash, entries.data(), from, to) : symbols.find(hash, entries.data(), from, to);
    }
}
