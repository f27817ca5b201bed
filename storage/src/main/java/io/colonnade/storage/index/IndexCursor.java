package io.colonnade.storage.index;

import org.jspecify.annotations.Nullable;

/** Walks the entries between two bounds, in either direction. Any change to the index ends its use. */
public final class IndexCursor {
    private final OrderedIndex index;
    private final Key end;
    private final int step;
    private Node leaf;
    private int slot;

    /** The bounds lie between entries, as {@link KeyEncoder} makes them. */
    public IndexCursor(OrderedIndex index, Key low, Key high, boolean descending) {
        this.index = index;
        end = descending ? low : high;
        step = descending ? -1 : 1;
        Key start = descending ? high : low;
        Node node = index.root();
        while (node.children != null) {
            node = node.child(node.childSlot(start));
        }
        leaf = node;
        slot = node.slotAbove(0, start) - (descending ? 0 : 1);
    }

    /** Moves to the next entry, if there is one within the bounds. Not to be called again once it says no. */
    public boolean next() {
        slot += step;
        if (slot < 0 || slot >= leaf.size) {
            Node neighbour = leaf.size == 0 ? null : neighbourLeaf();
            if (neighbour == null) {
                return false;
            }
            leaf = neighbour;
            slot = step > 0 ? 0 : leaf.size - 1;
        }
        return leaf.compare(slot, end) * step < 0;
    }

    public long position() {
        return leaf.positions[slot];
    }

    // Shared nodes cannot link to their siblings, so the way to the next leaf starts at the root.
    private @Nullable Node neighbourLeaf() {
        Key inside = leaf.key(0);
        Node beside = null;
        for (Node node = index.root(); node.children != null; ) {
            int child = node.childSlot(inside);
            if (child + step >= 0 && child + step < node.size) {
                beside = node.child(child + step);
            }
            node = node.child(child);
        }
        while (beside != null && beside.children != null) {
            beside = beside.child(step > 0 ? 0 : beside.size - 1);
        }
        return beside;
    }
}
