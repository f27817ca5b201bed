package io.colonnade.jdbc;

import io.colonnade.jdbc.convert.Errors;
import io.colonnade.jdbc.convert.JdbcTypes;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.describe.TypeFacts;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;

/** The types that a statement gives its parameters. */
final class JdbcParameterMetaData extends TypedMetaData implements ParameterMetaData {
    private final List<SqlType> types;

    JdbcParameterMetaData(List<SqlType> types) {
        this.types = types;
    }

    @Override
    SqlType type(int index) throws SQLException {
        if (index < 1 || index > types.size()) {
            throw Errors.badIndex(index, types.size());
        }
        return types.get(index - 1).storable();
    }

    @Override
    public int getParameterCount() {
        return types.size();
    }

    @Override
    public int isNullable(int index) throws SQLException {
        type(index);
        return parameterNullableUnknown;
    }

    @Override
    public int getParameterType(int index) throws SQLException {
        return TypeFacts.jdbcCode(type(index));
    }

    @Override
    public String getParameterTypeName(int index) throws SQLException {
        return type(index).catalogName();
    }

    @Override
    public String getParameterClassName(int index) throws SQLException {
        return JdbcTypes.javaClass(type(index)).getName();
    }

    @Override
    public int getParameterMode(int index) throws SQLException {
        type(index);
        return parameterModeIn;
    }
}
