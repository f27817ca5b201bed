package io.colonnade.planner.session;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.Namespace;
import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.parse.Parser;
import io.colonnade.planner.settings.ConnectionRequest;
import io.colonnade.planner.settings.SettingValues;
import io.colonnade.planner.settings.Settings;
import io.colonnade.planner.syntax.SessionCommand;
import io.colonnade.planner.transfer.CopyFrom;
import io.colonnade.planner.types.SqlType;
import io.colonnade.resource.MemoryAccount;
import io.colonnade.resource.Progress;
import io.colonnade.storage.vector.Vector;
import java.io.InputStream;
import java.util.List;
import java.util.Properties;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One connection to a database. Calls take turns, except {@link #cancel}. Every failure is a {@link SqlError} whose
 * position, if it has one, is a character offset from zero; inside a transaction it fails the transaction.
 */
public final class Session implements AutoCloseable {

    /** Where a small test may come, it is an anonymous class: the first lambda in a JVM takes many milliseconds. */
    private interface Call<T> {
        T run();
    }

    // Also the monitor by which calls take turns.
    private final SessionContext context;
    private final TransactionBlock block;
    private final StatementRunner runner;
    private final PreparedTexts prepared = new PreparedTexts();
    private volatile boolean closed;

    private Session(SessionContext context) {
        this.context = context;
        block = context.block;
        runner = new StatementRunner(context);
    }

    public static Session open(String url, Properties properties) {
        Parser.warmUp();
        ConnectionRequest request = new ConnectionRequest(url, properties);
        Database database = Database.attach(request);
        SessionContext context = new SessionContext(database, request);
        SqlError warning = database.warning();
        if (warning != null) {
            context.notices.add(warning);
        }
        return new Session(context);
    }

    /** Parses a text of any number of statements. */
    public Prepared prepare(String sql) {
        return prepare(sql, null, 0);
    }

    /**
     * Given {@code keyColumns}, an INSERT, UPDATE or DELETE without RETURNING returns those, or all if there are none. A
     * timeout of zero means no limit.
     */
    public Prepared prepare(String sql, @Nullable List<String> keyColumns, long timeoutMillis) {
        return requireNonNull(prepareText(sql, keyColumns, timeoutMillis, false));
    }

    /** Like {@code prepare}, but a text with a fault gives null and leaves the transaction alone. */
    public @Nullable Prepared tryPrepare(String sql, @Nullable List<String> keyColumns) {
        return prepareText(sql, keyColumns, 0, true);
    }

    /** A null type is for the statement to decide. The columns are those of the first statement. */
    public Description describe(Prepared text, @Nullable SqlType[] types) {
        return call(0, false, new Call<Description>() {
            @Override
            public Description run() {
                return new ScriptRunner(runner).describe(text, types);
            }
        });
    }

    /**
     * Runs a text; under autocommit all its statements commit together.
     *
     * @param values Java values; where the type is null, a text to be read as whatever type the statement needs
     * @param maxRows zero for no limit, as for the timeout
     */
    public Result execute(
            Prepared text, @Nullable SqlType[] types, @Nullable Object[] values, long maxRows, long timeoutMillis) {
        // The same steps as in call, written out to spare small statements an object.
        synchronized (context) {
            requireOpen();
            try {
                runner.startCall(timeoutMillis, text.parts.length > 1);
                Result result = text.parts.length == 1
                        ? runner.run(text.parts[0], types, values, maxRows)
                        : new ScriptRunner(runner).run(text, types, values, maxRows);
                runner.finishCall();
                return result;
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
                throw runner.fail(e);
            }
        }
    }

    /** Runs a text once for each row, and fills in the counts of those that succeed. Under autocommit it is atomic. */
    public Result executeBatch(Prepared text, List<ParameterRow> rows, long[] counts, long timeoutMillis) {
        return call(timeoutMillis, true, new Call<Result>() {
            @Override
            public Result run() {
                return new ScriptRunner(runner).runBatch(text, rows, counts);
            }
        });
    }

    /** Runs each text, and fills in the counts of those that succeed. Under autocommit it is atomic. */
    public void executeBatch(List<String> texts, long[] counts, long timeoutMillis) {
        call(timeoutMillis, true, new Call<Result>() {
            @Override
            public Result run() {
                return new ScriptRunner(runner).runBatch(texts, counts);
            }
        });
    }

    /** Starts a load of a table, named as in SQL. Without column names it takes every column that is not generated. */
    public Appender appender(String table, String... columns) {
        synchronized (context) {
            requireOpen();
            block.refreshCatalog();
            return new Appender(this, table, columns, context);
        }
    }

    /** Loads a table, named as in SQL, from a stream in a file format, as one statement. Returns the number of rows. */
    public long load(String table, InputStream stream, String format) {
        return load(() -> new CopyFrom(runner.utilities().startLoad(Parser.qualifiedName(table), List.of()), context)
                .run(stream, format));
    }

    /** Lets SQL use any file that the process may. It is for a program whose user writes the SQL; no URL can do this. */
    public void allowAllFiles() {
        synchronized (context) {
            context.allowAllFiles();
        }
    }

    long load(Appender appender, Vector[] values) {
        return load(() -> appender.insert(runner.utilities(), values));
    }

    private long load(UtilityRunner.Work work) {
        return call(0, false, () -> {
            block.enter();
            block.requireUsable();
            return runner.utilities().retrying(work);
        });
    }

    public boolean autoCommit() {
        return block.autoCommit;
    }

    /** A change of mode commits the open transaction. */
    public void setAutoCommit(boolean on) {
        synchronized (context) {
            if (on != block.autoCommit) {
                commit();
                block.autoCommit = on;
            }
        }
    }

    public boolean inTransaction() {
        return block.isExplicit();
    }

    /** A transaction that has failed is rolled back, as PostgreSQL does. */
    public void commit() {
        synchronized (context) {
            requireOpen();
            try {
                if (block.isExplicit()) {
                    runner.startCall(0, false);
                    runner.commit();
                    runner.finishCall();
                }
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
                throw runner.fail(e);
            }
        }
    }

    public void rollback() {
        synchronized (context) {
            requireOpen();
            runner.rollBack();
        }
    }

    public void savepoint(String name) {
        run(new SessionCommand.Savepoint(name));
    }

    public void rollbackTo(String name) {
        run(new SessionCommand.RollbackTo(name));
    }

    public void release(String name) {
        run(new SessionCommand.Release(name));
    }

    public SessionCommand.Isolation isolation() {
        synchronized (context) {
            return block.isExplicit() ? block.isolation : block.settings.isolation;
        }
    }

    /** For the transactions to come. */
    public void setIsolation(SessionCommand.Isolation level) {
        synchronized (context) {
            requireIdle("isolation level");
            if (level != block.settings.isolation) {
                set(Settings.DEFAULT_ISOLATION, SettingValues.text(level));
            }
        }
    }

    public boolean isReadOnly() {
        return block.readOnlyHint || block.isAlwaysReadOnly();
    }

    /** For the transactions to come, while autocommit is off. */
    public void setReadOnly(boolean readOnly) {
        synchronized (context) {
            requireIdle("read-only property");
            block.readOnlyHint = readOnly;
        }
    }

    /** As SHOW gives it. */
    public String setting(String name) {
        synchronized (context) {
            String value = context.environment.setting(name);
            if (value == null) {
                throw Settings.unknown(name);
            }
            return value;
        }
    }

    /** As {@code set_config}: it starts no transaction, but is part of one that is open. */
    public void set(String name, @Nullable String value) {
        synchronized (context) {
            requireOpen();
            context.environment.changeSetting(name, value, false);
        }
    }

    /** The notices and warnings since the last call. */
    public List<SqlError> takeNotices() {
        return context.takeNotices();
    }

    /** Has the statements that follow report how far they are; null ends that. */
    public void watch(@Nullable Progress progress) {
        context.progress = progress;
    }

    /** Stops the running statement, if there is one. Any thread may call it. */
    public void cancel() {
        context.cancellation().cancel();
    }

    /** Empty for a private database. */
    public String databaseName() {
        return context.database.name;
    }

    /** Calls on this session that fail in the caller's own way. */
    public interface Queries<T, E extends Exception> {
        T run() throws E;
    }
    /** Runs queries on the system views that ask only about the relations whose names pass a test. */
    public <T, E extends Exception> T describing(Predicate<String> names, Queries<T, E> queries) throws E {
        synchronized (context) {
            context.environment.describedNames = names;
            try {
                return queries.run();
            } finally {
                context.environment.describedNames = null;
            }
        }
    }
    /** Whether the URL asks that strings be sent as parameters without a type. */
    public boolean sendsUntypedStrings() {
        return context.request.untypedStrings;
    }

    /** For rows that the caller keeps, within this connection's budget. */
    public MemoryAccount newMemoryAccount() {
        return context.memory().sibling();
    }

    public Environment environment() {
        return context.environment;
    }

    /** The catalog and the search path as they now are. */
    public Namespace namespace() {
        synchronized (context) {
            requireOpen();
            block.refreshCatalog();
            return context.namespace();
        }
    }

    public boolean isClosed() {
        return closed;
    }

    /** Stops any running statement, rolls back, and drops the session's temporary objects. */
    @Override
    public void close() {
        cancel();
        synchronized (context) {
            if (!closed) {
                closed = true;
                prepared.clear();
                runner.close();
            }
        }
    }

    private @Nullable Prepared prepareText(
            String sql, @Nullable List<String> keyColumns, long timeoutMillis, boolean quietly) {
        synchronized (context) {
            requireOpen();
            Prepared known = prepared.find(sql, keyColumns);
            if (known != null) {
                return known;
            }
            try {
                runner.startCall(timeoutMillis, false);
                return prepared.parse(sql, keyColumns);
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
                if (quietly) {
                    return null;
                }
                block.enter();
                throw runner.fail(e);
            } finally {
                context.cancellation().leave();
            }
        }
    }

    private void run(SessionCommand command) {
        call(0, false, new Call<Result>() {
            @Override
            public Result run() {
                block.enter();
                return new SessionCommands(context, runner).run(command);
            }
        });
    }

    /** Takes the session's turn, starts the clock, commits under autocommit, and fails the transaction on an error. */
    private <T> T call(long timeoutMillis, boolean severalStatements, Call<T> work) {
        synchronized (context) {
            requireOpen();
            try {
                runner.startCall(timeoutMillis, severalStatements);
                T result = work.run();
                runner.finishCall();
                return result;
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
                throw runner.fail(e);
            }
        }
    }

    private void requireIdle(String what) {
        requireOpen();
        if (block.isExplicit()) {
            throw new SqlError(
                    SqlState.ACTIVE_SQL_TRANSACTION,
                    "cannot change the transaction " + what + " in the middle of a transaction");
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new SqlError(SqlState.CONNECTION_DOES_NOT_EXIST, "this connection has been closed");
        }
    }
}
