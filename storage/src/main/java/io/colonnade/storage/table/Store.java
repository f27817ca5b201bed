package io.colonnade.storage.table;

import static java.util.Objects.requireNonNull;

import io.colonnade.storage.transaction.Coordinator;
import io.colonnade.storage.transaction.LogEntry;
import io.colonnade.storage.transaction.Transaction;
import io.colonnade.storage.vector.Kind;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The tables, indexes and counters of one database, by id. Making and dropping them is part of a transaction; what is
 * dropped stays until no running statement can need it. Every method takes the latch.
 */
public final class Store {
    public static final int SEGMENT_ROWS = 1 << 16;

    private static final int FIRST_ID = 16_384;

    final Map<Integer, Table> tables = new HashMap<>();
    final Map<Integer, Counter> counters = new HashMap<>();
    int nextId = FIRST_ID;

    private final Coordinator coordinator = new Coordinator();
    private final boolean journaled;

    /** A store that lives in memory alone. */
    public Store() {
        this(false);
    }

    Store(boolean journaled) {
        this.journaled = journaled;
    }

    public Coordinator coordinator() {
        return coordinator;
    }

    /** An id that nothing in this database has had. */
    public int newId() {
        synchronized (coordinator) {
            return nextId++;
        }
    }

    public Table table(int id) {
        synchronized (coordinator) {
            return requireNonNull(tables.get(id));
        }
    }

    public Counter counter(int id) {
        synchronized (coordinator) {
            return requireNonNull(counters.get(id));
        }
    }

    public Table createTable(Transaction creator, int id, Kind[] kinds, int segmentRows, boolean temporary) {
        synchronized (coordinator) {
            Table table = new Table(id, coordinator, kinds, Packer.segmentRowsFor(kinds.length, segmentRows), null);
            table.durable = journaled && !temporary;
            tables.put(id, table);
            table.birth = new Existence(creator, id, table, null, true);
            creator.log(table.birth);
            return table;
        }
    }

    public void createCounter(Transaction creator, int id, long value, boolean temporary) {
        synchronized (coordinator) {
            counters.put(id, new Counter(value, false, journaled && !temporary));
            creator.log(new Existence(creator, id, null, null, true));
        }
    }

    public TableIndex createIndex(Transaction creator, Table table, int id, IndexShape shape) {
        synchronized (coordinator) {
            TableIndex index = new TableIndex(id, table, shape);
            table.addIndex(index);
            creator.log(new Existence(creator, id, table, index, true));
            return index;
        }
    }

    /** Gives a table that was read from a file one of its indexes, which is built when it is first used. */
    public void restoreIndex(Table table, int id, IndexShape shape) {
        synchronized (coordinator) {
            TableIndex index = new TableIndex(id, table, shape);
            index.committed = true;
            table.addIndex(index);
        }
    }

    /** Drops a table or a counter. */
    public void drop(Transaction dropper, int id) {
        synchronized (coordinator) {
            dropper.log(new Existence(dropper, id, tables.get(id), null, false));
        }
    }

    public void dropIndex(Transaction dropper, Table table, int id) {
        synchronized (coordinator) {
            dropper.log(new Existence(dropper, id, table, table.index(id), false));
        }
    }

    /** Takes the tables out of the memory budget, once nothing can connect to this store any more. */
    public void releaseMemory() {
        synchronized (coordinator) {
            for (Table table : tables.values()) {
                table.memory.release();
            }
        }
    }

    /** A private, writable copy of the committed state, which shares its data with this store. */
    public Store fork() {
        Store fork = new Store();
        synchronized (coordinator) {
            fork.nextId = nextId;
            for (Map.Entry<Integer, Table> table : tables.entrySet()) {
                if (table.getValue().committed) {
                    fork.tables.put(table.getKey(), table.getValue().fork(fork.coordinator));
                }
            }
            for (Map.Entry<Integer, Counter> counter : counters.entrySet()) {
                if (counter.getValue().committed) {
                    fork.counters.put(counter.getKey(), counter.getValue().fork());
                }
            }
        }
        return fork;
    }

    /** The creation or removal of an index, else of a table, else of a counter. */
    final class Existence extends LogEntry {
        final int id;
        final @Nullable Table table;
        final boolean creation;
        private final @Nullable TableIndex index;

        Existence(Transaction owner, int id, @Nullable Table table, @Nullable TableIndex index, boolean creation) {
            super(owner);
            this.id = id;
            this.table = table;
            this.index = index;
            this.creation = creation;
            owner.noteWrite();
        }

        /** A file holds no indexes, only their definitions. */
        boolean isDurable() {
            return index == null && (table == null ? counter(id).durable : table.durable);
        }

        @Override
        protected void commit() {
            if (index != null) {
                index.committed = creation;
            } else if (table != null) {
                table.committed = creation;
                table.noteCommit();
            } else {
                counter(id).committed = creation;
            }
        }

        @Override
        protected void rollBack() {
            if (creation) {
                remove();
            }
        }

        @Override
        protected void settle() {
            if (!creation) {
                remove();
            } else if (table != null && table.birth == this) {
                table.birth = null;
            }
        }

        private void remove() {
            if (index != null) {
                requireNonNull(table).removeIndex(index);
            } else {
                if (table != null) {
                    table.memory.release();
                }
                tables.remove(id);
                counters.remove(id);
            }
        }
    }
}
