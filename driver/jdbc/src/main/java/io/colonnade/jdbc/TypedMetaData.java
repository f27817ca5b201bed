package io.colonnade.jdbc;

import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.describe.TypeFacts;
import java.sql.SQLException;

/** What the metadata of parameters and of result columns have in common. */
abstract class TypedMetaData extends Unwrappable {
    abstract SqlType type(int index) throws SQLException;

    public final boolean isSigned(int index) throws SQLException {
        return type(index).id().isNumber();
    }

    public final int getPrecision(int index) throws SQLException {
        return TypeFacts.size(type(index));
    }

    public final int getScale(int index) throws SQLException {
        return TypeFacts.fractionDigits(type(index));
    }
}
