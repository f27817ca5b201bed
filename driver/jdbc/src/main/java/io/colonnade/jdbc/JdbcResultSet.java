package io.colonnade.jdbc;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlState;
import io.colonnade.jdbc.convert.Cell;
import io.colonnade.jdbc.convert.Errors;
import io.colonnade.jdbc.convert.JavaTimes;
import io.colonnade.jdbc.convert.JdbcTypes;
import io.colonnade.jdbc.convert.TextReader;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.IntegerType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Vector;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.jspecify.annotations.Nullable;

/** The getters. Each reads its own types straight from the vector, and leaves other pairs to {@link Cell}. */
final class JdbcResultSet extends ScrollingResultSet {
    private final SqlType[] types;
    private @Nullable TextReader @Nullable [] textReaders;
    private @Nullable TimeZone defaultZone;
    private boolean wasNull;

    JdbcResultSet(JdbcStatement statement, List<OutputColumn> columns, RowCursor cursor) {
        super(statement, columns, cursor);
        types = new SqlType[columns.size()];
        for (int i = 0; i < types.length; i++) {
            types[i] = columns.get(i).type();
        }
    }

    static JdbcResultSet of(JdbcStatement statement, List<OutputColumn> columns, Batch rows) {
        return new JdbcResultSet(statement, columns, new RowCursor(rows, columns));
    }
    /** The column's vector, or null if the current row is NULL there. */
    private @Nullable Vector present(int index) throws SQLException {
        if (!cursor.isOnRow() || index < 1 || index > types.length) {
            throw unreadable(index);
        }
        try {
            Vector vector = cursor.vector(index - 1);
            wasNull = vector.isNull(cursor.row);
            return wasNull ? null : vector;
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    private SQLException unreadable(int index) throws SQLException {
        return open().isOnRow()
                ? Errors.badIndex(index, types.length)
                : Errors.of(
                        SqlState.INVALID_CURSOR_STATE,
                        "ResultSet not positioned properly, perhaps you need to call next.");
    }

    private Cell cell(int index, Vector vector) {
        SqlType type = types[index - 1];
        return new Cell(
                type, requireNonNull(type.valueAt(vector, cursor.row)), statement.connection.session.environment());
    }

    private TimeZone zone(@Nullable Calendar calendar) {
        if (calendar != null) {
            return calendar.getTimeZone();
        }
        defaultZone = defaultZone == null ? TimeZone.getDefault() : defaultZone;
        return defaultZone;
    }

    @Override
    public boolean wasNull() throws SQLException {
        open();
        return wasNull;
    }

    @Override
    public @Nullable String getString(int index) throws SQLException {
        try {
            Vector vector = present(index);
            if (vector == null) {
                return null;
            }
            TypeId id = types[index - 1].id();
            if ((id != TypeId.TEXT && id != TypeId.VARCHAR) || statement.getMaxFieldSize() > 0) {
                String text = cell(index, vector).text();
                return types[index - 1].category() == TypeId.Category.STRING
                        ? text.substring(0, limited(text.length()))
                        : text;
            }
            if (vector instanceof DictionaryVector coded && TextReader.suits(coded)) {
                return textReader(index).read(coded, cursor.row);
            }
            return TextReader.decode(vector.entries(), vector.entryOf(cursor.row));
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    private TextReader textReader(int index) {
        textReaders = textReaders == null ? new TextReader[types.length] : textReaders;
        TextReader reader = textReaders[index - 1];
        if (reader == null) {
            reader = new TextReader();
            textReaders[index - 1] = reader;
        }
        return reader;
    }

    private int limited(int length) {
        return statement.getMaxFieldSize() > 0 ? Math.min(length, statement.getMaxFieldSize()) : length;
    }

    @Override
    public boolean getBoolean(int index) throws SQLException {
        try {
            Vector vector = present(index);
            return vector != null
                    && (types[index - 1] == Types.BOOLEAN
                            ? vector.getLong(cursor.row) != 0
                            : cell(index, vector).truth());
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public byte getByte(int index) throws SQLException {
        return (byte) whole(index, Byte.MAX_VALUE, "byte");
    }

    @Override
    public short getShort(int index) throws SQLException {
        return (short) whole(index, Short.MAX_VALUE, "short");
    }

    @Override
    public int getInt(int index) throws SQLException {
        return (int) whole(index, Integer.MAX_VALUE, "int");
    }

    @Override
    public long getLong(int index) throws SQLException {
        return whole(index, Long.MAX_VALUE, "long");
    }

    private long whole(int index, long greatest, String javaType) throws SQLException {
        try {
            Vector vector = present(index);
            if (vector == null) {
                return 0;
            }
            long value = types[index - 1] instanceof IntegerType
                    ? vector.getLong(cursor.row)
                    : cell(index, vector).whole(javaType);
            if (value > greatest || value < -greatest - 1) {
                throw cell(index, vector).badValue(javaType);
            }
            return value;
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public float getFloat(int index) throws SQLException {
        return (float) getDouble(index);
    }

    @Override
    public double getDouble(int index) throws SQLException {
        try {
            Vector vector = present(index);
            if (vector == null) {
                return 0;
            }
            return types[index - 1] instanceof FloatType
                    ? FloatType.toDouble(vector.getLong(cursor.row))
                    : cell(index, vector).approximate();
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int index) throws SQLException {
        try {
            Vector vector = present(index);
            if (vector == null) {
                return null;
            }
            return types[index - 1] instanceof NumericType numeric && vector instanceof LongVector
                    ? numeric.toDecimal(vector.getLong(cursor.row))
                    : cell(index, vector).exact("BigDecimal");
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Deprecated
    @Override
    public @Nullable BigDecimal getBigDecimal(int index, int scale) throws SQLException {
        BigDecimal value = getBigDecimal(index);
        return value == null ? null : value.setScale(scale, RoundingMode.HALF_EVEN);
    }

    @Override
    public byte @Nullable [] getBytes(int index) throws SQLException {
        try {
            Vector vector = present(index);
            if (vector == null) {
                return null;
            }
            Cell cell = cell(index, vector);
            byte[] bytes =
                    cell.value() instanceof byte[] raw ? raw : cell.text().getBytes(StandardCharsets.UTF_8);
            return Arrays.copyOf(bytes, limited(bytes.length));
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public @Nullable Date getDate(int index) throws SQLException {
        return getDate(index, null);
    }

    @Override
    public @Nullable Time getTime(int index) throws SQLException {
        return getTime(index, null);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int index) throws SQLException {
        return getTimestamp(index, null);
    }

    @Override
    public @Nullable Date getDate(int index, @Nullable Calendar calendar) throws SQLException {
        Vector vector = present(index);
        if (vector == null) {
            return null;
        }
        try {
            long day = types[index - 1] == Types.DATE
                    ? vector.getLong(cursor.row)
                    : DateTimes.dayOf(cell(index, vector).local(zone(calendar)));
            return new Date(JavaTimes.millis(DateTimes.startOf(day), zone(calendar)));
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public @Nullable Time getTime(int index, @Nullable Calendar calendar) throws SQLException {
        try {
            Vector vector = present(index);
            return vector == null ? null : cell(index, vector).time(zone(calendar));
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public @Nullable Timestamp getTimestamp(int index, @Nullable Calendar calendar) throws SQLException {
        try {
            Vector vector = present(index);
            return vector == null ? null : cell(index, vector).timestamp(zone(calendar));
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public @Nullable Array getArray(int index) throws SQLException {
        try {
            Vector vector = present(index);
            if (vector == null) {
                return null;
            }
            Cell cell = cell(index, vector);
            if (cell.type().id() != TypeId.ARRAY) {
                throw cell.notConvertible(Array.class);
            }
            return new JdbcArray(statement.connection, cell.type(), ArrayType.elements(cell.value()));
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public @Nullable Object getObject(int index) throws SQLException {
        try {
            Vector vector = present(index);
            if (vector == null) {
                return null;
            }
            return switch (types[index - 1].id()) {
                case BOOLEAN -> Boolean.valueOf(vector.getLong(cursor.row) != 0);
                case SMALLINT, INTEGER -> Integer.valueOf((int) vector.getLong(cursor.row));
                case BIGINT, OID -> Long.valueOf(vector.getLong(cursor.row));
                case NUMERIC -> getBigDecimal(index);
                case REAL -> Float.valueOf(getFloat(index));
                case DOUBLE -> Double.valueOf(getDouble(index));
                case BYTEA -> getBytes(index);
                case DATE -> getDate(index);
                case TIME -> getTime(index);
                case TIMESTAMP, TIMESTAMPTZ -> getTimestamp(index);

                case ARRAY -> getArray(index);
                default ->
                    JdbcTypes.javaClass(types[index - 1]) == String.class
                            ? getString(index)
                            : cell(index, vector).value();
            };
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public @Nullable Object getObject(int index, Map<String, Class<?>> typeMap) throws SQLException {
        if (typeMap != null && !typeMap.isEmpty()) {
            throw Errors.unsupported("type maps");
        }
        return getObject(index);
    }

    @Override
    public <T> @Nullable T getObject(int index, Class<T> type) throws SQLException {
        try {
            Vector vector = present(index);
            if (vector == null) {
                return null;
            }
            if (type == JdbcTypes.javaClass(types[index - 1]) || type == Object.class) {
                return type.cast(getObject(index));
            }
            if (type == Blob.class || type == Clob.class) {
                return type.cast(type == Blob.class ? getBlob(index) : getClob(index));
            }
            if (type == LocalDate.class && types[index - 1] == Types.DATE) {
                return type.cast(JavaTimes.localDate(vector.getLong(cursor.row)));
            }
            return type.cast(cell(index, vector).as(type, zone(null)));
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public @Nullable String getNString(int index) throws SQLException {
        return getString(index);
    }

    @Override
    public @Nullable Reader getCharacterStream(int index) throws SQLException {
        String text = getString(index);
        return text == null ? null : new StringReader(text);
    }

    @Override
    public @Nullable Reader getNCharacterStream(int index) throws SQLException {
        return getCharacterStream(index);
    }

    @Override
    public @Nullable InputStream getBinaryStream(int index) throws SQLException {
        byte[] bytes = getBytes(index);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    public @Nullable InputStream getAsciiStream(int index) throws SQLException {
        String text = getString(index);
        return text == null ? null : new ByteArrayInputStream(text.getBytes(StandardCharsets.US_ASCII));
    }

    @Deprecated
    @Override
    @SuppressWarnings("InlineMeSuggester")
    public @Nullable InputStream getUnicodeStream(int index) throws SQLException {
        return getBinaryStream(index);
    }

    @Override
    public @Nullable Blob getBlob(int index) throws SQLException {
        byte[] bytes = getBytes(index);
        return bytes == null ? null : new SerialBlob(bytes);
    }

    @Override
    public @Nullable Clob getClob(int index) throws SQLException {
        String text = getString(index);
        return text == null ? null : new SerialClob(text.toCharArray());
    }

    @Override
    public NClob getNClob(int index) throws SQLException {
        throw Errors.unsupported("NCLOB values; use getString");
    }

    @Override
    public Ref getRef(int index) throws SQLException {
        throw Errors.unsupported("REF values");
    }

    @Override
    public URL getURL(int index) throws SQLException {
        throw Errors.unsupported("DATALINK values");
    }

    @Override
    public RowId getRowId(int index) throws SQLException {
        throw Errors.unsupported("ROWID values");
    }

    @Override
    public SQLXML getSQLXML(int index) throws SQLException {
        throw Errors.unsupported("XML");
    }
}
