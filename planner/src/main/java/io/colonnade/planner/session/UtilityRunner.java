package io.colonnade.planner.session;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.keyed.ReusablePlan;
import io.colonnade.planner.keyed.RowStream;
import io.colonnade.planner.schema.CatalogChanged;
import io.colonnade.planner.schema.SchemaChanges;
import io.colonnade.planner.settings.SettingValues;
import io.colonnade.planner.syntax.Change;
import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.FromItem;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.SchemaCommand;
import io.colonnade.planner.syntax.SessionCommand;
import io.colonnade.planner.transfer.CopyFrom;
import io.colonnade.planner.transfer.CopyTo;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.write.BulkLoad;
import io.colonnade.planner.write.Modification;
import io.colonnade.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs every statement that is neither a query nor a change of rows. */
final class UtilityRunner {
    private static final List<OutputColumn> PLAN_COLUMNS = List.of(new OutputColumn("QUERY PLAN", Types.TEXT));
    private static final @Nullable Object[] NO_VALUES = {};

    /** Work that may have to start again because another session changed the catalog. */
    interface Work {
        long run();
    }

    private final SessionContext context;
    private final StatementRunner runner;
    private final TransactionBlock block;

    UtilityRunner(SessionContext context, StatementRunner runner) {
        this.context = context;
        this.runner = runner;
        block = context.block;
    }

    Result run(PreparedPart part, @Nullable SqlType[] types, @Nullable Object[] values) {
        Command command = part.command;
        if (command instanceof SessionCommand sessionCommand) {
            return new SessionCommands(context, runner).run(sessionCommand);
        }
        block.requireUsable();
        if (command instanceof Command.Explain explain) {
            return explain(explain, part.inner(explain.command()), types, values);
        }
        if (command instanceof Command.Copy copy && !copy.from()) {
            return new Result(copyTo(copy, part, types, values));
        }
        return new Result(retrying(new Work() {
            @Override
            public long run() {
                return change(part, types, values);
            }
        }));
    }

    Description describe(PreparedPart part, @Nullable SqlType[] types) {
        Command inner = part.command instanceof Command.Explain explain
                ? explain.command()
                : part.command instanceof SchemaCommand.CreateTableAs create
                        ? create.query()
                        : part.command instanceof Command.Copy copy ? copy.query() : null;
        List<SqlType> parameterTypes = inner == null
                ? List.of()
                : runner.describe(part.inner(inner), types).parameterTypes();
        return new Description(
                parameterTypes,
                part.command instanceof Command.Explain
                        ? PLAN_COLUMNS
                        : part.command instanceof SessionCommand.Show show ? SessionCommands.columnsOf(show) : null);
    }

    /** Runs work as one statement, from the start again for as long as the catalog changes under it. */
    long retrying(Work work) {
        Transaction transaction = block.transaction;
        while (true) {
            long mark;
            synchronized (block.latch) {
                block.refreshCatalog();
                block.hasQueried = true;
                mark = transaction.savepoint();
                transaction.beginStatement();
                transaction.holdPositions();
            }
            Catalog before = block.catalog;
            try {
                long count = work.run();
                context.pendingChecks().finishStatement();
                runner.endStatement();
                return count;
            } catch (CatalogChanged e) {
                block.catalog = before;
                context.pendingChecks().abandonStatement();
                context.forgetSnapshots();
                synchronized (block.latch) {
                    transaction.rollBackTo(mark);
                    transaction.endStatement();
                }
            }
        }
    }

    /** Locks the table of a load, which must be part of some {@link Work}. */
    BulkLoad startLoad(QualifiedName table, List<Name> columns) {
        BulkLoad load = new BulkLoad(table, columns, context);
        synchronized (block.latch) {
            load.lockTable();
        }
        return load;
    }

    void checkDeferred() {
        retrying(new Work() {
            @Override
            public long run() {
                context.pendingChecks().finishTransaction();
                return 0;
            }
        });
    }

    void beforeCommit() {
        if (context.hasActionsOnCommit) {
            tidyTemporaryObjects(false);
        }
    }

    /** Returns whether there may have been any. */
    boolean dropTemporaryObjects() {
        if (context.madeTemporaryObjects) {
            block.enter();
            tidyTemporaryObjects(true);
        }
        return context.madeTemporaryObjects;
    }

    private void tidyTemporaryObjects(boolean dropAll) {
        retrying(new Work() {
            @Override
            public long run() {
                if (dropAll) {
                    new SchemaChanges(context).dropTemporaryObjects();
                } else {
                    new SchemaChanges(context).beforeCommit();
                }
                return 0;
            }
        });
    }

    private long change(PreparedPart part, @Nullable SqlType[] types, @Nullable Object[] values) {
        Command command = part.command;
        context.setParameters(NO_VALUES, 0, NO_VALUES);
        if (command instanceof Command.Copy copy) {
            if (copy.file() == null) {
                throw SqlError.unsupported("COPY FROM STDIN");
            }
            return new CopyFrom(startLoad(requireNonNull(copy.table()), copy.columns()), context)
                    .run(copy, context.files());
        } else if (command instanceof Command.Truncate truncate) {
            new SchemaChanges(context).truncate(truncate);
            return 0;
        } else if (block.readOnly) {
            throw SessionContext.readOnly("a schema change");
        } else if (command instanceof SchemaCommand.CreateIndex index && index.concurrently() && block.isExplicit()) {
            throw new SqlError(
                    SqlState.ACTIVE_SQL_TRANSACTION, "CREATE INDEX CONCURRENTLY cannot run inside a transaction block");
        }
        if (command instanceof SchemaCommand.CreateTableAs create) {
            return createAs(create, part, types, values);
        }
        block.transaction.seeLatest();
        new SchemaChanges(context).run((SchemaCommand) command, part.statement);
        return 0;
    }

    private long copyTo(Command.Copy copy, PreparedPart part, @Nullable SqlType[] types, @Nullable Object[] values) {
        if (copy.file() == null) {
            throw SqlError.unsupported("COPY TO STDOUT");
        }
        block.refreshCatalog();
        PreparedPart query = part.inner(CopyTo.query(copy, context.namespace()));
        BoundStatement bound = runner.start(query, types);
        bound.setParameters(values, part.firstParameter, query.lifted);
        try {
            bound.runPreludes();
            long count;
            try (RowStream rows = requireNonNull(bound.query).open()) {
                count = CopyTo.write(copy, requireNonNull(bound.columns), rows::next, context.files(), context);
            }
            context.pendingChecks().finishStatement();
            runner.endStatement();
            return count;
        } finally {
            bound.clearOutputs();
        }
    }

    private long createAs(
            SchemaCommand.CreateTableAs create,
            PreparedPart part,
            @Nullable SqlType[] types,
            @Nullable Object[] values) {
        SchemaChanges changes = new SchemaChanges(context);
        List<OutputColumn> columns = requireNonNull(runner.plans.bindOnce(part.inner(create.query()), types).columns);
        TableDefinition table = changes.startCreateAs(create, columns, part.statement);
        if (table == null) {
            return 0;
        }
        long count = 0;
        if (create.withData()) {
            FromItem.Table target =
                    new FromItem.Table(new QualifiedName(table.schema(), table.name(), SqlError.NO_POSITION), null);
            Query query = create.query();
            boolean hoisted = query.with() != null;
            // As a subquery, a VALUES list keeps the types that were just given to the table.
            Query source = hoisted ? new Query(null, query.body(), query.order(), query.tail()) : Query.of(query);
            Change insert =
                    new Change.Insert(query.with(), target, List.of(), Change.Overriding.NONE, source, null, List.of());
            BoundStatement bound = runner.plans.bindOnce(part.inner(insert), types);
            synchronized (block.latch) {
                bound.lockTables();
            }
            bound.setParameters(values, part.firstParameter, NO_VALUES);
            count = runner.execute(bound, 0).updateCount();
        }
        changes.finishCreateAs(table);
        return count;
    }

    private Result explain(
            Command.Explain explain, PreparedPart part, @Nullable SqlType[] types, @Nullable Object[] values) {
        if (!(part.command instanceof Query || part.command instanceof Change)) {
            throw SqlError.unsupported("EXPLAIN of this statement");
        }
        boolean analyze = isAnalyze(explain.options());
        BoundStatement bound = runner.start(part, types);
        bound.setParameters(values, part.firstParameter, part.lifted);
        Modification modification = bound.modification;
        ReusablePlan source = modification == null ? bound.query : modification.source();
        List<String> lines = new ArrayList<>();
        try {
            if (analyze && modification == null) {
                bound.runPreludes();
            }
            if (source != null) {
                lines.addAll(explain(source, analyze && modification == null));
            }
            if (modification != null) {
                lines.replaceAll(line -> "  " + line);
                lines.add(
                        0,
                        modification.describe()
                                + (analyze
                                        ? " (actual rows="
                                                + runner.execute(bound, 0).updateCount() + ")"
                                        : ""));
            }
            context.pendingChecks().finishStatement();
        } finally {
            bound.clearOutputs();
        }
        runner.endStatement();
        return SessionCommands.textRows(PLAN_COLUMNS, lines);
    }

    private List<String> explain(ReusablePlan source, boolean analyze) {
        List<String> lines = new ArrayList<>(new RunningQuery(context, source.plan(), Map.of()).explain(analyze));
        if (!source.indexesUsed().isEmpty()) {
            lines.add("While few rows match, looked up in: " + String.join(", ", source.indexesUsed()));
        }
        return lines;
    }

    private static boolean isAnalyze(List<Command.Option> options) {
        boolean analyze = false;
        for (Command.Option option : options) {
            String value = option.value() == null ? "on" : option.value();
            switch (option.name()) {
                case "analyze", "analyse" -> analyze = SettingValues.flag(option.name(), value);
                case "format" -> {
                    if (!value.equalsIgnoreCase("text")) {
                        throw SqlError.unsupported("EXPLAIN in " + value + " format")
                                .at(option.token());
                    }
                }
                // They choose among PostgreSQL's details, and there is one level of detail here.
                case "verbose", "costs", "buffers", "timing", "summary", "settings", "wal" ->
                    SettingValues.flag(option.name(), value);
                default ->
                    throw new SqlError(SqlState.SYNTAX_ERROR, "unrecognized EXPLAIN option \"" + option.name() + "\"")
                            .at(option.token());
            }
        }
        return analyze;
    }
}
