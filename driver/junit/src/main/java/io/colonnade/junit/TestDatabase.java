package io.colonnade.junit;

import io.colonnade.jdbc.ColonnadeDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** One test's database. It lives until the test has ended and every connection to it is closed. */
public final class TestDatabase {
    private static final AtomicLong NUMBERS = new AtomicLong();

    private final String name = "colonnade_test_" + NUMBERS.incrementAndGet();
    private final String url;
    // Keeps the database alive, whatever the test does with its own connections.
    private final Connection anchor;
    private @Nullable Connection shared;

    TestDatabase(@Nullable TestDatabase seed, String options) throws SQLException {
        url = "jdbc:colonnade:mem:" + name + ";keep=false;" + options;
        anchor = new ColonnadeDataSource(seed == null ? url : url + ";from=" + seed.name).getConnection();
    }

    /** For code that opens its own connections, such as a pool. */
    public String url() {
        return url;
    }

    public DataSource dataSource() {
        return new ColonnadeDataSource(url);
    }

    /** The connection that the test and its set-up methods share. It is closed when the test ends. */
    public synchronized Connection connection() throws SQLException {
        if (shared == null || shared.isClosed()) {
            shared = dataSource().getConnection();
        }
        return shared;
    }

    synchronized void close() throws SQLException {
        try (anchor) {
            if (shared != null) {
                shared.close();
            }
        }
    }
}
