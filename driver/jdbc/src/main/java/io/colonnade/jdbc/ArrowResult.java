package io.colonnade.jdbc;

import java.io.InputStream;
import java.sql.SQLException;

/** What a result set unwraps to, to give its remaining rows in Apache Arrow's IPC stream format. */
public interface ArrowResult {
    /**
     * A stream that computes each record batch when it is first read. It moves the result set past its last row, and a
     * query's failure surfaces as an {@code IOException} whose cause is the {@code SQLException}.
     */
    InputStream stream() throws SQLException;
}
