package io.colonnade.planner.session;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.Binder;
import io.colonnade.planner.bind.values.Parameters;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.Namespace;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.files.FileFolder;
import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.keyed.HeldRelation;
import io.colonnade.planner.keyed.RowStream;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.PlanNodes;
import io.colonnade.planner.plan.Relation;
import io.colonnade.planner.schema.CatalogChanged;
import io.colonnade.planner.schema.SchemaContext;
import io.colonnade.planner.settings.ConnectionRequest;
import io.colonnade.planner.syntax.Literals;
import io.colonnade.planner.syntax.SchemaCommand;
import io.colonnade.planner.transfer.FileAccess;
import io.colonnade.planner.write.PendingChecks;
import io.colonnade.planner.write.StoredExpressions;
import io.colonnade.planner.write.TableWriter;
import io.colonnade.resource.Cancellation;
import io.colonnade.resource.MemoryAccount;
import io.colonnade.resource.Progress;
import io.colonnade.storage.table.RowHistory;
import io.colonnade.storage.table.Store;
import io.colonnade.storage.table.Table;
import io.colonnade.storage.table.TableSnapshot;
import io.colonnade.storage.transaction.Coordinator;
import io.colonnade.storage.transaction.Transaction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The state of a session's running statement, as cached plans, DML and DDL see it. */
final class SessionContext implements SchemaContext {
    private static final AtomicInteger SESSIONS = new AtomicInteger();
    private static final @Nullable Object[] NO_VALUES = {};
    private static final int MOST_NOTICES = 1000;

    final int id = SESSIONS.incrementAndGet();
    final Database database;
    final ConnectionRequest request;
    final TransactionBlock block;
    final SessionEnvironment environment;
    final List<SqlError> notices = new ArrayList<>();
    /** Queries that still hold memory. */
    final Set<RunningQuery> running = new HashSet<>();

    volatile @Nullable Progress progress;
    boolean madeTemporaryObjects;
    boolean hasActionsOnCommit;

    private final Cancellation cancellation = new Cancellation();
    private final PendingChecks pendingChecks = new PendingChecks(this);
    private final MemoryAccount memory;
    private final Map<Integer, TableSnapshot> snapshots = new HashMap<>();
    private final Map<Integer, TableWriter> writers = new HashMap<>();
    private @Nullable Namespace namespace;
    private @Nullable FileAccess files;
    private @Nullable Object bindingKey;
    private @Nullable Object[] values = NO_VALUES;
    private int valueCount;
    private @Nullable Object[] lifted = NO_VALUES;
    private boolean hasSnapshots;

    SessionContext(Database database, ConnectionRequest request) {
        this.database = database;
        this.request = request;
        block = new TransactionBlock(database, request, cancellation);
        environment = new SessionEnvironment(this, block);
        memory = MemoryAccount.working(block.latch.memory(), request.memory);
    }

    /** The first {@code count} of {@code given} are the real parameters; lifted literals follow. */
    void setParameters(@Nullable Object[] given, int count, @Nullable Object[] literals) {
        // A store into this old object costs a memory fence, and most executions pass the same arrays again.
        if (values != given) {
            values = given;
        }
        if (lifted != literals) {
            lifted = literals;
        }
        valueCount = count;
    }

    @Nullable
    Object[] copyParameters() {
        @Nullable Object[] all = Arrays.copyOf(values, valueCount + lifted.length);
        System.arraycopy(lifted, 0, all, valueCount, lifted.length);
        return all;
    }

    void forgetSnapshots() {
        hasSnapshots = false;
        if (!snapshots.isEmpty()) {
            snapshots.clear();
        }
    }

    @Override
    public Environment environment() {
        return environment;
    }

    @Override
    public @Nullable Object parameter(int index) {
        return index < valueCount ? values[index] : lifted[index - valueCount];
    }

    @Override
    public @Nullable Progress progress() {
        return progress;
    }

    @Override
    public Cancellation cancellation() {
        return cancellation;
    }

    @Override
    public MemoryAccount memory() {
        return memory;
    }

    @Override
    public int threads() {
        return block.settings.threads;
    }

    @Override
    public boolean isRuleEnabled(String name) {
        return block.settings.isRuleEnabled(name);
    }

    @Override
    public Coordinator latch() {
        return block.latch;
    }

    @Override
    public Transaction transaction() {
        return block.transaction;
    }

    @Override
    public Table storage(int tableId) {
        TableDefinition definition = block.catalog.table(tableId);
        synchronized (block.latch) {
            Table table = database.store.table(definition.storageId());
            // PostgreSQL would have made the TRUNCATE or ALTER wait for this transaction; here its rows are gone.
            if (definition.storageId() != tableId && table.isNewerThanSnapshot(block.transaction)) {
                throw RowHistory.concurrentChange("rewrite of table \"" + definition.name() + "\"");
            }
            return table;
        }
    }

    @Override
    public TableSnapshot snapshot(Relation relation) {
        if (relation instanceof HeldRelation held) {
            return held.snapshot();
        }
        int tableId = ((TableDefinition) relation).id();
        int storageId = block.catalog.table(tableId).storageId();
        TableSnapshot snapshot = snapshots.get(storageId);
        if (snapshot == null) {
            synchronized (block.latch) {
                snapshot = storage(tableId).snapshot(block.transaction);
            }
            snapshots.put(storageId, snapshot);
        }
        return snapshot;
    }

    @Override
    public void takeSnapshots(Plan plan) {
        hasSnapshots = true;
        for (Plan node : PlanNodes.of(plan)) {
            if (node instanceof Plan.Scan scan && scan.relation() instanceof TableDefinition table) {
                snapshot(table);
            }
        }
    }

    @Override
    public Expr formula(ColumnDefinition column, List<Column> layout) {
        return StoredExpressions.bind(requireNonNull(column.expression()), layout, column, this);
    }

    @Override
    public boolean hasSnapshots() {
        return hasSnapshots;
    }

    @Override
    public RowStream open(Plan plan, Map<Relation, TableSnapshot> replaced) {
        return new RunningQuery(this, plan, replaced).start(true, Long.MAX_VALUE);
    }

    @Override
    public Namespace namespace() {
        Namespace known = namespace;
        if (known == null || known.catalog() != block.catalog || bindingKey != block.settings.bindingKey) {
            writers.clear();
            known = new Namespace(
                    block.catalog, block.settings.searchPath, Catalog.TEMPORARY_PREFIX + id, new BuiltInViews(this));
            namespace = known;
            bindingKey = block.settings.bindingKey;
        }
        return known;
    }

    @Override
    public Binder binder(Literals literals, Namespace names) {
        return new Binder(new StatementBinder(this, names, false), literals, Parameters.none());
    }

    @Override
    public TableWriter writer(int tableId) {
        TableDefinition table = namespace().catalog().table(tableId);
        TableWriter writer = writers.get(tableId);
        if (writer == null) {
            synchronized (block.latch) {
                writer = new TableWriter(table, this);
            }
            writers.put(tableId, writer);
        }
        return writer;
    }

    @Override
    public PendingChecks pendingChecks() {
        return pendingChecks;
    }

    @Override
    public boolean keepsForeignKeys() {
        return block.settings.keepsForeignKeys;
    }

    @Override
    public long nextValue(int sequenceId) {
        return environment.nextValue(sequenceId);
    }

    @Override
    public void requireWritable(SchemaObject object, String command) {
        if (block.readOnly && !object.isTemporary()) {
            throw readOnly(command);
        }
    }

    static SqlError readOnly(String command) {
        return new SqlError(
                SqlState.READ_ONLY_SQL_TRANSACTION, "cannot execute " + command + " in a read-only transaction");
    }

    FileAccess files() {
        if (files == null) {
            FileFolder given = request.files == null ? null : FileFolder.inside(request.files);
            files = new FileAccess(
                    given == null && request.folder != null ? FileFolder.inside(request.folder) : given,
                    given,
                    cancellation);
        }
        return files;
    }

    void allowAllFiles() {
        FileFolder all = FileFolder.anywhere(
                request.files != null ? request.files : request.folder != null ? request.folder : Path.of(""));
        files = new FileAccess(all, all, cancellation);
    }

    @Override
    public Store store() {
        return database.store;
    }

    @Override
    public void setCatalog(Catalog catalog) {
        block.catalog = catalog;
    }

    @Override
    public void requireCurrentCatalog() {
        if (!block.isCatalogCurrent()) {
            throw new CatalogChanged();
        }
    }

    @Override
    public void madeTemporary(SchemaObject object) {
        madeTemporaryObjects = true;
        hasActionsOnCommit |= object instanceof TableDefinition table
                && table.lifetime().compareTo(SchemaCommand.Lifetime.TEMPORARY) > 0;
    }

    @Override
    public void notice(String message) {
        warn(SqlState.SUCCESSFUL_COMPLETION, message);
    }

    List<SqlError> takeNotices() {
        if (notices.isEmpty()) {
            return List.of();
        }
        synchronized (this) {
            List<SqlError> taken = List.copyOf(notices);
            notices.clear();
            return taken;
        }
    }

    void warn(SqlState state, String message) {
        if (notices.size() < MOST_NOTICES) {
            notices.add(new SqlError(state, message));
        }
    }

    @Override
    public int segmentRows() {
        return block.settings.segmentRows;
    }
}
