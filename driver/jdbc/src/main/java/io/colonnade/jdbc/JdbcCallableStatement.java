package io.colonnade.jdbc;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlState;
import io.colonnade.jdbc.convert.Errors;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs a statement, or a function in JDBC's call escape. The only OUT parameter is the function's result. */
final class JdbcCallableStatement extends UnnamedParameters {
    private static final Pattern CALL = Pattern.compile(
            "\\s*\\{\\s*(\\?\\s*=\\s*)?call\\s+([^(}]+)(\\(.*\\))?\\s*}\\s*",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private final boolean hasResultParameter;
    private @Nullable ResultSet output;

    JdbcCallableStatement(JdbcConnection connection, String sql, int resultType) throws SQLException {
        super(connection, asQuery(sql), resultType);
        Matcher call = CALL.matcher(sql);
        hasResultParameter = call.matches() && call.group(1) != null;
    }

    private static String asQuery(String sql) {
        Matcher call = CALL.matcher(sql);
        return call.matches()
                ? "SELECT * FROM " + call.group(2) + (call.group(3) == null ? "()" : call.group(3)) + " AS result"
                : sql;
    }

    @Override
    int markerNumber(int index) {
        return hasResultParameter ? index - 1 : index;
    }

    @Override
    public boolean execute() throws SQLException {
        output = null;
        boolean rows = super.execute();
        if (!hasResultParameter) {
            return rows;
        }
        output = requireNonNull(getResultSet());
        if (!output.next()) {
            throw Errors.of(SqlState.NO_DATA, "The function returned nothing.");
        }
        return false;
    }

    @Override
    public void registerOutParameter(int index, int type) throws SQLException {
        if (!hasResultParameter || index != 1) {
            throw Errors.unsupported("an OUT parameter other than the result in {? = call ...}");
        }
    }

    @Override
    public void registerOutParameter(int index, int type, int scale) throws SQLException {
        registerOutParameter(index, type);
    }

    @Override
    public void registerOutParameter(int index, int type, String typeName) throws SQLException {
        registerOutParameter(index, type);
    }

    @Override
    public boolean wasNull() throws SQLException {
        return output().wasNull();
    }

    private ResultSet output() throws SQLException {
        if (output == null) {
            throw Errors.of(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "No function with a result parameter has been executed.");
        }
        return output;
    }

    @Override
    public @Nullable String getString(int index) throws SQLException {
        return output().getString(index);
    }

    @Override
    public boolean getBoolean(int index) throws SQLException {
        return output().getBoolean(index);
    }

    @Override
    public byte getByte(int index) throws SQLException {
        return output().getByte(index);
    }

    @Override
    public short getShort(int index) throws SQLException {
        return output().getShort(index);
    }

    @Override
    public int getInt(int index) throws SQLException {
        return output().getInt(index);
    }

    @Override
    public long getLong(int index) throws SQLException {
        return output().getLong(index);
    }

    @Override
    public float getFloat(int index) throws SQLException {
        return output().getFloat(index);
    }

    @Override
    public double getDouble(int index) throws SQLException {
        return output().getDouble(index);
    }

    @Deprecated
    @Override
    public @Nullable BigDecimal getBigDecimal(int index, int scale) throws SQLException {
        return output().getBigDecimal(index, scale);
    }

    @Override
    public byte @Nullable [] getBytes(int index) throws SQLException {
        return output().getBytes(index);
    }

    @Override
    public @Nullable Date getDate(int index) throws SQLException {
        return output().getDate(index);
    }

    @Override
    public @Nullable Time getTime(int index) throws SQLException {
        return output().getTime(index);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int index) throws SQLException {
        return output().getTimestamp(index);
    }

    @Override
    public @Nullable Object getObject(int index) throws SQLException {
        return output().getObject(index);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int index) throws SQLException {
        return output().getBigDecimal(index);
    }

    @Override
    public @Nullable Object getObject(int index, Map<String, Class<?>> typeMap) throws SQLException {
        return output().getObject(index, typeMap);
    }

    @Override
    public @Nullable Ref getRef(int index) throws SQLException {
        return output().getRef(index);
    }

    @Override
    public @Nullable Blob getBlob(int index) throws SQLException {
        return output().getBlob(index);
    }

    @Override
    public @Nullable Clob getClob(int index) throws SQLException {
        return output().getClob(index);
    }

    @Override
    public @Nullable Array getArray(int index) throws SQLException {
        return output().getArray(index);
    }

    @Override
    public @Nullable Date getDate(int index, @Nullable Calendar calendar) throws SQLException {
        return output().getDate(index, calendar);
    }

    @Override
    public @Nullable Time getTime(int index, @Nullable Calendar calendar) throws SQLException {
        return output().getTime(index, calendar);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int index, @Nullable Calendar calendar) throws SQLException {
        return output().getTimestamp(index, calendar);
    }

    @Override
    public @Nullable URL getURL(int index) throws SQLException {
        return output().getURL(index);
    }

    @Override
    public @Nullable RowId getRowId(int index) throws SQLException {
        return output().getRowId(index);
    }

    @Override
    public @Nullable NClob getNClob(int index) throws SQLException {
        return output().getNClob(index);
    }

    @Override
    public @Nullable SQLXML getSQLXML(int index) throws SQLException {
        return output().getSQLXML(index);
    }

    @Override
    public @Nullable String getNString(int index) throws SQLException {
        return output().getNString(index);
    }

    @Override
    public @Nullable Reader getNCharacterStream(int index) throws SQLException {
        return output().getNCharacterStream(index);
    }

    @Override
    public @Nullable Reader getCharacterStream(int index) throws SQLException {
        return output().getCharacterStream(index);
    }

    @Override
    public <T> @Nullable T getObject(int index, Class<T> type) throws SQLException {
        return output().getObject(index, type);
    }
}
