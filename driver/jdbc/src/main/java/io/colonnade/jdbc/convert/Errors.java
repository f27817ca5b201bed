package io.colonnade.jdbc.convert;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.sql.BatchUpdateException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Statement;
import java.util.Arrays;

/** Makes the standard {@link SQLException} subclass for each SQLState. */
public final class Errors {
    private Errors() {}

    public static SQLException from(RuntimeException failure) {
        return from(failure, "");
    }
    /** The message has the layout that frameworks know from PostgreSQL's driver. */
    public static SQLException from(RuntimeException failure, String sql) {
        if (!(failure instanceof SqlError error)) {
            return new SQLException("ERROR: internal error: " + failure, SqlState.INTERNAL_ERROR.code(), failure);
        }
        StringBuilder message = new StringBuilder("ERROR: ").append(error.getMessage());
        if (error.detail() != null) {
            message.append("\n  Detail: ").append(error.detail());
        }
        if (error.hint() != null) {
            message.append("\n  Hint: ").append(error.hint());
        }
        int position = error.position();
        if (position >= 0 && position <= sql.length() && !sql.isEmpty()) {
            int line = 1;
            for (int at = sql.indexOf('\n'); at >= 0 && at < position; at = sql.indexOf('\n', at + 1)) {
                line++;
            }
            message.append("\n  Position: ")
                    .append(position + 1)
                    .append(" (line ")
                    .append(line)
                    .append(", column ")
                    .append(position - sql.lastIndexOf('\n', position - 1))
                    .append(')');
        }
        SQLException converted = of(error.state(), message.toString());
        if (error.getCause() != null) {
            converted.initCause(error.getCause());
        }
        return converted;
    }

    public static SQLException of(SqlState state, String message) {
        String code = state.code();
        return switch (code.substring(0, 2)) {
            case "08" -> new SQLNonTransientConnectionException(message, code);
            case "0A" -> new SQLFeatureNotSupportedException(message, code);
            case "22" -> new SQLDataException(message, code);
            case "23" -> new SQLIntegrityConstraintViolationException(message, code);
            case "40" -> new SQLTransactionRollbackException(message, code);
            case "42" -> new SQLSyntaxErrorException(message, code);
            default ->
                state == SqlState.QUERY_CANCELED && message.contains("timeout")
                        ? new SQLTimeoutException(message, code)
                        : new SQLException(message, code);
        };
    }

    public static SQLFeatureNotSupportedException unsupported(String feature) {
        return new SQLFeatureNotSupportedException(
                "Colonnade does not support " + feature + ".", SqlState.FEATURE_NOT_SUPPORTED.code());
    }

    public static SQLException closed(String what) {
        return of(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "This " + what + " has been closed.");
    }

    public static SQLException badIndex(int index, int count) {
        return of(
                SqlState.INVALID_PARAMETER_VALUE,
                "The column index is out of range: " + index + ", number of columns: " + count + ".");
    }

    public static void requireNotNegative(long value, String what) throws SQLException {
        if (value < 0) {
            throw of(SqlState.INVALID_PARAMETER_VALUE, what + " must not be negative.");
        }
    }
    /** A failure undoes the whole batch or aborts its transaction, so no entry counts as done. */
    public static BatchUpdateException inBatch(SQLException failure, long[] counts) {
        int entry = 0;
        while (entry < counts.length - 1 && counts[entry] != Statement.EXECUTE_FAILED) {
            entry++;
        }
        Arrays.fill(counts, Statement.EXECUTE_FAILED);
        BatchUpdateException batch = new BatchUpdateException(
                "Batch entry " + entry + " was aborted: " + failure.getMessage(),
                failure.getSQLState(),
                0,
                counts,
                failure);
        batch.setNextException(failure);
        return batch;
    }
}
