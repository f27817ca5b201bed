package io.colonnade.storage.table;

import io.colonnade.storage.transaction.LogEntry;
import io.colonnade.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What one transaction has changed that belongs in the file. Used under the latch. */
final class CommitRecord {
    private final Store store;
    private final Map<String, byte @Nullable []> definitions;
    private final Set<Integer> counters = new TreeSet<>();
    private final List<Table> created = new ArrayList<>();
    private final Set<Integer> dropped = new TreeSet<>();
    private final List<RowChange> rowChanges = new ArrayList<>();

    CommitRecord(Store store, Transaction transaction, Set<Integer> moved, Map<String, byte @Nullable []> definitions) {
        this.store = store;
        this.definitions = definitions;
        for (int id : moved) {
            Counter counter = store.counters.get(id);
            if (counter != null && counter.committed && counter.durable) {
                counters.add(id);
            }
        }
        for (LogEntry entry : transaction.changes()) {
            if (entry instanceof RowChange change && change.table.durable && change.from < change.to) {
                rowChanges.add(change);
            } else if (entry instanceof Store.Existence existence && existence.isDurable()) {
                if (!existence.creation) {
                    dropped.add(existence.id);
                } else if (existence.table == null) {
                    counters.add(existence.id);
                } else {
                    created.add(existence.table);
                }
            }
        }
        rowChanges.removeIf(change -> dropped.contains(change.table.id));
    }

    boolean isEmpty() {
        return definitions.isEmpty()
                && counters.isEmpty()
                && created.isEmpty()
                && dropped.isEmpty()
                && rowChanges.isEmpty();
    }

    void write(RecordWriter writer) {
        if (!definitions.isEmpty()) {
            definitions.forEach(writer::define);
            writer.nextId(store.nextId);
        }
        created.forEach(writer::table);
        for (int id : counters) {
            writer.counter(id, store.counter(id));
        }
        Set<Table> packed = new LinkedHashSet<>();
        for (RowChange change : rowChanges) {
            int blocks = writer.newBlocks().size();
            writer.catchUp(change.table);
            if (change.creation) {
                writer.insert(change.table, change.segment, change.from, change.to);
            }
            if (writer.newBlocks().size() > blocks) {
                packed.add(change.table);
            }
        }
        // After all inserts, since a run of endings may have grown to cover rows that came later.
        for (RowChange change : rowChanges) {
            if (!change.creation) {
                writer.mark(
                        Step.DELETE,
                        change.table,
                        change.segment,
                        change.from,
                        change.to - change.from,
                        change.endedRows());
            }
        }
        packed.forEach(writer::statistics);
        dropped.forEach(writer::drop);
    }

    long droppedBytes() {
        long bytes = 0;
        for (int id : dropped) {
            Table table = store.tables.get(id);
            for (Segment segment : table == null ? List.<Segment>of() : table.segments) {
                bytes += segment.stored == null ? 0 : segment.stored.bytes();
            }
        }
        return bytes;
    }
}
