package io.colonnade.storage.index;

import static java.util.Objects.requireNonNull;

import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A B+ tree of {@link Key}s. A node is changed in place unless a fork shares it, so a fork costs nothing until one side
 * writes. Not safe for several threads, but forks are independent of each other.
 */
public final class OrderedIndex {
    /** Two longs in a node that is partly full; an array's header and reference take as much. */
    private static final long ENTRY_BYTES = 24;

    private Object token = new Object();
    private Node root;

    // The leaf that was written last: runs of nearby keys skip the descent.
    private @Nullable Node recent;
    private boolean recentIsLast;
    private boolean mayRepeat;
    private long addedBytes;

    public OrderedIndex() {
        root = new Node(token, 0, false);
    }

    private OrderedIndex(Node root) {
        this.root = root;
    }

    public OrderedIndex fork() {
        token = new Object();
        recent = null;
        return new OrderedIndex(root);
    }

    /** About how many bytes the entries take, without those that a fork began with. */
    public long footprint() {
        return Math.max(0, addedBytes);
    }

    private static long footprintOf(Key key) {
        return ENTRY_BYTES + (key.rest == null ? 0 : ENTRY_BYTES + key.rest.length);
    }

    /** Adds an entry. False means that no entry with a lower position has the same values; true, that one may. */
    public boolean add(Key key) {
        addedBytes += footprintOf(key);
        Node leaf = recent;
        if (leaf != null && leaf.size > 0 && leaf.size < Node.CAPACITY) {
            if (leaf.compare(leaf.size - 1, key) < 0) {
                if (recentIsLast) {
                    return addToLeaf(leaf, leaf.size, key);
                }
            } else if (leaf.compare(0, key) < 0) {
                return addToLeaf(leaf, leaf.slotAbove(1, key), key);
            }
        }
        Node right = add(ownRoot(), key, true);
        if (right != null) {
            Node left = root;
            root = new Node(token, Node.CAPACITY, true);
            root.insert(0, left.key(0), left);
            root.insert(1, right.key(0), right);
        }
        return mayRepeat;
    }

    /** Returns the new right sibling if the node had to split. */
    private @Nullable Node add(Node node, Key key, boolean last) {
        if (node.children == null) {
            int slot = node.slotAbove(0, key);
            Node right = splitIfFull(node, slot, last);
            boolean goesRight = right != null && slot >= node.size;
            Node leaf = right != null && goesRight ? right : node;
            mayRepeat = addToLeaf(leaf, goesRight ? slot - node.size : slot, key);
            recent = leaf;
            recentIsLast = last && (right == null || goesRight);
            return right;
        }
        int slot = node.childSlot(key) + 1;
        Node added = add(ownChild(node, slot - 1), key, last && slot == node.size);
        if (added == null) {
            return null;
        }
        Node right = splitIfFull(node, slot, last);
        if (right != null && slot >= node.size) {
            right.insert(slot - node.size, added.key(0), added);
        } else {
            node.insert(slot, added.key(0), added);
        }
        return right;
    }

    /** Removes an entry that is present. */
    public void remove(Key key) {
        addedBytes -= footprintOf(key);
        Node leaf = recent;
        if (leaf != null && leaf.size > 1 && leaf.compare(0, key) <= 0 && leaf.compare(leaf.size - 1, key) >= 0) {
            removeFromLeaf(leaf, key);
            return;
        }
        remove(ownRoot(), key, true);
        while (root.children != null && root.size == 1) {
            root = root.child(0);
        }
    }

    // Empty nodes go; thin ones are not merged.
    private void remove(Node node, Key key, boolean last) {
        if (node.children == null) {
            removeFromLeaf(node, key);
            recent = node;
            recentIsLast = last;
            return;
        }
        int slot = node.childSlot(key);
        Node child = ownChild(node, slot);
        remove(child, key, last && slot == node.size - 1);
        if (child.size == 0) {
            node.remove(slot);
        }
    }

    /** Changes every position by a function that never decreases, and is one to one on the positions present. */
    public void renumber(LongUnaryOperator move) {
        recent = null;
        root = renumber(root, move);
    }

    private Node renumber(Node original, LongUnaryOperator move) {
        Node node = original;
        for (int slot = 0; slot < node.size; slot++) {
            long moved = move.applyAsLong(node.positions[slot]);
            if (moved != node.positions[slot]) {
                node = own(node);
                node.positions[slot] = moved;
            }
            if (node.children != null) {
                Node child = renumber(node.child(slot), move);
                if (child != node.child(slot)) {
                    node = own(node);
                    requireNonNull(node.children)[slot] = child;
                }
            }
        }
        return node;
    }

    Node root() {
        return root;
    }

    // Ascending keys leave full nodes behind them.
    private static @Nullable Node splitIfFull(Node node, int slot, boolean last) {
        return node.size < Node.CAPACITY ? null : node.splitAt(last && slot == node.size ? slot : node.size / 2);
    }

    private static boolean addToLeaf(Node leaf, int slot, Key key) {
        leaf.insert(slot, key, null);
        return slot == 0 || leaf.hasSameValues(slot - 1, key);
    }

    private static void removeFromLeaf(Node leaf, Key key) {
        int slot = leaf.slotAbove(0, key) - 1;
        if (slot < 0 || leaf.positions[slot] != key.position) {
            throw new IllegalStateException("the index has no entry for a stored row");
        }
        leaf.remove(slot);
    }

    private Node own(Node node) {
        return node.owner == token ? node : node.copyFor(token);
    }

    private Node ownRoot() {
        if (root.owner != token) {
            root = root.copyFor(token);
        }
        return root;
    }

    private Node ownChild(Node parent, int slot) {
        Node child = parent.child(slot);
        if (child.owner != token) {
            child = child.copyFor(token);
            requireNonNull(parent.children)[slot] = child;
        }
        return child;
    }
}
