package io.colonnade.tests.jdbc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.colonnade.tests.referee.Answer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.util.List;
import org.junit.jupiter.api.Test;

class PoolTest {
    private static HikariDataSource pool(String name) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl("jdbc:colonnade:mem:" + name + ";keep=false");
        config.setUsername("app");
        config.setPassword("ignored");
        config.setMaximumPoolSize(2);
        return new HikariDataSource(config);
    }

    @Test
    void aReturnedConnectionIsRolledBackAndReset() throws SQLException {
        try (HikariDataSource pool = pool("pool_reset")) {
            try (Connection connection = pool.getConnection()) {
                Answer.of(connection, "CREATE TABLE t (a int PRIMARY KEY); INSERT INTO t VALUES (1)")
                        .orThrow();
                connection.setAutoCommit(false);
                connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
                Answer.of(connection, "DELETE FROM t").orThrow();
            }
            try (Connection first = pool.getConnection();
                    Connection second = pool.getConnection()) {
                for (Connection connection : List.of(first, second)) {
                    assertTrue(connection.getAutoCommit());
                    assertEquals(Connection.TRANSACTION_READ_COMMITTED, connection.getTransactionIsolation());
                    assertEquals(
                            List.of("1\tapp"),
                            Answer.of(connection, "SELECT a, current_user FROM t")
                                    .rows());
                }
                assertThrows(
                        SQLIntegrityConstraintViolationException.class,
                        () -> first.createStatement().execute("INSERT INTO t VALUES (1)"));
            }
        }
    }

    @Test
    void aDataSourceNeedsOnlyItsUrl() throws SQLException {
        HikariConfig config = new HikariConfig();
        config.setDataSourceClassName("io.colonnade.jdbc.ColonnadeDataSource");
        config.addDataSourceProperty("url", "jdbc:colonnade:mem:");
        config.setMaximumPoolSize(1);
        try (HikariDataSource pool = new HikariDataSource(config);
                Connection connection = pool.getConnection()) {
            assertEquals(List.of("2"), Answer.of(connection, "SELECT 1 + 1").rows());
        }
    }
}
