package io.colonnade.storage.encoding;

import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Hashing;
import io.colonnade.storage.vector.SymbolTable;
import io.colonnade.storage.vector.Words;
import org.jspecify.annotations.Nullable;

/**
 * Looks up many rows in a table of few symbols. A short text is known by its length and three words, which may overlap,
 * so one that has been seen before is found without a loop or a branch on its length.
 */
final class SymbolFinder {
    private static final int LONGEST_REMEMBERED = 3 * Long.BYTES;
    private static final int MOST_SLOTS = 1 << 13;
    /** A slot has the three words, and then the length above the code. */
    private static final int SLOT_LONGS = 4;

    private final SymbolTable symbols;
    private final long[] seen;

    SymbolFinder(SymbolTable symbols) {
        this.symbols = symbols;
        seen = new long[SLOT_LONGS * Math.min(MOST_SLOTS, 64 * Integer.highestOneBit(symbols.size() | 1))];
    }

    /** The rows' codes, or null if a row is no symbol. */
    long @Nullable [] codesOf(BytesVector text) {
        long[] codes = new long[text.size()];
        for (int row = 0; row < codes.length; row++) {
            if (!text.isNull(row)) {
                codes[row] = find(text.data(), text.offsets()[row], text.offsets()[row + 1]);
                if (codes[row] == SymbolTable.ABSENT) {
                    return null;
                }
            }
        }
        return codes;
    }

    private int find(byte[] data, int from, int to) {
        int length = to - from;
        if (length == 0 || length > LONGEST_REMEMBERED || from > data.length - Long.BYTES) {
            return symbols.find(data, from, to);
        }
        int excess = Math.max(0, length - Long.BYTES);
        int unused = (excess - length) * Byte.SIZE;
        long head = Words.at(data, from) << unused;
        long middle = Words.at(data, from + (excess >> 1)) << unused;
        long tail = Words.at(data, from + excess) << unused;
        int slot = (int) (Hashing.combine(head + Long.rotateLeft(middle, 21), Long.rotateLeft(tail, 42)) >>> 48)
                & (seen.length - SLOT_LONGS);
        long known = seen[slot + 3];
        if (((seen[slot] ^ head) | (seen[slot + 1] ^ middle) | (seen[slot + 2] ^ tail) | ((known >>> 32) ^ length))
                == 0) {
            return (int) known;
        }
        int code = symbols.find(data, from, to);
        seen[slot] = head;
        seen[slot + 1] = middle;
        seen[slot + 2] = tail;
        seen[slot + 3] = (long) length << 32 | Integer.toUnsignedLong(code);
        return code;
    }
}
