package io.colonnade.planner.session;

import io.colonnade.error.SqlError;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.settings.ConnectionRequest;
import io.colonnade.planner.stored.CatalogFormat;
import io.colonnade.planner.stored.StoredObjects;
import io.colonnade.planner.stored.ValueFormat;
import io.colonnade.storage.file.DatabaseFile;
import io.colonnade.storage.file.Disk;
import io.colonnade.storage.file.LocalDisk;
import io.colonnade.storage.table.Journal;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A database that a file keeps, and the JVM's register of those that are open. */
final class FileDatabase extends Database {
    private static final Map<Object, FileDatabase> OPEN = new HashMap<>();

    private final Object identity;
    private final DatabaseFile file;
    private final Journal journal;
    private volatile boolean countersMoved;
    // Guarded by the register.
    private int users;

    private FileDatabase(String name, Object identity, DatabaseFile file, Journal journal) {
        super(name, journal.store(), CatalogFormat.read(journal.definitions()));
        this.identity = identity;
        this.file = file;
        this.journal = journal;
        StoredObjects.connect(catalog, store);
    }

    static Database attach(Path path, ConnectionRequest request) {
        Disk disk = request.disk == null ? LocalDisk.INSTANCE : (Disk) request.disk;
        synchronized (OPEN) {
            Object identity = DatabaseFile.identify(disk, path, !request.readOnly);
            FileDatabase database = OPEN.get(identity);
            if (database == null) {
                database = open(request.name, identity, new DatabaseFile(disk, path, !request.readOnly));
                OPEN.put(identity, database);
            } else if (!request.readOnly && !database.file.isWritable()) {
                synchronized (database.store.coordinator()) {
                    database.file.makeWritable();
                }
            }
            database.users++;
            return database;
        }
    }

    private static FileDatabase open(String name, Object identity, DatabaseFile file) {
        try {
            return new FileDatabase(name, identity, file, new Journal(file, new ValueFormat()));
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            file.close();
            throw e instanceof RuntimeException fault ? file.damaged(fault) : StatementRunner.asSqlError(e);
        }
    }

    @Override
    void commit(TransactionBlock block) {
        if (!block.transaction.hasWritten() && block.movedCounters.isEmpty() && !block.hasChangedCatalog()) {
            super.commit(block);
            return;
        }
        Journal.Commit commit;
        synchronized (block.latch) {
            block.refreshCatalog();
            commit = journal.submit(
                    block.transaction, block.movedCounters, CatalogFormat.changes(catalog, block.catalog));
            if (block.hasChangedCatalog()) {
                // The new catalog and the new tables must appear together.
                await(commit);
                block.publishCatalog();
            }
        }
        await(commit);
        block.movedCounters.clear();
    }

    private static void await(Journal.@Nullable Commit commit) {
        if (commit != null) {
            commit.await();
        }
    }

    @Override
    void noteMoved(TransactionBlock block, SequenceDefinition sequence) {
        if (!sequence.isTemporary() && block.movedCounters.add(sequence.storageId())) {
            countersMoved = true;
        }
    }

    @Override
    @Nullable
    SqlError warning() {
        return file.warning();
    }

    @Override
    void checkpoint() {
        journal.checkpoint();
    }

    @Override
    void detach() {
        synchronized (OPEN) {
            if (--users == 0) {
                OPEN.remove(identity);
                store.releaseMemory();
                journal.close(countersMoved);
            }
        }
    }
}
