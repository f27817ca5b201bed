package io.colonnade.planner.session;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.keyed.ReusablePlan;
import io.colonnade.planner.keyed.RowStream;
import io.colonnade.planner.keyed.Rows;
import io.colonnade.planner.schema.CatalogChanged;
import io.colonnade.planner.syntax.Change;
import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.write.Modification;
import io.colonnade.planner.write.RowBuffer;
import io.colonnade.storage.transaction.Coordinator;
import io.colonnade.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes a statement through its life: plan, locks, snapshot, run, constraint checks, and perhaps commit. */
final class StatementRunner {
    final PlanCache plans;

    private final SessionContext context;
    private final TransactionBlock block;
    private final Transaction transaction;
    private final Coordinator latch;
    private @Nullable UtilityRunner utilities;
    private boolean inScript;

    StatementRunner(SessionContext context) {
        this.context = context;
        block = context.block;
        transaction = block.transaction;
        latch = block.latch;
        plans = new PlanCache(context);
    }

    /** Starts a call that runs one statement or {@code several}. Zero means no time limit but that of the settings. */
    void startCall(long timeoutMillis, boolean several) {
        inScript = several;
        long limit = block.settings.statementTimeout;
        context.cancellation()
                .start(limit > 0 && (timeoutMillis == 0 || limit < timeoutMillis) ? limit : timeoutMillis);
    }

    /** Runs a statement, and leaves any transaction open. Errors carry character offsets. */
    Result run(PreparedPart part, @Nullable SqlType[] types, @Nullable Object[] values, long maxRows) {
        try {
            block.enter();
            context.environment.statementTime = 0;
            if (!part.statement.databases().isEmpty()) {
                requireOwnDatabase(part.statement.databases());
            }
            Command command = part.command;
            if (command instanceof Query || command instanceof Change) {
                BoundStatement bound = start(part, types);
                bound.setParameters(values, part.firstParameter, part.lifted);
                Result result = execute(bound, maxRows);
                endStatement();
                return result;
            }
            return utilities().run(part, types, values);
        } catch (SqlError e) {
            throw located(e, part);
        }
    }

    /** Runs one change for each row of parameters, and returns what they all returned. */
    Result runBatch(PreparedPart part, List<ParameterRow> rows, long[] counts) {
        block.enter();
        RowBuffer returned = null;
        BoundStatement bound = null;
        long total = 0;
        try {
            for (int i = 0; i < rows.size(); i++) {
                context.cancellation().check();
                ParameterRow row = rows.get(i);
                if (bound == null
                        || !bound.hasTypes(row.types(), 0)
                        || !bound.isCurrent()
                        || !block.transaction.isSnapshotCurrent()) {
                    endStatement();
                    bound = start(part, row.types());
                }
                Modification modification = requireNonNull(bound.modification);
                bound.setParameters(row.values(), 0, part.lifted);
                long count = modify(bound, modification);
                modification.finish(0);
                context.forgetSnapshots();
                if (bound.columns != null) {
                    returned = returned == null
                            ? new RowBuffer(
                                    modification.output().layout(),
                                    context.memory().sibling())
                            : returned;
                    returned.addRows(modification.output().take());
                }
                counts[i] = count;
                total += count;
            }
        } catch (SqlError e) {
            throw located(e, part);
        }
        if (bound != null) {
            requireNonNull(bound.modification).finish(total);
        }
        endStatement();
        return new Result(
                bound == null ? null : bound.columns, total, null, returned == null ? null : returned.stream());
    }

    Description describe(PreparedPart part, @Nullable SqlType[] types) {
        try {
            block.requireUsable();
            block.refreshCatalog();
            if (part.command instanceof Query || part.command instanceof Change) {
                BoundStatement bound = plans.find(part, types);
                return new Description(List.copyOf(bound.parameterTypes), bound.columns);
            }
            return utilities().describe(part, types);
        } catch (SqlError e) {
            throw located(e, part);
        }
    }

    /** Finds the plan, takes its table locks, and then fixes the snapshot. */
    BoundStatement start(PreparedPart part, @Nullable SqlType[] types) {
        block.requireUsable();
        while (true) {
            block.refreshCatalog();
            BoundStatement bound = plans.find(part, types);
            synchronized (latch) {
                if (block.isCatalogCurrent() && lockTables(bound)) {
                    block.hasQueried = true;
                    transaction.beginStatement();
                    return bound;
                }
            }
        }
    }

    private static boolean lockTables(BoundStatement bound) {
        try {
            bound.lockTables();
            return true;
        } catch (CatalogChanged e) {
            return false;
        }
    }

    Result execute(BoundStatement bound, long maxRows) {
        Modification modification = bound.modification;
        if (modification == null) {
            return query(bound, requireNonNull(bound.query), maxRows);
        }
        long count = modify(bound, modification);
        modification.finish(count);
        if (bound.columns == null) {
            return new Result(count);
        }
        RowStream rows = modification.output().take().stream();
        return new Result(
                bound.columns,
                count,
                null,
                maxRows == 0
                        ? rows
                        : new ResultStream(context, rows, modification.output().layout(), maxRows, false));
    }

    /** Under autocommit the commit that follows ends the statement, unless another statement of a script comes first. */
    void endStatement() {
        context.forgetSnapshots();
        if (block.status != TransactionBlock.Status.IMPLICIT || inScript) {
            synchronized (latch) {
                transaction.endStatement();
            }
        }
    }

    /** Commits what autocommit has left open. */
    void finishCall() {
        if (block.status == TransactionBlock.Status.IMPLICIT) {
            commit();
        }
        context.cancellation().leave();
    }

    /** Commits, or rolls back if the transaction has failed or now fails. */
    void commit() {
        boolean committed = false;
        try {
            if (block.status != TransactionBlock.Status.FAILED) {
                if (context.pendingChecks().hasDeferred()) {
                    utilities().checkDeferred();
                }
                if (utilities != null) {
                    utilities.beforeCommit();
                }
                block.commit();
                committed = true;
            }
        } finally {
            context.pendingChecks().reset();
            if (!committed) {
                rollBack();
            }
        }
    }

    void rollBack() {
        context.pendingChecks().reset();
        block.rollBack();
    }

    /** Rolls back, drops the session's temporary objects, and leaves the database. */
    void close() {
        try {
            for (RunningQuery query : new ArrayList<>(context.running)) {
                query.close();
            }
            startCall(0, false);
            rollBack();
            if (utilities().dropTemporaryObjects()) {
                commit();
            }
        } finally {
            context.cancellation().leave();
            latch.disconnect(transaction);
            context.database.detach();
            plans.clear();
        }
    }

    /** Fails the transaction, and gives the error to throw. */
    SqlError fail(Throwable failure) {
        context.cancellation().leave();
        context.cancellation().forgetRequest();
        context.pendingChecks().abandonStatement();
        context.forgetSnapshots();
        if (!block.isExplicit()) {
            context.pendingChecks().reset();
        }
        block.fail();
        SqlError error = asSqlError(failure);
        if (error.state() == SqlState.UNDEFINED_TABLE
                && error.hint() == null
                && context.database.name.isEmpty()
                && context.request.folder == null) {
            error.withHint(
                    "This database has no name, so it is private to this connection. To share one, use jdbc:colonnade:mem:NAME.");
        }
        return error;
    }

    static SqlError asSqlError(Throwable failure) {
        if (failure instanceof SqlError error) {
            return error;
        } else if (failure instanceof StackOverflowError) {
            return new SqlError(SqlState.STATEMENT_TOO_COMPLEX, "stack depth limit exceeded");
        }
        return failure instanceof OutOfMemoryError
                ? new SqlError(SqlState.OUT_OF_MEMORY, "out of memory", failure)
                : new SqlError(SqlState.INTERNAL_ERROR, "internal error: " + failure, failure);
    }

    UtilityRunner utilities() {
        if (utilities == null) {
            utilities = new UtilityRunner(context, this);
        }
        return utilities;
    }

    private long modify(BoundStatement bound, Modification modification) {
        boolean done = false;
        try {
            bound.runPreludes();
            long count = modification.run();
            context.pendingChecks().finishStatement();
            done = true;
            return count;
        } finally {
            bound.clearOutputs();
            if (!done) {
                modification.output().clear();
            }
        }
    }

    private Result query(BoundStatement bound, ReusablePlan query, long maxRows) {
        try {
            bound.runPreludes();
            Rows few = query.fewRows();
            Result result;
            if (few != null && (maxRows == 0 || few.size() <= maxRows)) {
                result = new Result(bound.columns, Result.NO_COUNT, few, null);
            } else {
                RowStream rows = few != null
                        ? few.stream()
                        : new RunningQuery(context, query.plan(), Map.of())
                                .start(maxRows > 0, maxRows > 0 && !bound.hasEffects ? maxRows : Long.MAX_VALUE);
                result = new Result(
                        bound.columns,
                        Result.NO_COUNT,
                        null,
                        new ResultStream(context, rows, query.plan().outputs(), maxRows, bound.hasEffects));
            }
            context.pendingChecks().finishStatement();
            return result;
        } finally {
            bound.clearOutputs();
        }
    }

    private static SqlError located(SqlError error, PreparedPart part) {
        return error.position() < 0 ? error : error.movedTo(part.statement.offsetOf(error.position()));
    }

    private void requireOwnDatabase(List<Name> databases) {
        for (Name database : databases) {
            if (!database.text().equals(context.environment.databaseName())) {
                throw SqlError.unsupported("a reference to another database, \"" + database + "\",")
                        .at(database.token());
            }
        }
    }
}
