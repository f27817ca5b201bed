package io.colonnade.jdbc;

import io.colonnade.jdbc.convert.Errors;
import io.colonnade.jdbc.convert.JdbcTypes;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.describe.TypeFacts;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of a result, and the table columns that they come from. */
final class JdbcResultSetMetaData extends TypedMetaData implements ResultSetMetaData {
    private final JdbcConnection connection;
    private final List<OutputColumn> columns;

    JdbcResultSetMetaData(JdbcConnection connection, List<OutputColumn> columns) {
        this.connection = connection;
        this.columns = columns;
    }

    private OutputColumn column(int index) throws SQLException {
        if (index < 1 || index > columns.size()) {
            throw Errors.badIndex(index, columns.size());
        }
        return columns.get(index - 1);
    }

    @Override
    SqlType type(int index) throws SQLException {
        return column(index).type().storable();
    }

    private @Nullable ColumnDefinition source(int index) throws SQLException {
        TableDefinition table = column(index).table();
        return table == null ? null : table.column(column(index).ordinal());
    }

    @Override
    public int getColumnCount() {
        return columns.size();
    }

    @Override
    public String getColumnLabel(int index) throws SQLException {
        return column(index).name();
    }
    /** The label, as with PostgreSQL's driver: frameworks written for that one look columns up by it. */
    @Override
    public String getColumnName(int index) throws SQLException {
        return getColumnLabel(index);
    }

    @Override
    public String getTableName(int index) throws SQLException {
        TableDefinition table = column(index).table();
        return table == null ? "" : table.name();
    }

    @Override
    public String getSchemaName(int index) throws SQLException {
        TableDefinition table = column(index).table();
        return table == null ? "" : table.schema();
    }

    @Override
    public String getCatalogName(int index) throws SQLException {
        return source(index) == null ? "" : connection.session.databaseName();
    }

    @Override
    public boolean isAutoIncrement(int index) throws SQLException {
        ColumnDefinition source = source(index);
        return source != null && source.sequenceId() != 0;
    }

    @Override
    public int isNullable(int index) throws SQLException {
        ColumnDefinition source = source(index);
        return source == null ? columnNullableUnknown : source.notNull() ? columnNoNulls : columnNullable;
    }

    @Override
    public boolean isCaseSensitive(int index) throws SQLException {
        return switch (type(index).category()) {
            case NUMBER, BOOLEAN, DATETIME, TIMESPAN -> false;
            default -> true;
        };
    }

    @Override
    public boolean isSearchable(int index) throws SQLException {
        return type(index).isComparable();
    }

    @Override
    public boolean isCurrency(int index) throws SQLException {
        column(index);
        return false;
    }

    @Override
    public int getColumnDisplaySize(int index) throws SQLException {
        return TypeFacts.displayWidth(type(index));
    }

    @Override
    public int getColumnType(int index) throws SQLException {
        return TypeFacts.jdbcCode(type(index));
    }

    @Override
    public String getColumnTypeName(int index) throws SQLException {
        SqlType type = type(index);
        return !isAutoIncrement(index)
                ? type.catalogName()
                : switch (type.id()) {
                    case SMALLINT -> "smallserial";
                    case INTEGER -> "serial";
                    case BIGINT -> "bigserial";
                    default -> type.catalogName();
                };
    }

    @Override
    public String getColumnClassName(int index) throws SQLException {
        return JdbcTypes.javaClass(type(index)).getName();
    }

    @Override
    public boolean isReadOnly(int index) throws SQLException {
        ColumnDefinition source = source(index);
        return source != null && source.isComputed();
    }

    @Override
    public boolean isWritable(int index) throws SQLException {
        return !isReadOnly(index);
    }

    @Override
    public boolean isDefinitelyWritable(int index) throws SQLException {
        column(index);
        return false;
    }
}
