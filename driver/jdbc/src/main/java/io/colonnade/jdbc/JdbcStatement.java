package io.colonnade.jdbc;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.jdbc.convert.Errors;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.parse.Parser;
import io.colonnade.planner.session.Prepared;
import io.colonnade.planner.session.Result;
import io.colonnade.planner.session.Session;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.describe.Quoting;
import io.colonnade.storage.vector.Batch;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs SQL text, and steps through its results. */
class JdbcStatement extends Unwrappable implements Statement {
    private static final @Nullable SqlType[] NO_TYPES = {};
    private static final @Nullable Object[] NO_VALUES = {};

    final JdbcConnection connection;
    private final int resultType;
    private @Nullable List<String> batch;
    private @Nullable Result current;
    private @Nullable JdbcResultSet rows;
    private @Nullable JdbcResultSet keys;
    private @Nullable SQLWarning warnings;
    private long updateCount = -1;
    private long maxRows;
    private int maxFieldSize;
    private int timeoutSeconds;
    private long parseMillis;
    private int fetchSize;
    private int fetchDirection = ResultSet.FETCH_FORWARD;
    private boolean poolable;
    private boolean closeOnCompletion;
    private boolean closed;

    JdbcStatement(JdbcConnection connection, int resultType) throws SQLException {
        connection.open();
        this.connection = connection;
        this.resultType = resultType == ResultSet.TYPE_FORWARD_ONLY ? resultType : ResultSet.TYPE_SCROLL_INSENSITIVE;
    }
    /** The columns to return as generated keys: null for none, and empty for all. */
    static @Nullable List<String> keyColumns(int flag) {
        return flag == RETURN_GENERATED_KEYS ? List.of() : null;
    }

    static @Nullable List<String> keyColumns(String @Nullable [] names) {
        return names == null ? List.of() : names.length == 0 ? null : List.of(names);
    }

    static @Nullable List<String> keyColumns(int @Nullable [] numbers) throws SQLException {
        if (numbers != null && numbers.length > 0) {
            throw Errors.unsupported("generated keys by column index");
        }
        return null;
    }

    final Session open() throws SQLException {
        if (closed) {
            throw Errors.closed("statement");
        }
        return connection.open();
    }

    final Prepared prepare(String sql, @Nullable List<String> keyColumns) throws SQLException {
        long start = timeoutSeconds == 0 ? 0 : System.nanoTime();
        try {
            Prepared prepared = begin().prepare(sql, keyColumns, takeTimeoutMillis());
            parseMillis = timeoutSeconds == 0 ? 0 : (System.nanoTime() - start) / 1_000_000;
            return prepared;
        } catch (RuntimeException e) {
            throw Errors.from(e, sql);
        }
    }
    /** Runs a statement, and returns whether its first result has rows. */
    final boolean run(
            Prepared prepared, String sql, @Nullable SqlType[] types, @Nullable Object[] values, boolean returnsKeys)
            throws SQLException {
        Session session = begin();
        try {
            return show(session.execute(prepared, types, values, maxRows, takeTimeoutMillis()), returnsKeys);
        } catch (RuntimeException e) {
            throw Errors.from(e, sql);
        } finally {
            collectWarnings();
        }
    }
    /** Drops what the last execution left, and becomes the statement that {@link #cancel} can reach. */
    final Session begin() throws SQLException {
        Session session = open();
        dropResults();
        warnings = null;
        connection.active = this;
        return session;
    }

    /** What parsing has left of the timeout; zero for no limit. */
    final long takeTimeoutMillis() {
        long left = timeoutSeconds == 0 ? 0 : Math.max(1, timeoutSeconds * 1000L - parseMillis);
        parseMillis = 0;
        return left;
    }

    final void collectWarnings() {
        List<SqlError> notices = connection.session.takeNotices();
        for (int i = 0; i < notices.size(); i++) {
            SQLWarning warning = new SQLWarning(
                    notices.get(i).getMessage(), notices.get(i).state().code());
            if (warnings == null) {
                warnings = warning;
            } else {
                warnings.setNextWarning(warning);
            }
        }
    }

    final boolean show(@Nullable Result result, boolean returnsKeys) {
        current = result;
        rows = null;
        updateCount = result == null ? -1 : result.updateCount();
        List<OutputColumn> columns = result == null ? null : result.columns();
        if (result == null || columns == null) {
            return false;
        }
        JdbcResultSet shown = new JdbcResultSet(
                this,
                columns,
                new RowCursor(result, columns, resultType != ResultSet.TYPE_FORWARD_ONLY, connection.session));
        if (returnsKeys && updateCount >= 0) {
            keys = shown;
            return false;
        }
        rows = shown;
        updateCount = -1;
        return true;
    }

    private void dropResults() {
        if (rows != null) {
            rows.release();
            rows = null;
        }
        if (keys != null) {
            keys.release();
            keys = null;
        }
        for (; current != null; current = current.following()) {
            current.close();
        }
        updateCount = -1;
    }

    final ResultSet onlyRows() throws SQLException {
        if (rows == null) {
            throw Errors.of(SqlState.NO_DATA, "No results were returned by the query.");
        }
        if (current != null && current.following() != null) {
            throw Errors.of(SqlState.TOO_MANY_RESULTS, "Multiple ResultSets were returned by the query.");
        }
        return rows;
    }

    final long onlyCount() throws SQLException {
        for (Result result = current; result != null; result = result.following()) {
            if (result.columns() != null && keys == null) {
                throw Errors.of(SqlState.TOO_MANY_RESULTS, "A result was returned when none was expected.");
            }
        }
        return Math.max(0, updateCount);
    }

    static int narrowed(long count) {
        return count > Integer.MAX_VALUE ? SUCCESS_NO_INFO : (int) count;
    }

    static long[] failedCounts(int size) {
        long[] counts = new long[size];
        Arrays.fill(counts, EXECUTE_FAILED);
        return counts;
    }

    final void resultSetClosed() {
        if (closeOnCompletion) {
            close();
        }
    }

    /** In a plain statement, a question mark is one of the operators of {@code jsonb}. */
    private static String plain(String sql) {
        return sql.indexOf('?') < 0 ? sql : Parser.withoutMarkers(sql);
    }

    boolean executeText(String text, @Nullable List<String> keyColumns) throws SQLException {
        String sql = plain(text);
        Prepared prepared = prepare(sql, keyColumns);
        if (prepared.parameterCount() > 0) {
            throw Errors.of(SqlState.UNDEFINED_PARAMETER, "A statement with parameters needs a PreparedStatement.");
        }
        return run(prepared, sql, NO_TYPES, NO_VALUES, keyColumns != null);
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return executeText(sql, null);
    }

    @Override
    public boolean execute(String sql, int flag) throws SQLException {
        return executeText(sql, keyColumns(flag));
    }

    @Override
    public boolean execute(String sql, int[] numbers) throws SQLException {
        return executeText(sql, keyColumns(numbers));
    }

    @Override
    public boolean execute(String sql, String[] names) throws SQLException {
        return executeText(sql, keyColumns(names));
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        execute(sql);
        return onlyRows();
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        execute(sql);
        return onlyCount();
    }

    @Override
    public long executeLargeUpdate(String sql, int flag) throws SQLException {
        execute(sql, flag);
        return onlyCount();
    }

    @Override
    public long executeLargeUpdate(String sql, int[] numbers) throws SQLException {
        execute(sql, numbers);
        return onlyCount();
    }

    @Override
    public long executeLargeUpdate(String sql, String[] names) throws SQLException {
        execute(sql, names);
        return onlyCount();
    }

    @Override
    public int executeUpdate(String sql) throws SQLException {
        return narrowed(executeLargeUpdate(sql));
    }

    @Override
    public int executeUpdate(String sql, int flag) throws SQLException {
        return narrowed(executeLargeUpdate(sql, flag));
    }

    @Override
    public int executeUpdate(String sql, int[] numbers) throws SQLException {
        return narrowed(executeLargeUpdate(sql, numbers));
    }

    @Override
    public int executeUpdate(String sql, String[] names) throws SQLException {
        return narrowed(executeLargeUpdate(sql, names));
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        open();
        batch = batch == null ? new ArrayList<>() : batch;
        batch.add(plain(sql));
    }

    @Override
    public void clearBatch() throws SQLException {
        open();
        batch = null;
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        Session session = begin();
        List<String> statements = batch == null ? List.of() : batch;
        batch = null;
        long[] counts = failedCounts(statements.size());
        try {
            session.executeBatch(statements, counts, takeTimeoutMillis());
        } catch (RuntimeException e) {
            throw Errors.inBatch(Errors.from(e), counts);
        } finally {
            collectWarnings();
        }
        return counts;
    }

    @Override
    public int[] executeBatch() throws SQLException {
        long[] large = executeLargeBatch();
        int[] counts = new int[large.length];
        for (int i = 0; i < counts.length; i++) {
            counts[i] = narrowed(large[i]);
        }
        return counts;
    }

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        open();
        return rows;
    }

    @Override
    public long getLargeUpdateCount() throws SQLException {
        open();
        return updateCount;
    }

    @Override
    public int getUpdateCount() throws SQLException {
        return narrowed(getLargeUpdateCount());
    }

    @Override
    public boolean getMoreResults() throws SQLException {
        return getMoreResults(CLOSE_CURRENT_RESULT);
    }

    @Override
    public boolean getMoreResults(int mode) throws SQLException {
        open();
        if (rows != null && mode != KEEP_CURRENT_RESULT) {
            rows.release();
        }
        try {
            return show(current == null ? null : current.following(), false);
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public ResultSet getGeneratedKeys() throws SQLException {
        open();
        return keys != null ? keys : JdbcResultSet.of(this, List.of(), Batch.of(0));
    }

    @Override
    public void cancel() {
        if (connection.active == this && !closed) {
            connection.session.cancel();
        }
    }

    @Override
    public void close() {
        closed = true;
        dropResults();
    }

    @Override
    public boolean isClosed() {
        return closed || connection.isClosed();
    }

    @Override
    public void closeOnCompletion() throws SQLException {
        open();
        closeOnCompletion = true;
    }

    @Override
    public boolean isCloseOnCompletion() throws SQLException {
        open();
        return closeOnCompletion;
    }

    @Override
    public Connection getConnection() throws SQLException {
        open();
        return connection;
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        open();
        return warnings;
    }

    @Override
    public void clearWarnings() {
        warnings = null;
    }

    @Override
    public long getLargeMaxRows() throws SQLException {
        open();
        return maxRows;
    }

    @Override
    public void setLargeMaxRows(long count) throws SQLException {
        open();
        Errors.requireNotNegative(count, "The maximum number of rows");
        maxRows = count;
    }

    @Override
    public int getMaxRows() throws SQLException {
        return (int) Math.min(Integer.MAX_VALUE, getLargeMaxRows());
    }

    @Override
    public void setMaxRows(int count) throws SQLException {
        setLargeMaxRows(count);
    }

    @Override
    public int getMaxFieldSize() {
        return maxFieldSize;
    }

    @Override
    public void setMaxFieldSize(int size) throws SQLException {
        Errors.requireNotNegative(size, "The maximum field size");
        maxFieldSize = size;
    }

    @Override
    public int getQueryTimeout() throws SQLException {
        open();
        return timeoutSeconds;
    }

    @Override
    public void setQueryTimeout(int seconds) throws SQLException {
        open();
        Errors.requireNotNegative(seconds, "The query timeout");
        timeoutSeconds = seconds;
    }

    @Override
    public int getFetchSize() {
        return fetchSize;
    }

    @Override
    public void setFetchSize(int size) throws SQLException {
        Errors.requireNotNegative(size, "The fetch size");
        fetchSize = size;
    }

    @Override
    public int getFetchDirection() {
        return fetchDirection;
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        if (direction < ResultSet.FETCH_FORWARD || direction > ResultSet.FETCH_UNKNOWN) {
            throw Errors.of(SqlState.INVALID_PARAMETER_VALUE, "Invalid fetch direction: " + direction);
        }
        fetchDirection = direction;
    }

    @Override
    public int getResultSetType() {
        return resultType;
    }

    @Override
    public int getResultSetConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public int getResultSetHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }
    /** Braces mean nothing else in this dialect, so escapes are always read. */
    @Override
    public void setEscapeProcessing(boolean enabled) throws SQLException {
        open();
    }
    /** Does nothing, as JDBC asks where there are no positioned updates. */
    @Override
    public void setCursorName(String name) throws SQLException {
        open();
    }

    @Override
    public boolean isPoolable() {
        return poolable;
    }

    @Override
    public void setPoolable(boolean wanted) {
        poolable = wanted;
    }

    @Override
    public String enquoteIdentifier(String name, boolean always) {
        return always ? '"' + name.replace("\"", "\"\"") + '"' : Quoting.identifier(name);
    }
}
