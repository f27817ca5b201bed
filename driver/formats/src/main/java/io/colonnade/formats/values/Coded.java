package io.colonnade.formats.values;

import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Hashing;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.SymbolTable;
import io.colonnade.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Values as codes into a dictionary that has only those in use. The code under a NULL is zero. */
public record Coded(Vector dictionary, int[] codes) {
    /** How many rows may all differ before a column is judged not to repeat. */
    private static final int TRIAL_ROWS = 1 << 13;

    /** Null if there are more than {@code most} distinct values, or the first rows suggest so. */
    public static @Nullable Coded ofText(Vector values, int most) {
        BytesVector entries = values.entries();
        int[] entryNumbers = values.entryNumbers(new Scratch());
        // One more than each entry's code, where rows share entries.
        int[] known = entries == values || entries.size() > 4 * values.size() ? null : new int[entries.size()];
        SymbolTable symbols = new SymbolTable();
        int[] codes = new int[values.size()];
        for (int row = 0; row < codes.length; row++) {
            int entry = entryNumbers[row];
            if (values.isNull(row)) {
                continue;
            } else if (known != null && known[entry] != 0) {
                codes[row] = known[entry] - 1;
                continue;
            }
            codes[row] = symbols.intern(entries.data(), entries.offsets()[entry], entries.offsets()[entry + 1]);
            if (known != null) {
                known[entry] = codes[row] + 1;
            }
            if (most < codes.length && isHopeless(symbols.size(), row, most)) {
                return null;
            }
        }
        return new Coded(symbols.symbols(), codes);
    }

    /** As {@link #ofText}, for longs without NULLs. */
    public static @Nullable Coded ofLongs(LongVector values, int most) {
        int mask = 4 * Integer.highestOneBit(most + 1) - 1;
        boolean direct = Long.compareUnsigned(values.high() - values.low(), mask) <= 0;
        // One more than a value's code, at the value's offset or hash.
        int[] slots = new int[mask + 1];
        long[] distinct = new long[most + 1];
        int size = 0;
        int[] codes = new int[values.size()];
        for (int row = 0; row < codes.length; row++) {
            long value = values.getLong(row);
            int slot = (int) (direct ? value - values.low() : Hashing.of(value) >>> Integer.SIZE) & mask;
            while (slots[slot] != 0 && distinct[slots[slot] - 1] != value) {
                slot = (slot + 1) & mask;
            }
            if (slots[slot] == 0) {
                distinct[size] = value;
                slots[slot] = ++size;
                if (isHopeless(size, row, most)) {
                    return null;
                }
            }
            codes[row] = slots[slot] - 1;
        }
        return new Coded(new LongVector(distinct, size, null), codes);
    }

    private static boolean isHopeless(int distinct, int rows, int most) {
        return distinct > most || (distinct > TRIAL_ROWS && distinct > rows - rows / 16);
    }
}
