package io.colonnade.jdbc;

import io.colonnade.error.SqlState;
import io.colonnade.jdbc.convert.Errors;
import io.colonnade.planner.bind.results.OutputColumn;
import java.io.InputStream;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The part of a result set that moves between rows and finds columns. */
abstract class ScrollingResultSet extends LabelledResultSet {
    /** Up to so many columns, a search by label is quicker than building a map. */
    private static final int FEW_COLUMNS = 8;

    final JdbcStatement statement;
    final List<OutputColumn> columns;
    final RowCursor cursor;
    private @Nullable Map<String, Integer> numbers;
    private int fetchSize;
    private boolean closed;

    ScrollingResultSet(JdbcStatement statement, List<OutputColumn> columns, RowCursor cursor) {
        this.statement = statement;
        this.columns = columns;
        this.cursor = cursor;
        this.fetchSize = statement.getFetchSize();
    }

    final RowCursor open() throws SQLException {
        if (closed) {
            throw Errors.closed("ResultSet");
        }
        statement.connection.open();
        return cursor;
    }

    private RowCursor scrollable() throws SQLException {
        if (!open().scrollable) {
            throw Errors.of(
                    SqlState.INVALID_CURSOR_STATE,
                    "Operation requires a scrollable ResultSet, but this ResultSet is FORWARD_ONLY.");
        }
        return cursor;
    }
    /** Closes without telling the statement. */
    final void release() {
        closed = true;
        cursor.close();
    }

    @Override
    public final boolean next() throws SQLException {
        return cursor.stepInBatch() || nextBatch();
    }

    private boolean nextBatch() throws SQLException {
        statement.connection.active = statement;
        try {
            return open().stepToNextBatch();
        } catch (RuntimeException e) {
            release();
            throw Errors.from(e);
        }
    }

    private boolean hasNext() throws SQLException {
        try {
            return open().hasNext();
        } catch (RuntimeException e) {
            release();
            throw Errors.from(e);
        }
    }

    @Override
    public void close() {
        if (!closed) {
            release();
            statement.resultSetClosed();
        }
    }

    @Override
    public boolean isClosed() {
        return closed || statement.isClosed();
    }

    @Override
    public int findColumn(String label) throws SQLException {
        open();
        if (numbers == null && columns.size() > FEW_COLUMNS) {
            numbers = new HashMap<>();
        }
        Integer known = numbers == null ? null : numbers.get(label);
        if (known != null) {
            return known;
        }
        int found = 0;
        for (int i = 0; i < columns.size() && found == 0; i++) {
            found = columns.get(i).name().equals(label) ? i + 1 : 0;
        }
        for (int i = 0; i < columns.size() && found == 0; i++) {
            found = columns.get(i).name().equalsIgnoreCase(label) ? i + 1 : 0;
        }
        if (found == 0) {
            throw Errors.of(
                    SqlState.UNDEFINED_COLUMN, "The column name " + label + " was not found in this ResultSet.");
        }
        if (numbers != null) {
            numbers.put(label, found);
        }
        return found;
    }

    @Override
    public ResultSetMetaData getMetaData() throws SQLException {
        open();
        return new JdbcResultSetMetaData(statement.connection, columns);
    }

    @Override
    public Statement getStatement() throws SQLException {
        open();
        return statement;
    }

    @Override
    public boolean isBeforeFirst() throws SQLException {
        return open().row < 0 && hasNext();
    }

    @Override
    public boolean isAfterLast() throws SQLException {
        return open().isAfterLast();
    }

    @Override
    public boolean isFirst() throws SQLException {
        return open().rowNumber() == 1;
    }

    @Override
    public boolean isLast() throws SQLException {
        return open().isOnRow() && !hasNext();
    }

    @Override
    public int getRow() throws SQLException {
        return (int) Math.min(Integer.MAX_VALUE, open().rowNumber());
    }

    @Override
    public void beforeFirst() throws SQLException {
        absolute(0);
    }

    @Override
    public void afterLast() throws SQLException {
        scrollable().moveTo(cursor.size());
    }

    @Override
    public boolean first() throws SQLException {
        return absolute(1);
    }

    @Override
    public boolean last() throws SQLException {
        return absolute(-1);
    }

    @Override
    public boolean absolute(int number) throws SQLException {
        return scrollable().moveTo(number < 0 ? cursor.size() + number : number - 1);
    }

    @Override
    public boolean relative(int rows) throws SQLException {
        return scrollable().moveTo((long) cursor.row + rows);
    }

    @Override
    public boolean previous() throws SQLException {
        return relative(-1);
    }

    @Override
    public int getType() throws SQLException {
        return open().scrollable ? TYPE_SCROLL_INSENSITIVE : TYPE_FORWARD_ONLY;
    }

    @Override
    public int getHoldability() {
        return HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public int getFetchDirection() {
        return FETCH_FORWARD;
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        if (direction != FETCH_FORWARD) {
            scrollable();
        }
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
    public @Nullable SQLWarning getWarnings() throws SQLException {
        open();
        return null;
    }

    @Override
    public void clearWarnings() throws SQLException {
        open();
    }

    @Override
    public @Nullable String getCursorName() throws SQLException {
        open();
        return null;
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return type == ArrowResult.class ? type.cast((ArrowResult) this::arrowStream) : super.unwrap(type);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type == ArrowResult.class || super.isWrapperFor(type);
    }

    private InputStream arrowStream() throws SQLException {
        open();
        try {
            return new ArrowResultStream(this);
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }
}
