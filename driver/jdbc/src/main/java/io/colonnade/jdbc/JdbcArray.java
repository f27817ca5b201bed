package io.colonnade.jdbc;

import io.colonnade.error.SqlState;
import io.colonnade.jdbc.convert.Argument;
import io.colonnade.jdbc.convert.Errors;
import io.colonnade.jdbc.convert.JdbcTypes;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.describe.TypeFacts;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.VectorBuilder;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A one-dimensional array. */
final class JdbcArray implements Array, Argument.Own {
    private final SqlType type;
    private final List<@Nullable Object> elements;
    private final JdbcConnection connection;

    JdbcArray(JdbcConnection connection, SqlType type, List<@Nullable Object> elements) {
        this.connection = connection;
        this.type = type;
        this.elements = elements;
    }

    static JdbcArray of(JdbcConnection connection, SqlType element, @Nullable Object[] objects) throws SQLException {
        return new JdbcArray(
                connection,
                Types.arrayOf(element),
                Argument.elements(objects, element, connection.open().environment()));
    }

    @Override
    public Argument asArgument() {
        return new Argument(type, elements);
    }

    @Override
    public String getBaseTypeName() {
        return type.element().catalogName();
    }

    @Override
    public int getBaseType() {
        return TypeFacts.jdbcCode(type.element());
    }

    @Override
    public Object getArray() throws SQLException {
        return getArray(1, elements.size());
    }

    @Override
    public Object getArray(Map<String, Class<?>> typeMap) throws SQLException {
        return getArray();
    }

    @Override
    public Object getArray(long first, int count, Map<String, Class<?>> typeMap) throws SQLException {
        return getArray(first, count);
    }

    @Override
    public Object getArray(long first, int count) throws SQLException {
        try {
            Class<?> javaClass =
                    type.element().id() == TypeId.SMALLINT ? Short.class : JdbcTypes.javaClass(type.element());
            try (ResultSet rows = getResultSet(first, count)) {
                Object[] objects = (Object[]) java.lang.reflect.Array.newInstance(javaClass, count);
                for (int i = 0; rows.next(); i++) {
                    objects[i] = rows.getObject(2, javaClass);
                }
                return objects;
            }
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public ResultSet getResultSet() throws SQLException {
        return getResultSet(1, elements.size());
    }

    @Override
    public ResultSet getResultSet(Map<String, Class<?>> typeMap) throws SQLException {
        return getResultSet();
    }

    @Override
    public ResultSet getResultSet(long first, int count, Map<String, Class<?>> typeMap) throws SQLException {
        return getResultSet(first, count);
    }

    @Override
    public ResultSet getResultSet(long first, int count) throws SQLException {
        try {
            if (first < 1 || count < 0 || first - 1 > elements.size() - count) {
                throw Errors.of(
                        SqlState.DATA_EXCEPTION,
                        "The array index is out of range: " + first + ", number of elements: " + elements.size() + ".");
            }
            LongBuilder indexes = new LongBuilder(count);
            VectorBuilder values = VectorBuilder.of(type.element().kind(), count);
            for (int i = (int) first; i < first + count; i++) {
                indexes.appendLong(i);
                type.element().append(values, elements.get(i - 1));
            }
            List<OutputColumn> columns =
                    List.of(new OutputColumn("INDEX", Types.INTEGER), new OutputColumn("VALUE", type.element()));
            return JdbcResultSet.of(
                    new JdbcStatement(connection, ResultSet.TYPE_SCROLL_INSENSITIVE),
                    columns,
                    Batch.of(count, indexes.view(), values.view()));
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }
    /** There is nothing to free but memory. */
    @Override
    public void free() {}

    @Override
    public String toString() {
        return type.format(elements, connection.session.environment());
    }
}
