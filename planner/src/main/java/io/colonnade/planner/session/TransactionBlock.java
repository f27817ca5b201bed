package io.colonnade.planner.session;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.settings.ConnectionRequest;
import io.colonnade.planner.settings.SettingValues;
import io.colonnade.planner.settings.Settings;
import io.colonnade.planner.syntax.SessionCommand;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.transaction.Coordinator;
import io.colonnade.storage.transaction.Isolation;
import io.colonnade.storage.transaction.Transaction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a session stands in its transaction, with all that a rollback restores: its catalog and its settings. */
final class TransactionBlock {
    enum Status {
        IDLE,
        /** Under autocommit: it ends with the statement, script or batch. */
        IMPLICIT,
        OPEN,
        FAILED
    }

    private record Savepoint(
            String name,
            long mark,
            Catalog base,
            Catalog catalog,
            Settings settings,
            Settings lasting,
            boolean readOnly) {}

    final Transaction transaction;
    final Coordinator latch;
    Status status = Status.IDLE;
    boolean autoCommit = true;
    /** From JDBC. As with pgjdbc, it applies only when autocommit is off. */
    boolean readOnlyHint;
    /** The committed catalog with this transaction's own changes. */
    Catalog catalog;

    Settings settings;
    SessionCommand.Isolation isolation = SessionCommand.Isolation.READ_COMMITTED;
    boolean readOnly;
    boolean hasQueried;

    /** For a file: the sequences' counters that have moved since the last commit. No rollback takes that back. */
    final Set<Integer> movedCounters = new HashSet<>(0);

    private final Database database;
    private final boolean alwaysReadOnly;
    private final List<Savepoint> savepoints = new ArrayList<>();
    private Catalog base;
    // The settings without those of SET LOCAL, and those that were committed.
    private Settings lasting;
    private Settings committed;
    private long startTime;

    TransactionBlock(Database database, ConnectionRequest request, Cancellation cancellation) {
        this.database = database;
        latch = database.store.coordinator();
        transaction = latch.connect(cancellation);
        alwaysReadOnly = request.readOnly;
        base = database.catalog;
        catalog = base;
        settings = new Settings(request.user, request.threads);
        lasting = settings;
        committed = settings;
    }

    boolean isExplicit() {
        return status == Status.OPEN || status == Status.FAILED;
    }

    boolean isAlwaysReadOnly() {
        return alwaysReadOnly;
    }

    /** Starts a transaction if none is open. */
    void enter() {
        if (status == Status.IDLE) {
            status = autoCommit ? Status.IMPLICIT : Status.OPEN;
            startTime = autoCommit ? 0 : now();
            hasQueried = false;
            readOnly = alwaysReadOnly || settings.readOnly || (readOnlyHint && !autoCommit);
            if (isolation != settings.isolation) {
                setIsolation(settings.isolation);
            }
        }
    }

    void requireUsable() {
        if (status == Status.FAILED) {
            throw new SqlError(
                    SqlState.IN_FAILED_SQL_TRANSACTION,
                    "current transaction is aborted, commands ignored until end of transaction block");
        }
    }

    void requireExplicit(String command) {
        if (!isExplicit()) {
            throw new SqlError(SqlState.NO_ACTIVE_SQL_TRANSACTION, command + " can only be used in transaction blocks");
        }
    }

    void makeExplicit() {
        status = Status.OPEN;
        startTime();
    }

    /** Read from the clock when it is first needed, which a small autocommit statement is spared. */
    long startTime() {
        if (startTime == 0 || status == Status.IDLE) {
            startTime = now();
        }
        return startTime;
    }

    static long now() {
        return DateTimes.micros(Instant.now());
    }

    void setModes(SessionCommand.Modes modes) {
        SessionCommand.Isolation level = modes.isolation();
        if (level != null && level != isolation) {
            if (hasQueried || !savepoints.isEmpty()) {
                throw new SqlError(
                        SqlState.ACTIVE_SQL_TRANSACTION,
                        "SET TRANSACTION ISOLATION LEVEL must be called before any query");
            }
            setIsolation(level);
        }
        if (modes.readOnly() != null) {
            if (readOnly && !modes.readOnly() && (hasQueried || alwaysReadOnly)) {
                throw alwaysReadOnly
                        ? new SqlError(
                                SqlState.READ_ONLY_SQL_TRANSACTION,
                                "the connection was opened with the option readonly")
                        : new SqlError(
                                SqlState.ACTIVE_SQL_TRANSACTION,
                                "transaction read-write mode must be set before any query");
            }
            readOnly = modes.readOnly();
        }
    }

    /** Null if there is no such setting. */
    @Nullable
    String setting(String name) {
        boolean idle = status == Status.IDLE;
        return switch (name) {
            case "transaction_isolation" -> SettingValues.text(idle ? settings.isolation : isolation);
            case "transaction_read_only" -> (idle ? alwaysReadOnly || settings.readOnly : readOnly) ? "on" : "off";
            default -> settings.get(name);
        };
    }

    /** A null value restores the default. */
    void set(String name, @Nullable String value, boolean local) {
        if (value != null && name.equals("transaction_isolation")) {
            setModes(new SessionCommand.Modes(SettingValues.isolation(name, value), null));
        } else if (value != null && name.equals("transaction_read_only")) {
            setModes(new SessionCommand.Modes(null, SettingValues.flag(name, value)));
        } else {
            boolean same = settings == lasting;
            use(name.equals("all") ? settings.reset() : settings.with(name, value));
            if (!local) {
                lasting = same || name.equals("all") ? settings : lasting.with(name, value);
                committed = status == Status.IDLE ? lasting : committed;
            }
        }
    }

    /** Takes in what other sessions have committed to the catalog. */
    void refreshCatalog() {
        Catalog latest = database.catalog;
        if (latest != base) {
            catalog = catalog.rebased(base, latest);
            base = latest;
        }
    }

    boolean isCatalogCurrent() {
        return base == database.catalog;
    }

    /** Lets the first query take the transaction's snapshot after all. */
    void forgetSnapshot() {
        hasQueried = false;
        synchronized (latch) {
            transaction.forgetSnapshot();
        }
    }

    void savepoint(String name) {
        synchronized (latch) {
            savepoints.add(new Savepoint(name, transaction.savepoint(), base, catalog, settings, lasting, readOnly));
        }
    }

    void release(String name) {
        savepoints.subList(indexOf(name), savepoints.size()).clear();
    }

    void rollBackTo(String name) {
        int index = indexOf(name);
        savepoints.subList(index + 1, savepoints.size()).clear();
        restore(savepoints.get(index));
        status = Status.OPEN;
    }

    /** Makes the changes visible. If that fails, the caller rolls back. */
    void commit() {
        database.commit(this);
        end(lasting);
    }

    boolean hasChangedCatalog() {
        return catalog != base;
    }

    /** Once the transaction is visible, with the latch held since. */
    void publishCatalog() {
        if (hasChangedCatalog()) {
            refreshCatalog();
            database.catalog = catalog;
            base = catalog;
        }
    }

    void rollBack() {
        undoAll();
        end(committed);
    }

    /** After an error: undoes what can no longer commit, so that its locks go at once. */
    void fail() {
        if (!isExplicit()) {
            rollBack();
            return;
        }
        status = Status.FAILED;
        if (savepoints.isEmpty()) {
            undoAll();
        } else {
            restore(savepoints.get(savepoints.size() - 1));
        }
    }

    private void undoAll() {
        synchronized (latch) {
            transaction.rollBack();
        }
        catalog = base;
    }

    private void restore(Savepoint savepoint) {
        synchronized (latch) {
            transaction.rollBackTo(savepoint.mark);
            transaction.endStatement();
        }
        base = savepoint.base;
        catalog = savepoint.catalog;
        lasting = savepoint.lasting;
        readOnly = savepoint.readOnly;
        use(savepoint.settings);
    }

    private void end(Settings remaining) {
        status = Status.IDLE;
        if (!savepoints.isEmpty()) {
            savepoints.clear();
        }
        if (settings != remaining || committed != remaining || lasting != remaining) {
            lasting = remaining;
            committed = remaining;
            use(remaining);
        }
    }

    private void use(Settings current) {
        settings = current;
        transaction.setLockTimeout(current.lockTimeout);
    }

    private void setIsolation(SessionCommand.Isolation level) {
        isolation = level;
        transaction.setIsolation(
                switch (level) {
                    case READ_UNCOMMITTED, READ_COMMITTED -> Isolation.READ_COMMITTED;
                    case REPEATABLE_READ -> Isolation.REPEATABLE_READ;
                    case SERIALIZABLE -> Isolation.SERIALIZABLE;
                });
    }

    private int indexOf(String name) {
        for (int i = savepoints.size() - 1; i >= 0; i--) {
            if (savepoints.get(i).name.equals(name)) {
                return i;
            }
        }
        throw new SqlError(SqlState.INVALID_SAVEPOINT_SPECIFICATION, "savepoint \"" + name + "\" does not exist");
    }
}
