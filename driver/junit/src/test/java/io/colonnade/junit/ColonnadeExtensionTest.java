package io.colonnade.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

class ColonnadeExtensionTest {
    private static final AtomicInteger SEEDINGS = new AtomicInteger();

    private static long number(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            assertTrue(result.next());
            return result.getLong(1);
        }
    }

    @Nested
    @Execution(ExecutionMode.CONCURRENT)
    class FromResources {
        @RegisterExtension
        static final ColonnadeExtension DATABASE =
                ColonnadeExtension.fromResources("db/pets.sql", "db/byte-order-mark.sql");

        @BeforeEach
        void addAPet(Connection connection) throws SQLException {
            assertEquals(3, number(connection, "INSERT INTO pet (name) VALUES ('Kit') RETURNING id"));
        }

        @RepeatedTest(20)
        void eachTestHasItsOwnRowsForAllItsConnections(Connection connection, DataSource source) throws SQLException {
            assertEquals(1, number(connection, "DELETE FROM pet WHERE name = 'Rex' RETURNING id"));
            connection.close();
            try (Connection another = source.getConnection()) {
                assertEquals(5, number(another, "SELECT sum(id) FROM pet"));
            }
        }
    }

    @Nested
    @Execution(ExecutionMode.CONCURRENT)
    class FromCode {
        @RegisterExtension
        static final ColonnadeExtension DATABASE = ColonnadeExtension.seededBy(database -> {
                    try (Statement statement = database.connection().createStatement()) {
                        statement.execute("CREATE TABLE seeding AS SELECT " + SEEDINGS.incrementAndGet() + " AS n");
                    }
                })
                .withOptions("threads=3");

        @RepeatedTest(5)
        void theSeedIsMadeOnce(TestDatabase database) throws SQLException {
            try (Connection connection = DriverManager.getConnection(database.url())) {
                assertEquals(2, number(connection, "UPDATE seeding SET n = n + 1 RETURNING n"));
                assertEquals(3, number(connection, "SHOW colonnade.threads"));
            }
        }
    }

    @Nested
    class FromSql {
        @RegisterExtension
        static final ColonnadeExtension DATABASE =
                ColonnadeExtension.fromSql("CREATE TABLE t (n int)", "INSERT INTO t VALUES (7)");

        @Test
        void theScriptsRunInOrder(Connection connection) throws SQLException {
            assertEquals(7, number(connection, "TABLE t"));
        }
    }
}
