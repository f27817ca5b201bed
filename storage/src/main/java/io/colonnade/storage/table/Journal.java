package io.colonnade.storage.table;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.storage.encoding.ChunkFormat;
import io.colonnade.storage.encoding.Dictionary;
import io.colonnade.storage.encoding.ObjectFormat;
import io.colonnade.storage.file.Block;
import io.colonnade.storage.file.ByteWriter;
import io.colonnade.storage.file.DatabaseFile;
import io.colonnade.storage.transaction.Coordinator;
import io.colonnade.storage.transaction.Transaction;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a store in a file. A transaction's record is added to the log under the latch, synced outside it, and only then
 * made visible, in the order of the log. So nobody sees what a crash could take back.
 */
public final class Journal {
    private static final long FEWEST_BYTES_TO_RECLAIM = 1 << 20;

    final DatabaseFile file;
    final ChunkFormat format;
    final Store store = new Store(true);
    final Map<String, byte[]> definitions = new TreeMap<>();
    final Map<Dictionary, StoredSymbols> dictionaries = new HashMap<>();
    final List<WeakReference<UnreadColumns>> unread = new ArrayList<>();
    int lastDictionaryId;

    private final Coordinator latch = store.coordinator();
    private final Deque<Commit> unpublished = new ArrayDeque<>();
    // Roughly what a checkpoint might free.
    private long reclaimable;

    /** A transaction whose record is in the log. */
    public final class Commit {
        private final Transaction transaction;
        private final DatabaseFile.Ticket ticket;

        private Commit(Transaction transaction, DatabaseFile.Ticket ticket) {
            this.transaction = transaction;
            this.ticket = ticket;
        }

        /** Returns once the transaction is on disk and visible. If that fails, the caller rolls it back. */
        public void await() {
            try {
                ticket.await();
            } finally {
                synchronized (latch) {
                    while (!unpublished.isEmpty()
                            && unpublished.getFirst().ticket.isDurable()) {
                        unpublished.removeFirst().transaction.publish();
                    }
                    unpublished.remove(this);
                }
            }
        }
    }

    /** Reads the latest checkpoint and replays the log. Columns stay in the file until they are used. */
    public Journal(DatabaseFile file, ObjectFormat objects) {
        this.file = file;
        format = new ChunkFormat(objects);
        new Recovery(this).run();
    }

    public Store store() {
        return store;
    }

    /** What the layer above has stored about the tables, by its own keys. */
    public Map<String, byte[]> definitions() {
        return Collections.unmodifiableMap(definitions);
    }

    /**
     * Starts a commit; null means that it had nothing to store and is complete. Needs the latch. If it fails, the caller
     * rolls back.
     *
     * @param counters the ids of those that the transaction has moved
     * @param changed new definitions, with null for those that go. If there are any, the latch is held to the end.
     */
    public @Nullable Commit submit(
            Transaction transaction, Set<Integer> counters, Map<String, byte @Nullable []> changed) {
        if (transaction.tracksReads()) {
            publishAll();
        }
        transaction.prepareCommit();
        CommitRecord changes = new CommitRecord(store, transaction, counters, changed);
        if (changes.isEmpty()) {
            transaction.publish();
            return null;
        }
        makeRoom();
        RecordWriter writer = new RecordWriter(this);
        Commit commit = null;
        try {
            changes.write(writer);
            if (writer.isEmpty()) {
                transaction.publish();
                return null;
            }
            ByteWriter record = writer.finish(file.room());
            if (record.size() > file.room()) {
                throw new SqlError(SqlState.PROGRAM_LIMIT_EXCEEDED, "the transaction is too large for the log");
            }
            commit = new Commit(
                    transaction, file.append(record, !writer.newBlocks().isEmpty()));
        } finally {
            if (commit == null) {
                writer.abandon();
            }
        }
        unpublished.add(commit);
        changed.forEach((key, definition) -> definitions.compute(key, (same, old) -> definition));
        reclaimable += changes.droppedBytes();
        for (Block block : writer.newBlocks()) {
            // A new block often stands for an old one.
            reclaimable += block.length() / 2;
        }
        return commit;
    }

    /** Completes the commits that are under way. Needs the latch. */
    public void publishAll() {
        if (!unpublished.isEmpty()) {
            unpublished.getLast().await();
        }
    }

    /** Stores what has changed, empties the log and frees the space that is no longer needed. Takes the latch. */
    public void checkpoint() {
        synchronized (latch) {
            publishAll();
            reclaimable = 0;
            new Checkpoint(this).write(true);
        }
    }

    /** Leaves a file without a log, if it can, and releases it. Every connection has gone. */
    public void close(boolean countersMoved) {
        try {
            if (file.isWritable() && (file.hasLog() || countersMoved)) {
                synchronized (latch) {
                    unread.clear();
                    // A tail does not grow again once it has been read back.
                    store.tables.values().forEach(table -> table.packer.packAll());
                    new Checkpoint(this).write(false);
                    if (file.isMostlyFree()) {
                        new Checkpoint(this).shrinkFile();
                    }
                }
            }
        } catch (SqlError e) {
            // The log holds every commit, and the next to open the file replays it.
        } finally {
            file.close();
        }
    }

    int newDictionaryId() {
        return ++lastDictionaryId;
    }

    private void makeRoom() {
        boolean needed = file.isLogNearlyFull();
        if (needed || reclaimable > Math.max(FEWEST_BYTES_TO_RECLAIM, file.bytesInUse() / 8)) {
            try {
                checkpoint();
            } catch (SqlError e) {
                if (needed) {
                    throw e;
                }
            }
        }
    }
}
