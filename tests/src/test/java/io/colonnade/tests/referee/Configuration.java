package io.colonnade.tests.referee;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** Ways to run Colonnade that must all give the same answers. */
public enum Configuration {
    DEFAULTS(1, ""),
    // Small tables would otherwise take the short way for small statements, past the optimizer and the executor.
    ROWS_IN_TAIL(1, "SET colonnade.disabled_rules = 'keyed_statements'"),
    TINY_SEGMENTS(1, "SET colonnade.segment_rows = 3"),
    RULES_OFF(1, "SET colonnade.disabled_rules = 'all'"),
    SPILLING(2, "SET colonnade.force_spilling = on; SET colonnade.disabled_rules = 'keyed_statements, top_n'"),
    MANY_THREADS(4, "SET colonnade.segment_rows = 5; SET colonnade.disabled_rules = 'keyed_statements'");

    private final int threads;
    private final String setting;

    Configuration(int threads, String setting) {
        this.threads = threads;
        this.setting = setting;
    }

    /** A connection to a new, empty database, in the time zone UTC. */
    public Connection newDatabase() throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:;threads=" + threads);
        Answer.of(connection, "SET TIME ZONE 'UTC'; " + setting).orThrow();
        return connection;
    }
}
