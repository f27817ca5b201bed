package io.colonnade.planner.write;

import io.colonnade.planner.bind.Binder;
import io.colonnade.planner.catalog.Namespace;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.keyed.StorageContext;
import io.colonnade.planner.syntax.Literals;
import io.colonnade.storage.table.Table;
import io.colonnade.storage.transaction.LockMode;

/** What a statement that changes rows needs from its session. */
public interface WriteContext extends StorageContext {
    Namespace namespace();

    /** A binder for text that a catalog keeps, or for DDL: it has no parameters. */
    Binder binder(Literals literals, Namespace names);

    /** The writer for the current definition of a table. */
    TableWriter writer(int tableId);

    /** Has the statement start again if another transaction has committed DDL since it was bound. */
    void requireCurrentCatalog();

    /** Takes a lock on a table, and then does as {@link #requireCurrentCatalog}. Needs the latch. */
    default void lockTable(Table table, LockMode mode) {
        transaction().acquire(table.lock(), mode);
        requireCurrentCatalog();
    }

    PendingChecks pendingChecks();

    /** False while the session has switched foreign keys' checks and actions off. */
    boolean keepsForeignKeys();

    long nextValue(int sequenceId);

    /** Raises 25006 if the transaction may not do {@code command} to the object. */
    void requireWritable(SchemaObject object, String command);
}
