package io.colonnade.planner.execute.keys;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.storage.vector.Hashing;
import io.colonnade.storage.vector.Scratch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds a packed key's id: by using the key as an array index if it is short enough, and otherwise by hashing. */
final class PackedIndex {
    private static final int LONGEST_DIRECT_KEY = 26;
    private static final int DIRECT_SLOTS_PER_KEY = 16;
    private static final int CACHED_SLOTS = 1 << 15;
    private static final int ID_BITS = 28;
    private static final int ID_MASK = (1 << ID_BITS) - 1;

    private final int keyBits;
    // A key this short hashes to a tag that no other key has, so a probe need not look at the key itself.
    private final boolean tagIsKey;
    private final long expectedKeys;
    private final long[][] keys;
    private int size;
    // Both hold id + 1, so that zero is empty; a hash slot has the hash's high bits above it, as a tag.
    private int @Nullable [] direct;
    private long[] slots = {};
    private int hashShift;

    PackedIndex(int words, int keyBits, long expectedKeys) {
        this.keyBits = keyBits;
        this.tagIsKey = keyBits <= Long.SIZE - ID_BITS;
        this.expectedKeys = expectedKeys;
        this.keys = new long[words][0];
    }

    int size() {
        return size;
    }

    /** The packed keys, as {@code [word][id]}. */
    long[][] keys() {
        return keys;
    }

    boolean isDirect() {
        return direct != null;
    }

    long footprint() {
        return 8L * keys.length * keys[0].length + 8L * slots.length + (direct == null ? 0 : 4L * direct.length);
    }

    void add(long[][] packed, int count, int[] ids, Scratch scratch) {
        reserve(size + count);
        if (direct != null) {
            addDirectly(direct, packed[0], count, ids);
            return;
        }
        long[] hashes = hash(packed, count, ids, scratch);
        for (int row = 0; row < count; row++) {
            int slot = slotOf(hashes[row], packed, row);
            if (slots[slot] == 0) {
                for (int word = 0; word < keys.length; word++) {
                    keys[word][size] = packed[word][row];
                }
                slots[slot] = (hashes[row] & ~(long) ID_MASK) | ++size;
            }
            ids[row] = idIn(slots[slot]);
        }
    }

    /** Writes each key's id, or -1. */
    void find(long[][] packed, int count, int[] ids, Scratch scratch) {
        if (direct != null) {
            long[] word = packed[0];
            for (int row = 0; row < count; row++) {
                ids[row] = direct[(int) word[row]] - 1;
            }
            return;
        }
        long[] hashes = hash(packed, count, ids, scratch);
        for (int row = 0; row < count; row++) {
            ids[row] = idIn(slots[slotOf(hashes[row], packed, row)]);
        }
    }

    private void addDirectly(int[] table, long[] packed, int count, int[] ids) {
        long[] stored = keys[0];
        for (int row = 0; row < count; row++) {
            int key = (int) packed[row];
            int entry = table[key];
            if (entry == 0) {
                stored[size] = key;
                entry = ++size;
                table[key] = entry;
            }
            ids[row] = entry - 1;
        }
    }

    private long[] hash(long[][] packed, int count, int[] spare, Scratch scratch) {
        long[] hashes = scratch.longs(count);
        for (int row = 0; tagIsKey && row < count; row++) {
            hashes[row] = Hashing.oneToOne(packed[0][row], keyBits);
        }
        for (int word = 0; !tagIsKey && word < keys.length; word++) {
            long[] values = packed[word];
            for (int row = 0; row < count; row++) {
                hashes[row] = Hashing.combine(word == 0 ? 0 : hashes[row], values[row]);
            }
        }
        // Loads without branches between them overlap their cache misses; the probe then finds its slots at hand.
        for (int row = 0; slots.length > CACHED_SLOTS && row < count; row++) {
            spare[row] = (int) slots[(int) (hashes[row] >>> hashShift)];
        }
        for (int row = 0; slots.length > CACHED_SLOTS && !tagIsKey && row < count; row++) {
            spare[row] = (int) keys[0][Math.max(0, idIn(spare[row]))];
        }
        return hashes;
    }

    private int slotOf(long hash, long[][] packed, int row) {
        for (int slot = (int) (hash >>> hashShift); ; slot = slot + 1 & slots.length - 1) {
            long entry = slots[slot];
            if (entry == 0 || ((entry ^ hash) >>> ID_BITS == 0 && (tagIsKey || isKey(idIn(entry), packed, row)))) {
                return slot;
            }
        }
    }

    private static int idIn(long slot) {
        return ((int) slot & ID_MASK) - 1;
    }

    private boolean isKey(int id, long[][] packed, int row) {
        for (int word = 0; word < keys.length; word++) {
            if (keys[word][id] != packed[word][row]) {
                return false;
            }
        }
        return true;
    }

    private void reserve(int capacity) {
        if (keys[0].length < capacity) {
            int length = Math.max(capacity, 2 * keys[0].length);
            for (int word = 0; word < keys.length; word++) {
                keys[word] = Arrays.copyOf(keys[word], length);
            }
        }
        if (direct != null || slots.length >= 2L * capacity) {
            return;
        }
        if (keyBits <= LONGEST_DIRECT_KEY && 1L << keyBits <= DIRECT_SLOTS_PER_KEY * Math.max(capacity, expectedKeys)) {
            direct = new int[1 << keyBits];
            slots = new long[0];
            for (int id = 0; id < size; id++) {
                direct[(int) keys[0][id]] = id + 1;
            }
        } else if (capacity > ID_MASK / 2) {
            throw new SqlError(SqlState.PROGRAM_LIMIT_EXCEEDED, "a hash table has more than 2^27 keys");
        } else {
            // The estimate is trusted a step at a time.
            rehash(Integer.highestOneBit((int)
                            Math.max(capacity, Math.min(Math.min(expectedKeys, 8L * capacity), ID_MASK / 2)))
                    * 4);
        }
    }

    private void rehash(int length) {
        long[] old = slots;
        slots = new long[length];
        hashShift = Long.numberOfLeadingZeros(length - 1L);
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >>> hashShift);
                while (slots[slot] != 0) {
                    slot = slot + 1 & length - 1;
                }
                slots[slot] = entry;
            }
        }
    }
}
