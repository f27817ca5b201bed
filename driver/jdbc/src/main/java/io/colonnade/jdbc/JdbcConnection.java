package io.colonnade.jdbc;

import io.colonnade.error.SqlState;
import io.colonnade.jdbc.convert.Errors;
import io.colonnade.planner.catalog.EnumDefinition;
import io.colonnade.planner.parse.Parser;
import io.colonnade.planner.session.Session;
import io.colonnade.planner.syntax.SessionCommand.Isolation;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.describe.Quoting;
import java.io.InputStream;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Struct;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One session. It unwraps to the {@link Session}, for what JDBC has no words for. */
final class JdbcConnection extends Unwrappable implements Connection {
    static final String APPLICATION_NAME = "ApplicationName";

    final String url;
    final Session session;
    /** The statement that last ran or fetched rows. Only that one can cancel the session's work. */
    volatile @Nullable JdbcStatement active;

    private int holdability = ResultSet.HOLD_CURSORS_OVER_COMMIT;
    private int networkTimeout;
    private int savepoints;

    JdbcConnection(String url, Session session) {
        this.url = url;
        this.session = session;
    }

    Session open() throws SQLException {
        if (session.isClosed()) {
            throw Errors.of(SqlState.CONNECTION_DOES_NOT_EXIST, "This connection has been closed.");
        }
        return session;
    }

    @Override
    public Statement createStatement() throws SQLException {
        return createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
    }

    @Override
    public Statement createStatement(int type, int concurrency) throws SQLException {
        return new JdbcStatement(this, type);
    }

    @Override
    public Statement createStatement(int type, int concurrency, int holding) throws SQLException {
        return createStatement(type, concurrency);
    }

    @Override
    public PreparedStatement prepareStatement(String sql) throws SQLException {
        return prepareStatement(sql, Statement.NO_GENERATED_KEYS);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        return new JdbcPreparedStatement(this, sql, type, null);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holding) throws SQLException {
        return prepareStatement(sql, type, concurrency);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int keys) throws SQLException {
        return new JdbcPreparedStatement(this, sql, ResultSet.TYPE_FORWARD_ONLY, JdbcStatement.keyColumns(keys));
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int @Nullable [] keys) throws SQLException {
        return new JdbcPreparedStatement(this, sql, ResultSet.TYPE_FORWARD_ONLY, JdbcStatement.keyColumns(keys));
    }

    @Override
    public PreparedStatement prepareStatement(String sql, String @Nullable [] keys) throws SQLException {
        return new JdbcPreparedStatement(this, sql, ResultSet.TYPE_FORWARD_ONLY, JdbcStatement.keyColumns(keys));
    }

    @Override
    public CallableStatement prepareCall(String sql) throws SQLException {
        return prepareCall(sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
    }

    @Override
    public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
        return new JdbcCallableStatement(this, sql, type);
    }

    @Override
    public CallableStatement prepareCall(String sql, int type, int concurrency, int holding) throws SQLException {
        return prepareCall(sql, type, concurrency);
    }
    /** The engine reads JDBC's escapes itself. */
    @Override
    public String nativeSQL(String sql) throws SQLException {
        open();
        return sql;
    }

    @Override
    public boolean getAutoCommit() throws SQLException {
        return open().autoCommit();
    }

    @Override
    public void setAutoCommit(boolean on) throws SQLException {
        try {
            open().setAutoCommit(on);
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public void commit() throws SQLException {
        try {
            manual("commit").commit();
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public void rollback() throws SQLException {
        try {
            manual("rollback").rollback();
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public Savepoint setSavepoint() throws SQLException {
        return setSavepoint(null);
    }

    @Override
    public Savepoint setSavepoint(@Nullable String name) throws SQLException {
        JdbcSavepoint savepoint = new JdbcSavepoint(savepoints++, name);
        try {
            manual("establish a savepoint").savepoint(savepoint.name());
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
        return savepoint;
    }

    @Override
    public void rollback(Savepoint savepoint) throws SQLException {
        try {
            open().rollbackTo(nameOf(savepoint));
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public void releaseSavepoint(Savepoint savepoint) throws SQLException {
        try {
            open().release(nameOf(savepoint));
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    private static String nameOf(Savepoint savepoint) throws SQLException {
        return savepoint instanceof JdbcSavepoint own ? own.name() : savepoint.getSavepointName();
    }

    private Session manual(String action) throws SQLException {
        if (open().autoCommit()) {
            throw Errors.of(SqlState.NO_ACTIVE_SQL_TRANSACTION, "Cannot " + action + " when autoCommit is enabled.");
        }
        return session;
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        return open().isReadOnly();
    }

    @Override
    public void setReadOnly(boolean readOnly) throws SQLException {
        try {
            open().setReadOnly(readOnly);
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public int getTransactionIsolation() throws SQLException {
        return switch (open().isolation()) {
            case READ_UNCOMMITTED -> TRANSACTION_READ_UNCOMMITTED;
            case READ_COMMITTED -> TRANSACTION_READ_COMMITTED;
            case REPEATABLE_READ -> TRANSACTION_REPEATABLE_READ;
            case SERIALIZABLE -> TRANSACTION_SERIALIZABLE;
        };
    }

    @Override
    public void setTransactionIsolation(int level) throws SQLException {
        Isolation isolation = switch (level) {
            case TRANSACTION_READ_UNCOMMITTED -> Isolation.READ_UNCOMMITTED;
            case TRANSACTION_READ_COMMITTED -> Isolation.READ_COMMITTED;
            case TRANSACTION_REPEATABLE_READ -> Isolation.REPEATABLE_READ;
            case TRANSACTION_SERIALIZABLE -> Isolation.SERIALIZABLE;
            default -> throw Errors.unsupported("transaction isolation level " + level);
        };
        try {
            open().setIsolation(isolation);
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public void close() {
        session.close();
    }

    @Override
    public void abort(Executor executor) {
        if (!session.isClosed()) {
            session.cancel();
            executor.execute(session::close);
        }
    }

    @Override
    public boolean isClosed() {
        return session.isClosed();
    }

    @Override
    public boolean isValid(int timeout) throws SQLException {
        Errors.requireNotNegative(timeout, "The timeout");
        return !isClosed();
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        open();
        return new JdbcDatabaseMetaData(this);
    }

    @Override
    public String getCatalog() throws SQLException {
        return open().databaseName();
    }
    /** Does nothing, as JDBC asks where a connection cannot change its catalog. */
    @Override
    public void setCatalog(@Nullable String catalog) throws SQLException {
        open();
    }

    @Override
    public @Nullable String getSchema() throws SQLException {
        List<String> path = open().namespace().currentSchemas();
        return path.isEmpty() ? null : path.get(0);
    }

    @Override
    public void setSchema(@Nullable String schema) throws SQLException {
        try {
            open().set("search_path", schema == null ? null : Quoting.identifier(schema));
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }
    /** Warnings belong to the statements that raised them. */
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
    public Map<String, Class<?>> getTypeMap() throws SQLException {
        open();
        return new HashMap<>();
    }

    @Override
    public void setTypeMap(Map<String, Class<?>> map) throws SQLException {
        if (!map.isEmpty()) {
            throw Errors.unsupported("type maps");
        }
    }

    @Override
    public int getHoldability() throws SQLException {
        open();
        return holdability;
    }

    @Override
    public void setHoldability(int holding) throws SQLException {
        if (holding != ResultSet.HOLD_CURSORS_OVER_COMMIT && holding != ResultSet.CLOSE_CURSORS_AT_COMMIT) {
            throw Errors.of(SqlState.INVALID_PARAMETER_VALUE, "Unknown holdability: " + holding);
        }
        holdability = holding;
    }

    @Override
    public int getNetworkTimeout() throws SQLException {
        open();
        return networkTimeout;
    }

    @Override
    public void setNetworkTimeout(Executor executor, int milliseconds) throws SQLException {
        Errors.requireNotNegative(milliseconds, "The timeout");
        networkTimeout = milliseconds;
    }

    @Override
    public Properties getClientInfo() throws SQLException {
        Properties info = new Properties();
        info.setProperty(APPLICATION_NAME, open().setting("application_name"));
        return info;
    }

    @Override
    public @Nullable String getClientInfo(String name) throws SQLException {
        return getClientInfo().getProperty(name);
    }

    @Override
    public void setClientInfo(Properties info) throws SQLClientInfoException {
        setClientInfo(APPLICATION_NAME, info.getProperty(APPLICATION_NAME));
    }

    @Override
    public void setClientInfo(String name, @Nullable String value) throws SQLClientInfoException {
        if (isClosed()) {
            throw new SQLClientInfoException(
                    "This connection has been closed.", SqlState.CONNECTION_DOES_NOT_EXIST.code(), Map.of());
        }
        if (name.equals(APPLICATION_NAME)) {
            session.set("application_name", value == null ? "" : value);
        }
    }

    @Override
    public Array createArrayOf(String typeName, @Nullable Object[] elements) throws SQLException {
        try {
            return JdbcArray.of(this, typeNamed(typeName), elements);
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    private SqlType typeNamed(String name) throws SQLException {
        SqlType builtIn = Types.named(name.toLowerCase(Locale.ROOT), List.of());
        if (builtIn != null) {
            return builtIn.base();
        }
        EnumDefinition own = open().namespace().findType(Parser.qualifiedName(name));
        if (own == null) {
            throw Errors.of(SqlState.INVALID_NAME, "Unable to find an array type for the name " + name + ".");
        }
        return own.type();
    }

    @Override
    public Clob createClob() throws SQLException {
        throw Errors.unsupported("createClob; use setString");
    }

    @Override
    public Blob createBlob() throws SQLException {
        throw Errors.unsupported("createBlob; use setBytes");
    }

    @Override
    public NClob createNClob() throws SQLException {
        throw Errors.unsupported("createNClob; use setString");
    }

    @Override
    public SQLXML createSQLXML() throws SQLException {
        throw Errors.unsupported("XML");
    }

    @Override
    public Struct createStruct(String typeName, Object[] attributes) throws SQLException {
        throw Errors.unsupported("structured types");
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        if (type == ArrowLoader.class) {
            return type.cast((ArrowLoader) this::loadArrow);
        }
        return type == Session.class ? type.cast(open()) : super.unwrap(type);
    }

    private long loadArrow(String table, InputStream stream) throws SQLException {
        try {
            return open().load(table, stream, "arrow");
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type == Session.class || type == ArrowLoader.class || super.isWrapperFor(type);
    }
}
