package io.colonnade.planner.session;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.settings.ConnectionRequest;
import io.colonnade.storage.table.Store;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One database in memory, and the JVM's register of those that have names. A subclass keeps it in a file as well. */
class Database {
    private static final Map<String, Database> NAMED = new HashMap<>();

    final String name;
    final Store store;

    /** The committed version; replaced under the latch. */
    volatile Catalog catalog;

    // Guarded by the register.
    private int connections;
    private boolean keep = true;

    Database(String name, Store store, Catalog catalog) {
        this.name = name;
        this.store = store;
        this.catalog = catalog;
    }

    static Database attach(ConnectionRequest request) {
        if (request.file != null) {
            return FileDatabase.attach(request.file, request);
        }
        Database database;
        Database seed = null;
        synchronized (NAMED) {
            database = NAMED.get(request.name);
            if (database != null) {
                return database.attached(request);
            }
            if (request.seed != null) {
                seed = NAMED.get(request.seed);
                if (seed == null) {
                    throw missing(request.seed)
                            .withHint("The option from names a memory database that is open in this JVM.");
                }
            }
        }
        database = seed == null ? new Database(request.name, new Store(), Catalog.INITIAL) : seed.fork(request.name);
        synchronized (NAMED) {
            Database earlier = request.name.isEmpty() ? null : NAMED.putIfAbsent(request.name, database);
            return (earlier == null ? database : earlier).attached(request);
        }
    }

    /** Returns false if there is no such database and that may be. */
    static boolean drop(String name, boolean ifExists, Database current) {
        synchronized (NAMED) {
            Database database = NAMED.get(name);
            if (database == null && !ifExists) {
                throw missing(name);
            } else if (database == current) {
                throw new SqlError(SqlState.OBJECT_IN_USE, "cannot drop the currently open database")
                        .withHint("Drop it from another connection, or open it with keep=false.");
            } else if (database != null && database.connections > 0) {
                throw new SqlError(
                        SqlState.OBJECT_IN_USE, "database \"" + name + "\" is being accessed by other users");
            }
            if (database != null) {
                database.store.releaseMemory();
            }
            return NAMED.remove(name) != null;
        }
    }

    /** Makes a transaction's changes visible. If that fails, the caller rolls back. */
    void commit(TransactionBlock block) {
        synchronized (block.latch) {
            block.transaction.commit();
            block.publishCatalog();
        }
    }

    /** Called before a session moves a sequence. */
    void noteMoved(TransactionBlock block, SequenceDefinition sequence) {}

    void checkpoint() {}

    /** What each new connection is told with its first statement. */
    @Nullable
    SqlError warning() {
        return null;
    }

    void detach() {
        synchronized (NAMED) {
            if (--connections == 0 && (!keep || name.isEmpty())) {
                store.releaseMemory();
                NAMED.remove(name, this);
            }
        }
    }

    private Database attached(ConnectionRequest request) {
        connections++;
        keep &= request.keep;
        return this;
    }

    private Database fork(String forkName) {
        synchronized (store.coordinator()) {
            return new Database(forkName, store.fork(), catalog);
        }
    }

    private static SqlError missing(String name) {
        return new SqlError(SqlState.INVALID_CATALOG_NAME, "database \"" + name + "\" does not exist");
    }
}
