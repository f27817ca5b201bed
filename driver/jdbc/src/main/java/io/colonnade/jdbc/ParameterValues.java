package io.colonnade.jdbc;

import io.colonnade.error.SqlState;
import io.colonnade.jdbc.convert.Errors;
import io.colonnade.planner.session.ParameterRow;
import io.colonnade.planner.types.SqlType;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values set on a prepared statement. A value without a type is NULL, or text for the engine to interpret. */
final class ParameterValues {
    private static final Object UNSET = new Object();

    final @Nullable Object[] values;
    private @Nullable SqlType[] types;
    /** Whether rows of a batch refer to {@link #types}, which must then be copied before it changes. */
    private boolean typesShared;

    ParameterValues(int count) {
        values = new Object[count];
        types = new SqlType[count];
        clear();
    }

    void clear() {
        Arrays.fill(values, UNSET);
    }

    void set(int number, @Nullable SqlType type, @Nullable Object value) throws SQLException {
        if (number < 1 || number > values.length) {
            throw Errors.badIndex(number, values.length);
        }
        if (types[number - 1] != type) {
            types = typesShared ? types.clone() : types;
            typesShared = false;
            types[number - 1] = type;
        }
        values[number - 1] = value;
    }

    @Nullable
    SqlType[] types() {
        return types;
    }

    void requireAll() throws SQLException {
        for (int i = 0; i < values.length; i++) {
            if (values[i] == UNSET) {
                throw Errors.of(SqlState.INVALID_PARAMETER_VALUE, "No value specified for parameter " + (i + 1) + ".");
            }
        }
    }

    ParameterRow snapshot() throws SQLException {
        requireAll();
        typesShared = true;
        return new ParameterRow(types, values.clone());
    }
}
