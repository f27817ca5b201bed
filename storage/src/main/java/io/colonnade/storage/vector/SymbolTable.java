package io.colonnade.storage.vector;

import io.colonnade.resource.Heap;

/** Numbers distinct byte strings in the order of their arrival. Look-ups may run in parallel once adding has ended. */
public final class SymbolTable {
    public static final int ABSENT = -1;
    private static final int CACHED_SLOTS = 1 << 14;
    private static final int USUAL_LENGTH = 32;

    private final BytesBuilder symbols = new BytesBuilder(4);
    // Each slot holds the high half of a hash above its code plus one; zero is empty.
    private long[] slots = new long[8];

    public int size() {
        return symbols.size();
    }

    /** The symbols so far, by code. Later additions leave it intact. */
    public BytesVector symbols() {
        BytesVector all = symbols.view();
        return new BytesVector(all.data(), all.offsets(), all.size, null, slots);
    }

    public long footprint() {
        return symbols.view().footprint() + 8L * slots.length;
    }

    public int find(byte[] data, int from, int to) {
        return find(Hashing.of(data, from, to), data, from, to);
    }

    public int find(long hash, byte[] data, int from, int to) {
        return (int) slots[slotOf(hash, data, from, to)] - 1;
    }

    /**
     * Loads what looking up these hashes will read, and leaves nothing of use in {@code spare}. Loads without branches
     * between them overlap their cache misses.
     */
    public void preload(long[] hashes, int count, int[] spare) {
        if (slots.length <= CACHED_SLOTS) {
            return;
        }
        for (int i = 0; i < count; i++) {
            long entry = slots[(int) (hashes[i] >>> 32) & (slots.length - 1)];
            spare[i] = (int) entry & (int) ((((entry ^ hashes[i]) >>> 32) - 1) >> 63);
        }
        BytesVector all = symbols.view();
        byte[] data = all.data();
        for (int i = 0; i < count; i++) {
            spare[i] = all.offsets()[Math.max(0, spare[i] - 1)];
        }
        for (int i = 0; i < count; i++) {
            // Two loads, since a symbol of middling length often crosses into the next cache line.
            spare[i] = data[Math.min(spare[i], data.length - 1)]
                    + data[Math.min(spare[i] + USUAL_LENGTH, data.length - 1)];
        }
    }

    public int intern(byte[] data, int from, int to) {
        return intern(Hashing.of(data, from, to), data, from, to);
    }

    public void internAll(BytesVector entries) {
        for (int entry = 0; entry < entries.size; entry++) {
            intern(entries.data(), entries.offsets()[entry], entries.offsets()[entry + 1]);
        }
    }

    /** As {@link #intern(byte[], int, int)}, for a caller that has the bytes' {@link Hashing} at hand. */
    public int intern(long hash, byte[] data, int from, int to) {
        int slot = slotOf(hash, data, from, to);
        if (slots[slot] != 0) {
            return (int) slots[slot] - 1;
        }
        symbols.appendBytes(data, from, to);
        slots[slot] = hash >>> 32 << 32 | size();
        if (size() > slots.length / 2) {
            grow();
        }
        return size() - 1;
    }

    private int slotOf(long hash, byte[] data, int from, int to) {
        int mask = slots.length - 1;
        int tag = (int) (hash >>> 32);
        for (int slot = tag & mask; ; slot = slot + 1 & mask) {
            long entry = slots[slot];
            if (entry == 0 || ((int) (entry >>> 32) == tag && symbols.rowEquals((int) entry - 1, data, from, to))) {
                return slot;
            }
        }
    }

    private void grow() {
        long[] old = slots;
        Heap.requireArray(2L * Long.BYTES * old.length);
        slots = new long[old.length * 2];
        int mask = slots.length - 1;
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >>> 32) & mask;
                while (slots[slot] != 0) {
                    slot = slot + 1 & mask;
                }
                slots[slot] = entry;
            }
        }
    }
}
