package io.colonnade.jdbc;

import io.colonnade.error.SqlState;
import io.colonnade.jdbc.convert.Argument;
import io.colonnade.jdbc.convert.Errors;
import io.colonnade.jdbc.convert.JavaTimes;
import io.colonnade.jdbc.convert.JdbcTypes;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.session.Description;
import io.colonnade.planner.session.ParameterRow;
import io.colonnade.planner.session.Prepared;
import io.colonnade.planner.session.Session;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A statement with parameters. Like PostgreSQL's driver, it reports a fault in the SQL only when it is used. */
class JdbcPreparedStatement extends JdbcStatement implements PreparedStatement {
    private final String sql;
    private final @Nullable List<String> keyColumns;
    private final ParameterValues parameters;
    private final @Nullable Prepared parsed;
    private @Nullable List<ParameterRow> batch;

    JdbcPreparedStatement(JdbcConnection connection, String sql, int resultType, @Nullable List<String> keyColumns)
            throws SQLException {
        super(connection, resultType);
        this.sql = sql;
        this.keyColumns = keyColumns;
        parsed = connection.session.tryPrepare(sql, keyColumns);
        parameters = new ParameterValues(
                parsed != null
                        ? parsed.parameterCount()
                        : sql.length() - sql.replace("?", "").length());
        setPoolable(true);
    }

    private Prepared prepared() throws SQLException {
        return parsed != null ? parsed : prepare(sql, keyColumns);
    }
    /** Which of the statement's markers an index of JDBC stands for. */
    int markerNumber(int index) {
        return index;
    }

    private void set(int index, @Nullable SqlType type, @Nullable Object value) throws SQLException {
        parameters.set(
                markerNumber(index),
                type == Types.VARCHAR && connection.session.sendsUntypedStrings() ? null : type,
                value);
    }

    @Override
    public boolean execute() throws SQLException {
        Prepared prepared = prepared();
        parameters.requireAll();
        return run(prepared, sql, parameters.types(), parameters.values, keyColumns != null);
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        execute();
        return onlyRows();
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        execute();
        return onlyCount();
    }

    @Override
    public int executeUpdate() throws SQLException {
        return narrowed(executeLargeUpdate());
    }

    @Override
    boolean executeText(String other, @Nullable List<String> keys) throws SQLException {
        throw takesNoText();
    }

    @Override
    public void addBatch(String other) throws SQLException {
        throw takesNoText();
    }

    private static SQLException takesNoText() {
        return Errors.of(
                SqlState.WRONG_OBJECT_TYPE, "Can't use query methods that take a query string on a PreparedStatement.");
    }

    @Override
    public void addBatch() throws SQLException {
        batch = batch == null ? new ArrayList<>() : batch;
        batch.add(parameters.snapshot());
    }

    @Override
    public void clearBatch() throws SQLException {
        open();
        batch = null;
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        Session session = begin();
        List<ParameterRow> rows = batch;
        batch = null;
        if (rows == null) {
            return new long[0];
        }
        long[] counts = failedCounts(rows.size());
        try {
            show(session.executeBatch(prepared(), rows, counts, takeTimeoutMillis()), keyColumns != null);
        } catch (SQLException e) {
            throw Errors.inBatch(e, counts);
        } catch (RuntimeException e) {
            throw Errors.inBatch(Errors.from(e, sql), counts);
        } finally {
            collectWarnings();
        }
        return counts;
    }

    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        List<OutputColumn> columns = describe().columns();
        return columns == null ? null : new JdbcResultSetMetaData(connection, columns);
    }

    @Override
    public ParameterMetaData getParameterMetaData() throws SQLException {
        return new JdbcParameterMetaData(describe().parameterTypes());
    }

    private Description describe() throws SQLException {
        try {
            return open().describe(prepared(), parameters.types());
        } catch (RuntimeException e) {
            throw Errors.from(e, sql);
        }
    }

    @Override
    public void clearParameters() {
        parameters.clear();
    }

    @Override
    public void setNull(int index, int code) throws SQLException {
        set(index, JdbcTypes.ofCode(code), null);
    }

    @Override
    public void setNull(int index, int code, @Nullable String typeName) throws SQLException {
        try {
            SqlType named = typeName == null ? null : Types.named(typeName.toLowerCase(Locale.ROOT), List.of());
            set(index, named == null || code == java.sql.Types.ARRAY ? JdbcTypes.ofCode(code) : named.base(), null);
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public void setBoolean(int index, boolean value) throws SQLException {
        set(index, Types.BOOLEAN, value);
    }

    @Override
    public void setByte(int index, byte value) throws SQLException {
        setShort(index, value);
    }

    @Override
    public void setShort(int index, short value) throws SQLException {
        set(index, Types.SMALLINT, (long) value);
    }

    @Override
    public void setInt(int index, int value) throws SQLException {
        set(index, Types.INTEGER, (long) value);
    }

    @Override
    public void setLong(int index, long value) throws SQLException {
        set(index, Types.BIGINT, value);
    }

    @Override
    public void setFloat(int index, float value) throws SQLException {
        set(index, Types.REAL, (double) value);
    }

    @Override
    public void setDouble(int index, double value) throws SQLException {
        set(index, Types.DOUBLE, value);
    }

    @Override
    public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
        setNaturally(index, value, Types.NUMERIC);
    }

    @Override
    public void setString(int index, @Nullable String value) throws SQLException {
        setNaturally(index, value, Types.VARCHAR);
    }

    @Override
    public void setNString(int index, @Nullable String value) throws SQLException {
        setString(index, value);
    }

    @Override
    public void setBytes(int index, byte @Nullable [] value) throws SQLException {
        setNaturally(index, value, Types.BYTEA);
    }

    @Override
    public void setArray(int index, @Nullable Array value) throws SQLException {
        setNaturally(index, value, null);
    }

    @Override
    public void setBlob(int index, @Nullable Blob value) throws SQLException {
        setNaturally(index, value, Types.BYTEA);
    }

    @Override
    public void setClob(int index, @Nullable Clob value) throws SQLException {
        setNaturally(index, value, Types.VARCHAR);
    }

    @Override
    public void setNClob(int index, @Nullable NClob value) throws SQLException {
        setClob(index, value);
    }

    @Override
    public void setObject(int index, @Nullable Object value) throws SQLException {
        setNaturally(index, value, null);
    }

    private void setNaturally(int index, @Nullable Object value, @Nullable SqlType typeOfNull) throws SQLException {
        if (value == null) {
            set(index, typeOfNull, null);
            return;
        }
        try {
            Argument argument = Argument.of(value);
            set(index, argument.type(), argument.value());
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public void setObject(int index, @Nullable Object value, int code) throws SQLException {
        setObject(index, value, code, -1);
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
        setObject(index, value, type, -1);
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType type, int scale) throws SQLException {
        setObject(index, value, type.getVendorTypeNumber(), scale);
    }

    @Override
    public void setObject(int index, @Nullable Object value, int code, int scale) throws SQLException {
        SqlType wanted = JdbcTypes.ofCode(code);
        if (value == null) {
            set(index, wanted, null);
        } else if (value instanceof InputStream stream) {
            setBinaryStream(index, stream);
        } else if (value instanceof Reader reader) {
            setCharacterStream(index, reader);
        } else if (wanted == null && Argument.hasOwnType(value)) {
            setObject(index, value);
        } else {
            try {
                Object converted = Argument.as(value, wanted, connection.session.environment())
                        .value();
                set(
                        index,
                        wanted,
                        converted instanceof BigDecimal exact && scale >= 0
                                ? exact.setScale(scale, RoundingMode.HALF_UP)
                                : converted);
            } catch (RuntimeException e) {
                throw Errors.from(e);
            }
        }
    }

    @Override
    public void setDate(int index, @Nullable Date value) throws SQLException {
        setDate(index, value, null);
    }

    @Override
    public void setTime(int index, @Nullable Time value) throws SQLException {
        setTime(index, value, null);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
        setTimestamp(index, value, null);
    }

    @Override
    public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        setMoment(index, value, calendar);
    }

    @Override
    public void setTime(int index, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        setMoment(index, value, calendar);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar) throws SQLException {
        setMoment(index, value, calendar);
    }

    private void setMoment(int index, java.util.@Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        try {
            set(index, null, value == null ? null : JavaTimes.text(value, calendar));
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream stream) throws SQLException {
        setBytes(index, read(stream, -1));
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream stream, int length) throws SQLException {
        setBinaryStream(index, stream, (long) length);
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream stream, long length) throws SQLException {
        setBytes(index, read(stream, length));
    }

    @Override
    public void setBlob(int index, @Nullable InputStream stream) throws SQLException {
        setBinaryStream(index, stream);
    }

    @Override
    public void setBlob(int index, @Nullable InputStream stream, long length) throws SQLException {
        setBinaryStream(index, stream, length);
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream stream) throws SQLException {
        setAsciiStream(index, stream, -1L);
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream stream, int length) throws SQLException {
        setAsciiStream(index, stream, (long) length);
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream stream, long length) throws SQLException {
        byte[] bytes = read(stream, length);
        setString(index, bytes == null ? null : new String(bytes, StandardCharsets.UTF_8));
    }

    @Deprecated
    @Override
    @SuppressWarnings("InlineMeSuggester")
    public void setUnicodeStream(int index, @Nullable InputStream stream, int length) throws SQLException {
        setAsciiStream(index, stream, length);
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader reader) throws SQLException {
        setCharacterStream(index, reader, -1L);
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader reader, int length) throws SQLException {
        setCharacterStream(index, reader, (long) length);
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader reader, long length) throws SQLException {
        setString(index, reader == null ? null : read(reader, length < 0 ? Long.MAX_VALUE : length));
    }

    @Override
    public void setNCharacterStream(int index, @Nullable Reader reader) throws SQLException {
        setCharacterStream(index, reader);
    }

    @Override
    public void setNCharacterStream(int index, @Nullable Reader reader, long length) throws SQLException {
        setCharacterStream(index, reader, length);
    }

    @Override
    public void setClob(int index, @Nullable Reader reader) throws SQLException {
        setCharacterStream(index, reader);
    }

    @Override
    public void setClob(int index, @Nullable Reader reader, long length) throws SQLException {
        setCharacterStream(index, reader, length);
    }

    @Override
    public void setNClob(int index, @Nullable Reader reader) throws SQLException {
        setCharacterStream(index, reader);
    }

    @Override
    public void setNClob(int index, @Nullable Reader reader, long length) throws SQLException {
        setCharacterStream(index, reader, length);
    }
    /** A negative length reads to the end. */
    private static byte @Nullable [] read(@Nullable InputStream stream, long length) throws SQLException {
        if (stream == null) {
            return null;
        }
        try {
            byte[] bytes =
                    length < 0 ? stream.readAllBytes() : stream.readNBytes((int) Math.min(length, Integer.MAX_VALUE));
            if (bytes.length < length) {
                throw new java.io.EOFException("expected " + length + " bytes, but read only " + bytes.length);
            }
            return bytes;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static String read(Reader reader, long length) throws SQLException {
        StringBuilder text = new StringBuilder();
        char[] buffer = new char[4096];
        try {
            for (int count = 0; count >= 0 && text.length() < length; ) {
                count = reader.read(buffer, 0, (int) Math.min(buffer.length, length - text.length()));
                text.append(buffer, 0, Math.max(0, count));
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        return text.toString();
    }

    private static SQLException unreadable(IOException cause) {
        return new SQLException("Could not read the parameter: " + cause.getMessage(), SqlState.IO_ERROR.code(), cause);
    }

    @Override
    public void setRef(int index, Ref value) throws SQLException {
        throw Errors.unsupported("REF values");
    }

    @Override
    public void setURL(int index, URL value) throws SQLException {
        throw Errors.unsupported("DATALINK values");
    }

    @Override
    public void setRowId(int index, RowId value) throws SQLException {
        throw Errors.unsupported("ROWID values");
    }

    @Override
    public void setSQLXML(int index, SQLXML value) throws SQLException {
        throw Errors.unsupported("XML");
    }
}
