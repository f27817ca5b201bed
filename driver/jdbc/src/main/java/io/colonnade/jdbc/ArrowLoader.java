package io.colonnade.jdbc;

import java.io.InputStream;
import java.sql.SQLException;

/** What a connection unwraps to, to insert rows that arrive in Apache Arrow's IPC stream format. */
public interface ArrowLoader {
    /**
     * Inserts all the stream's rows or none, as {@code COPY FROM} would, and returns how many they were. The table is
     * named as in SQL. The stream is left open.
     */
    long load(String table, InputStream stream) throws SQLException;
}
