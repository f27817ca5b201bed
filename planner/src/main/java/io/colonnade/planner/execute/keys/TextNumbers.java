package io.colonnade.planner.execute.keys;

import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.Hashing;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.SymbolTable;
import io.colonnade.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the texts of one key column. If the first to arrive are codes into a symbol table, those codes are their
 * numbers, and nothing is hashed. Any other text is looked up, once for each symbol where it is coded.
 */
final class TextNumbers {
    private static final int UNSEEN = SymbolTable.ABSENT;

    private @Nullable BytesVector adopted;
    private int adoptedCount;
    /** What the adopted symbols lack. Their numbers follow. */
    private final SymbolTable others = new SymbolTable();

    /** Unless {@code adding}, a text that has no number gets one that no key has. */
    LongVector encode(Vector values, boolean adding, KeyCoder.Buffers buffers) {
        int size = values.size();
        BytesVector entries = values.entries();
        if (adding && adopted == null && others.size() == 0 && entries.isIndexed()) {
            adopted = entries;
            adoptedCount = entries.size();
        }
        if (values instanceof DictionaryVector coded
                && adopted != null
                && entries.offsets() == adopted.offsets()
                && entries.size() <= adoptedCount) {
            return coded.codesAsLongs(buffers.scratch);
        }
        int[] codes = values.entryNumbers(buffers.scratch);
        long[] validity = values.validity();
        long[] out = buffers.scratch.longs(size);
        int[] rows = buffers.spare.ints(size);
        if (buffers.memo.isWorthUsingFor(values)) {
            // Stored plus two, so that zero is "not asked yet" and one is UNSEEN.
            int[] memo = buffers.memo.forDictionary(entries);
            int unknown = 0;
            for (int row = 0; row < size; row++) {
                int known = memo[codes[row]];
                out[row] = known - 2L;
                rows[unknown] = row;
                unknown += (known - 1) >>> 31;
            }
            unknown = Bits.retain(validity, rows, unknown);
            lookUp(entries, codes, rows, unknown, adding, out, buffers);
            for (int i = 0; i < unknown; i++) {
                memo[codes[rows[i]]] = (int) out[rows[i]] + 2;
            }
        } else {
            int present = Bits.retain(validity, RowLists.fill(rows, 0, size), size);
            lookUp(entries, codes, rows, present, adding, out, buffers);
        }
        return new LongVector(out, size, validity, adding ? 0 : UNSEEN, Math.max(0, adoptedCount + others.size() - 1));
    }

    Vector decode(LongVector numbers, Scratch scratch) {
        int size = numbers.size();
        if (adoptedCount + others.size() == 0) {
            return new ConstantVector(Kind.BYTES, null, size);
        }
        int[] codes = scratch.ints(size);
        int largest = 0;
        for (int row = 0; row < size; row++) {
            codes[row] = numbers.isNull(row) ? 0 : (int) numbers.getLong(row);
            largest = Math.max(largest, codes[row]);
        }
        BytesVector own = others.symbols();
        if (adopted == null || largest < adoptedCount) {
            return new DictionaryVector(adopted == null ? own : adopted, true, codes, size, numbers.validity());
        }
        BytesBuilder spelled = new BytesBuilder(size);
        for (int row = 0; row < size; row++) {
            if (numbers.isNull(row)) {
                spelled.appendNull();
            } else if (codes[row] < adoptedCount) {
                spelled.appendEntry(adopted, codes[row]);
            } else {
                spelled.appendEntry(own, codes[row] - adoptedCount);
            }
        }
        return spelled.view();
    }

    long footprint() {
        return others.footprint();
    }

    /** Writes the numbers of some rows. Each step is a loop of its own, so that its cache misses overlap. */
    private void lookUp(
            BytesVector entries,
            int[] codes,
            int[] rows,
            int count,
            boolean adding,
            long[] out,
            KeyCoder.Buffers buffers) {
        long[] hashes = buffers.spare.longs(count);
        for (int i = 0; i < count; i++) {
            int entry = codes[rows[i]];
            hashes[i] = Hashing.of(entries.data(), entries.offsets()[entry], entries.offsets()[entry + 1]);
        }
        others.preload(hashes, count, buffers.preloaded.ints(count));
        for (int i = 0; i < count; i++) {
            out[rows[i]] = numberOf(hashes[i], entries, codes[rows[i]], adding);
        }
    }

    private int numberOf(long hash, BytesVector entries, int entry, boolean adding) {
        int from = entries.offsets()[entry];
        int to = entries.offsets()[entry + 1];
        int code = adopted == null ? UNSEEN : adopted.find(hash, entries.data(), from, to);
        if (code != UNSEEN) {
            return code;
        }
        code = adding ? others.intern(hash, entries.data(), from, to) : others.find(hash, entries.data(), from, to);
        return code == UNSEEN ? UNSEEN : adoptedCount + code;
    }
}
