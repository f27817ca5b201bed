package io.colonnade.storage.index;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A node of an {@link OrderedIndex}. In a branch, entry {@code i} is a lower bound of child {@code i}, and entry zero
 * is never consulted.
 */
final class Node {
    static final int CAPACITY = 64;

    /** Only the index that holds this token may change the node in place. */
    final Object owner;

    int size;
    long[] heads;
    long[] positions;
    byte @Nullable [] @Nullable [] rests;
    final Node @Nullable [] children;

    Node(Object owner, int capacity, boolean branch) {
        this.owner = owner;
        heads = new long[capacity];
        positions = new long[capacity];
        children = branch ? new Node[capacity] : null;
    }

    Node copyFor(Object newOwner) {
        Node copy = new Node(newOwner, heads.length, children != null);
        copyEntries(0, size, copy);
        return copy;
    }

    Node child(int slot) {
        return requireNonNull(children)[slot];
    }

    Key key(int slot) {
        return new Key(heads[slot], rest(slot), positions[slot]);
    }

    boolean hasSameValues(int slot, Key key) {
        return heads[slot] == key.head && Arrays.equals(rest(slot), key.rest);
    }

    int compare(int slot, Key key) {
        if (heads[slot] != key.head) {
            return heads[slot] < key.head ? -1 : 1;
        }
        int order = Arrays.compareUnsigned(rest(slot), key.rest);
        return order != 0 ? order : Long.compare(positions[slot], key.position);
    }

    /** The first slot, from {@code first} on, whose entry is above {@code key}. */
    int slotAbove(int first, Key key) {
        int high = slotAboveHead(first, key.head);
        if (high == first || compare(high - 1, key) <= 0) {
            return high;
        }
        high--;
        int low = high > first && heads[high - 1] == key.head ? first : high;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (compare(middle, key) <= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int slotAboveHead(int first, long head) {
        int last = size - 1;
        if (last < first || head >= heads[last]) {
            return Math.max(first, size);
        }
        // Most keys are handed out in sequence, so that a proportional guess finds them.
        int guess = first + (int) ((head - heads[first] + 0.5) * (last - first) / (heads[last] - heads[first]));
        if (guess >= first && guess < last && heads[guess] <= head && head < heads[guess + 1]) {
            return guess + 1;
        }
        int slot = first;
        for (int left = last - first; left > 0; ) {
            int half = left >>> 1;
            boolean passed = heads[slot + half] <= head;
            slot = passed ? slot + half + 1 : slot;
            left = passed ? left - half - 1 : half;
        }
        return slot;
    }

    int childSlot(Key key) {
        return slotAbove(1, key) - 1;
    }

    void insert(int slot, Key key, @Nullable Node child) {
        if (size == heads.length) {
            grow();
        }
        if (key.rest != null && rests == null) {
            rests = new byte[heads.length][];
        }
        if (slot < size) {
            move(slot, slot + 1, size - slot);
        }
        heads[slot] = key.head;
        positions[slot] = key.position;
        if (rests != null) {
            rests[slot] = key.rest;
        }
        if (children != null) {
            children[slot] = requireNonNull(child);
        }
        size++;
    }

    void remove(int slot) {
        move(slot + 1, slot, size - slot - 1);
        truncate(size - 1);
    }

    /** Moves the entries from {@code slot} on into a new node. */
    Node splitAt(int slot) {
        Node right = new Node(owner, CAPACITY, children != null);
        copyEntries(slot, size - slot, right);
        truncate(slot);
        return right;
    }

    private byte @Nullable [] rest(int slot) {
        return rests == null ? null : rests[slot];
    }

    private void truncate(int newSize) {
        if (rests != null) {
            Arrays.fill(rests, newSize, size, null);
        }
        if (children != null) {
            Arrays.fill(children, newSize, size, null);
        }
        size = newSize;
    }

    private void copyEntries(int from, int count, Node target) {
        System.arraycopy(heads, from, target.heads, 0, count);
        System.arraycopy(positions, from, target.positions, 0, count);
        if (rests != null) {
            target.rests = new byte[target.heads.length][];
            System.arraycopy(rests, from, target.rests, 0, count);
        }
        if (children != null) {
            System.arraycopy(children, from, requireNonNull(target.children), 0, count);
        }
        target.size = count;
    }

    private void move(int from, int to, int count) {
        System.arraycopy(heads, from, heads, to, count);
        System.arraycopy(positions, from, positions, to, count);
        if (rests != null) {
            System.arraycopy(rests, from, rests, to, count);
        }
        if (children != null) {
            System.arraycopy(children, from, children, to, count);
        }
    }

    // Only a first leaf starts below full capacity.
    private void grow() {
        int capacity = Math.min(CAPACITY, Math.max(4, 4 * size));
        heads = Arrays.copyOf(heads, capacity);
        positions = Arrays.copyOf(positions, capacity);
        if (rests != null) {
            rests = Arrays.copyOf(rests, capacity);
        }
    }
}
