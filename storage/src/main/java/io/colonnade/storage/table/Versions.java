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
    private static final int PAGE_BITS = 6;
    private static final int PAGE_ROWS = 1 << PAGE_BITS;

    // In row order. Those before the first attached one are kept only until all have gone.
    private final List<RowChange> creations = new ArrayList<>();
    private int firstAttached;

    private @Nullable Page[] endings = {};
    private @Nullable Page spare;
    private int endedRows;
    private @Nullable Map<Integer, Lock> locks;

    /** The endings of some consecutive rows. It exists only while it has one. */
    private static final class Page {
        final @Nullable RowChange[] rows = new RowChange[PAGE_ROWS];
        int used;
    }

    boolean hasChanges() {
        return endedRows > 0 || !creations.isEmpty();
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
        int number = row >> PAGE_BITS;
        Page page = endedRows == 0 || number >= endings.length ? null : endings[number];
        return page == null ? null : page.rows[row & (PAGE_ROWS - 1)];
    }

    void setEnding(int row, RowChange ending) {
        int number = row >> PAGE_BITS;
        if (number >= endings.length) {
            endings = Arrays.copyOf(endings, Math.max(number + 1, 2 * endings.length));
        }
        Page page = endings[number];
        if (page == null) {
            page = spare == null ? new Page() : spare;
            spare = null;
            endings[number] = page;
        }
        page.rows[row & (PAGE_ROWS - 1)] = ending;
        page.used++;
        endedRows++;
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

    /** Returns false if {@code ending} is not what ended the row. */
    boolean clearEnding(int row, RowChange ending) {
        Page page = endings[row >> PAGE_BITS];
        if (page == null || page.rows[row & (PAGE_ROWS - 1)] != ending) {
            return false;
        }
        page.rows[row & (PAGE_ROWS - 1)] = null;
        if (--page.used == 0) {
            endings[row >> PAGE_BITS] = null;
            spare = page;
        }
        endedRows--;
        return true;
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
        for (int number = 0; endedRows > 0 && number < endings.length; number++) {
            Page page = endings[number];
            for (int slot = 0; page != null && slot < PAGE_ROWS; slot++) {
                RowChange ending = page.rows[slot];
                if (ending != null && counts(ending, reader)) {
                    Bits.clear(visible, (number << PAGE_BITS) + slot);
                }
            }
        }
    }

    @Nullable
    Transaction lockBlocker(int row, Transaction asker, LockMode mode) {
        Lock lock = locks == null ? null : locks.get(row);
        return lock == null ? null : lock.blocker(asker, mode);
    }

    /** Whether the row has ended, or someone other than {@code writer} has locked it. */
    boolean isContested(int row, Transaction writer) {
        return ending(row) != null || lockBlocker(row, writer, LockMode.EXCLUSIVE) != null;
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
