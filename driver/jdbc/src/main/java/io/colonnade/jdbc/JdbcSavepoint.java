package io.colonnade.jdbc;

import io.colonnade.error.SqlState;
import io.colonnade.jdbc.convert.Errors;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/** A savepoint, which has a number if the application gave it no name. */
record JdbcSavepoint(int id, @Nullable String givenName) implements Savepoint {
    String name() {
        return givenName == null ? "JDBC_SAVEPOINT_" + id : givenName;
    }

    @Override
    public int getSavepointId() throws SQLException {
        if (givenName != null) {
            throw Errors.of(SqlState.WRONG_OBJECT_TYPE, "Cannot retrieve the id of a named savepoint.");
        }
        return id;
    }

    @Override
    public String getSavepointName() throws SQLException {
        if (givenName == null) {
            throw Errors.of(SqlState.WRONG_OBJECT_TYPE, "Cannot retrieve the name of an unnamed savepoint.");
        }
        return givenName;
    }
}
