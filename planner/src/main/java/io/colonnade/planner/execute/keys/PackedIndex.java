package io.colonnade.planner.execute.keys;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.resource.Cancellation;
import io.colonnade.resource.Heap;
import io.colonnade.storage.vector.Hashing;
import io.colonnade.storage.vector.Scratch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds a packed key's id: by using the key as an array index if it is short enough, and otherwise by hashing. */
final class PackedIndex {
    private static final int LONGEST_DIRECT_KEY = 26;
    private static final int DIRECT_SLOTS_PER_KEY = 16;
    private static final int ROOMY_SLOTS = 1 << 13;
    private static final int ID_BITS = 28;
    private static final int ID_MASK = (1 << ID_BITS) - 1;

    private final int keyBits;
    // A key this short hashes to a tag that no other key has. Any other has its first word in the place after its
    // slot, so that one cache line settles most probes.
    private final boolean tagIsKey;
    private final int stride;
    private final long expectedKeys;
    private final long[][] keys;
    private int size;
    // Both hold id + 1, so that zero is empty; a hash slot has the hash's high bits above it, as a tag.
    private int @Nullable [] direct;
    private long[] slots = {};
    private int hashShift;
    // Whether every key so far has been at least as great as the one before it.
    private boolean rising = true;

    /** One thread's working arrays. */
    static final class Buffers {
        private final Scratch rows = new Scratch();
        private final Scratch places = new Scratch();
        private final Scratch words = new Scratch();
    }

    PackedIndex(int words, int keyBits, long expectedKeys) {
        this.keyBits = keyBits;
        this.tagIsKey = keyBits <= Long.SIZE - ID_BITS;
        this.stride = tagIsKey ? 1 : 2;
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

    /** Unless the keys rise, looks them all up first, since loads with no branch between them overlap their cache misses. */
    void add(long[][] packed, int count, int[] ids, Buffers buffers) {
        reserve(size + count);
        rising = rising && direct != null && addRising(direct, packed[0], count, ids);
        if (rising || find(packed, count, ids, buffers)) {
            return;
        } else if (direct != null) {
            addDirectly(direct, packed[0], count, ids);
            return;
        }
        long[] hashes = buffers.rows.longs(count);
        int[] absent = buffers.rows.ints(count);
        addHashed(packed, hashes, absent, absentRows(ids, count, absent), ids);
    }

    /** While keys rise, one is new if it differs from the last. Returns false, having added nothing, if one falls. */
    private boolean addRising(int[] table, long[] packed, int count, int[] ids) {
        long[] stored = keys[0];
        long greatest = size == 0 ? -1 : stored[size - 1];
        long last = greatest;
        long falls = 0;
        int id = size - 1;
        for (int row = 0; row < count; row++) {
            long key = packed[row];
            falls |= key - last;
            id += (int) ((last - key) >>> 63);
            stored[id] = key;
            ids[row] = id;
            last = key;
        }
        if (size > 0) {
            stored[size - 1] = greatest;
        }
        for (; falls >= 0 && size <= id; size++) {
            table[(int) stored[size]] = size + 1;
        }
        return falls >= 0;
    }

    private void addHashed(long[][] packed, long[] hashes, int[] absent, int absentCount, int[] ids) {
        for (int i = 0; i < absentCount; i++) {
            int row = absent[i];
            int slot = slotOf(hashes[row], packed, row);
            if (slots[slot] == 0) {
                for (int word = 0; word < keys.length; word++) {
                    keys[word][size] = packed[word][row];
                }
                enter(slot, hashes[row], size++);
            }
            ids[row] = idIn(slots[slot]);
        }
    }

    /** Fills an empty index, and keeps the arrays. Ids are then rows, and so have gaps where keys repeat. */
    void addAll(long[][] packed, int[] ids, Execution execution) {
        System.arraycopy(packed, 0, keys, 0, keys.length);
        rehash(slotsFor(ids.length));
        size = ids.length;
        BulkInsertion.run(this, hash(packed, size, new Scratch()), ids, execution);
    }

    int slotCount() {
        return slots.length;
    }

    /** The id of a row's key, which is entered if it is new; or -1 if the search reaches slot {@code end}. */
    int insertBefore(int end, long hash, int row) {
        for (int slot = homeOf(hash); slot != end; slot += stride) {
            slot &= slots.length - 1;
            long entry = slots[slot];
            if (entry == 0) {
                enter(slot, hash, row);
                return row;
            } else if (holds(entry, hash, keys, row)) {
                return idIn(entry);
            }
        }
        return -1;
    }

    private void enter(int slot, long hash, int id) {
        slots[slot + stride - 1] = keys[0][id];
        slots[slot] = (hash & ~(long) ID_MASK) | (id + 1);
    }

    /** Writes each key's id, or -1, and returns whether all were found. */
    boolean find(long[][] packed, int count, int[] ids, Buffers buffers) {
        if (direct != null) {
            return findDirectly(packed[0], 0, count, ids);
        }
        long[] hashes = hash(packed, count, buffers.rows);
        int[] open = buffers.rows.ints(count);
        int openCount = count;
        for (int distance = 0; openCount > 0; distance += stride) {
            load(hashes, distance, distance == 0 ? RowLists.fill(open, 0, count) : open, openCount, buffers);
            openCount = compare(hashes, packed[0], ids, open, openCount, buffers);
        }
        for (int word = 1; word < keys.length; word++) {
            confirm(word, hashes, packed, count, ids);
        }
        return areAllFound(ids, count);
    }

    private static boolean areAllFound(int[] ids, int count) {
        int all = 0;
        for (int row = 0; row < count; row++) {
            all |= ids[row];
        }
        return all >= 0;
    }

    /** As {@link #find}, in a direct index, for the keys {@code values[row] - low}. */
    boolean findDirectly(long[] values, long low, int count, int[] ids) {
        int[] table = requireNonNull(direct);
        int last = table.length - 1;
        int all = 0;
        for (int row = 0; row < count && last >= 0; row++) {
            int id = table[(int) (values[row] - low) & last] - 1;
            ids[row] = id;
            all |= id;
        }
        return all >= 0;
    }

    /** A new key and a known one take the same steps, since a branch between them would be mispredicted. */
    private void addDirectly(int[] table, long[] packed, int count, int[] ids) {
        long[] stored = keys[0];
        int next = size;
        for (int row = 0; row < count; row++) {
            int key = (int) packed[row];
            int entry = table[key];
            int isNew = (entry - 1) >> 31;
            stored[next] = key;
            next -= isNew;
            entry |= next & isNew;
            table[key] = entry;
            ids[row] = entry - 1;
        }
        size = next;
    }

    private static int absentRows(int[] ids, int count, int[] rows) {
        int found = 0;
        for (int row = 0; row < count; row++) {
            rows[found] = row;
            found += ids[row] >>> 31;
        }
        return found;
    }

    private long[] hash(long[][] packed, int count, Scratch scratch) {
        long[] hashes = scratch.longs(count);
        long[] first = packed[0];
        for (int row = 0; row < count; row++) {
            hashes[row] = tagIsKey ? Hashing.oneToOne(first[row], keyBits) : Hashing.combine(0, first[row]);
        }
        for (int word = 1; word < keys.length; word++) {
            long[] values = packed[word];
            for (int row = 0; row < count; row++) {
                hashes[row] = Hashing.combine(hashes[row], values[row]);
            }
        }
        return hashes;
    }

    /** Fetches a slot for each of some rows. The loop is kept bare, so that many cache misses are in flight at once. */
    void load(long[] hashes, int distance, int[] rows, int count, Buffers buffers) {
        long[] table = slots;
        int last = table.length - 1;
        int[] places = buffers.places.ints(count);
        for (int i = 0; i < count; i++) {
            places[i] = (homeOf(hashes[rows[i]]) + distance) & last;
        }
        long[] entries = buffers.places.longs(count);
        long[] words = buffers.words.longs(count);
        if (tagIsKey) {
            for (int i = 0; i < count; i++) {
                entries[i] = table[places[i]];
            }
        } else {
            for (int i = 0; i < count; i++) {
                entries[i] = table[places[i]];
                words[i] = table[places[i] + 1];
            }
        }
    }

    /** Writes the ids whose tag and first word match, and otherwise -1. Keeps the rows that met another key. */
    private int compare(long[] hashes, long[] firstWords, int[] ids, int[] rows, int count, Buffers buffers) {
        long[] entries = buffers.places.longs(count);
        long[] words = buffers.words.longs(count);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            long difference = (entries[i] ^ hashes[row]) >>> ID_BITS | (tagIsKey ? 0 : words[i] ^ firstWords[row]);
            int differs = (int) ((difference | -difference) >> 63);
            int id = idIn(entries[i]);
            ids[row] = id | differs;
            rows[kept] = row;
            kept += (differs & ~id) >>> 31;
        }
        return kept;
    }

    private void confirm(int word, long[] hashes, long[][] packed, int count, int[] ids) {
        long[] stored = keys[word];
        long[] wanted = packed[word];
        for (int row = 0; row < count; row++) {
            if (stored[Math.max(0, ids[row])] != wanted[row] && ids[row] >= 0) {
                ids[row] = idIn(slots[slotOf(hashes[row], packed, row)]);
            }
        }
    }

    int homeOf(long hash) {
        return (int) (hash >>> hashShift) & -stride;
    }

    private int slotOf(long hash, long[][] packed, int row) {
        for (int slot = homeOf(hash); ; slot = (slot + stride) & (slots.length - 1)) {
            long entry = slots[slot];
            if (entry == 0 || holds(entry, hash, packed, row)) {
                return slot;
            }
        }
    }

    private boolean holds(long entry, long hash, long[][] packed, int row) {
        return (entry ^ hash) >>> ID_BITS == 0 && (tagIsKey || isKey(idIn(entry), packed, row));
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
            int length = (int) Math.max(trusted(capacity), 2L * keys[0].length);
            for (int word = 0; word < keys.length; word++) {
                Heap.requireArray((long) Long.BYTES * length);
                keys[word] = Arrays.copyOf(keys[word], length);
            }
        }
        if (direct != null || slots.length >= 2L * stride * capacity) {
            return;
        }
        if (suitsDirectIndex(capacity)) {
            Heap.requireArray((long) Integer.BYTES << keyBits);
            direct = new int[1 << keyBits];
            slots = new long[0];
            for (int id = 0; id < size; id++) {
                direct[(int) keys[0][id]] = id + 1;
            }
        } else {
            rehash(slotsFor(trusted(capacity)));
        }
    }

    boolean suitsDirectIndex(int capacity) {
        return keyBits <= LONGEST_DIRECT_KEY
                && 1L << keyBits <= DIRECT_SLOTS_PER_KEY * Math.max(capacity, expectedKeys);
    }

    private int slotsFor(int keyCount) {
        if (keyCount > ID_MASK / 2) {
            throw new SqlError(SqlState.PROGRAM_LIMIT_EXCEEDED, "a hash table has more than 2^27 keys");
        }
        int length = Integer.highestOneBit(keyCount) * 4;
        return stride * (length < ROOMY_SLOTS ? 2 * length : length);
    }

    /** The number of keys to make room for. The estimate is trusted a step at a time. */
    private int trusted(int capacity) {
        return (int) Math.max(capacity, Math.min(Math.min(expectedKeys, 8L * capacity), ID_MASK / 2));
    }

    private void rehash(int length) {
        Heap.requireArray((long) Long.BYTES * length);
        long[] old = slots;
        slots = new long[length];
        hashShift = Long.numberOfLeadingZeros(length - 1L);
        for (int from = 0; from < old.length; from += stride) {
            Cancellation.pollAt(from + stride - 1);
            if (old[from] != 0) {
                int slot = homeOf(old[from]);
                while (slots[slot] != 0) {
                    slot = (slot + stride) & (length - 1);
                }
                slots[slot + stride - 1] = old[from + stride - 1];
                slots[slot] = old[from];
            }
        }
    }
}
