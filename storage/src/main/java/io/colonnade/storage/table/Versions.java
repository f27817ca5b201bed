package io.colonnade.storage.table;

import io.colonnade.storage.transaction.Lock;
import io.colonnade.storage.transaction.LockMode;
import io.colonnade.storage.transaction.Transaction;
import io.colonnade.storage.vector.Bits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The unsettled changes to one segment's rows, and the locks on them. A row that has none costs nothing here. */
final class Versions {

    // In row order. Those before the first attached one are kept only until all have gone.
    private final List<RowChange> creations = new ArrayList<>();
    private int firstAttached;

    // For each 64 rows, a list of the changes that ended some of them.
    private @Nullable Ended[] endings = {};
    private int endedCount;
    private @Nullable Map<Integer, Lock> locks;

    private static final class Ended {
        final RowChange change;
        long rows;

        @Nullable
        Ended next;

        Ended(RowChange change, @Nullable Ended next) {
            this.change = change;
            this.next = next;
        }
    }

    boolean hasChanges() {
        return endedCount > 0 || !creations.isEmpty();
    }

    boolean isIdle() {
        return !hasChanges() && (locks == null || locks.isEmpty());
    }

    @Nullable
    RowChange lastCreation() {
        return creations.isEmpty() ? null : creations.get(creations.size() - 1);
    }

    void addCreation(RowChange creation) {
        creations.add(creation);
    }

    @Nullable
    RowChange creation(int row) {
        int low = firstAttached;
        int high = creations.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            RowChange creation = creations.get(middle);
            if (row < creation.from) {
                high = middle;
            } else if (row >= creation.to) {
                low = middle + 1;
            } else {
                return creation.detached ? null : creation;
            }
        }
        return null;
    }

    @Nullable
    RowChange ending(int row) {
        for (Ended ended = endingsAt(row >>> 6); ended != null; ended = ended.next) {
            if (((ended.rows >>> row) & 1) != 0) {
                return ended.change;
            }
        }
        return null;
    }

    private @Nullable Ended endingsAt(int word) {
        return word < endings.length ? endings[word] : null;
    }

    /** Notes that a change ends those of the 64 rows from {@code 64 * word} whose bits are set. */
    void addEndings(int word, long rows, RowChange change) {
        if (word >= endings.length) {
            endings = Arrays.copyOf(endings, Math.max(word + 1, 2 * endings.length));
        }
        Ended ended = endings[word];
        while (ended != null && ended.change != change) {
            ended = ended.next;
        }
        if (ended == null) {
            ended = new Ended(change, endings[word]);
            endings[word] = ended;
            endedCount++;
        }
        ended.rows |= rows;
    }

    void detachCreation(RowChange creation) {
        creation.detached = true;
        while (firstAttached < creations.size() && creations.get(firstAttached).detached) {
            firstAttached++;
        }
        if (firstAttached == creations.size()) {
            creations.clear();
            firstAttached = 0;
        }
    }

    /** Forgets which of 64 rows a change ended, and returns their bits. */
    long removeEndings(int word, RowChange change) {
        Ended before = null;
        for (Ended ended = endingsAt(word); ended != null; before = ended, ended = ended.next) {
            if (ended.change == change) {
                if (before == null) {
                    endings[word] = ended.next;
                } else {
                    before.next = ended.next;
                }
                endedCount--;
                return ended.rows;
            }
        }
        return 0;
    }

    boolean isVisible(int row, Transaction reader) {
        RowChange creation = creation(row);
        RowChange ending = ending(row);
        return (creation == null || reader.sees(creation)) && (ending == null || !reader.sees(ending));
    }

    /** Clears the bits of the rows that {@code reader} does not see; without one, of those not in the committed state. */
    void hideFrom(@Nullable Transaction reader, long[] visible) {
        for (int i = firstAttached; i < creations.size(); i++) {
            RowChange creation = creations.get(i);
            if (!creation.detached && !counts(creation, reader)) {
                for (int row = creation.from; row < creation.to; row++) {
                    Bits.clear(visible, row);
                }
            }
        }
        for (int word = 0; endedCount > 0 && word < endings.length; word++) {
            for (Ended ended = endings[word]; ended != null; ended = ended.next) {
                if (counts(ended.change, reader)) {
                    visible[word] &= ~ended.rows;
                }
            }
        }
    }

    @Nullable
    Transaction lockBlocker(int row, Transaction asker, LockMode mode) {
        Lock lock = locks == null ? null : locks.get(row);
        return lock == null ? null : lock.blocker(asker, mode);
    }

    /** Whether one of the rows has ended, or someone other than {@code writer} has locked it. */
    boolean isAnyContested(int[] rows, Transaction writer) {
        for (int row : rows) {
            if (ending(row) != null || lockBlocker(row, writer, LockMode.EXCLUSIVE) != null) {
                return true;
            }
        }
        return false;
    }

    void lock(int row, Transaction holder, LockMode mode) {
        Map<Integer, Lock> held = locks == null ? new HashMap<>() : locks;
        locks = held;
        Lock lock = held.get(row);
        if (lock == null) {
            lock = new Lock() {
                @Override
                protected void freed() {
                    held.remove(row);
                }
            };
            held.put(row, lock);
        }
        lock.grant(holder, mode);
    }

    private static boolean counts(RowChange change, @Nullable Transaction reader) {
        return reader == null ? change.isCommitted() : reader.sees(change);
    }
}
