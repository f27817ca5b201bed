package io.colonnade.frameworks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.sql.DriverManager;
import java.util.List;
import liquibase.Liquibase;
import liquibase.database.jvm.JdbcConnection;
import liquibase.resource.ClassLoaderResourceAccessor;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class MigrationTest {
    private final Sql database = Sql.newDatabase();

    @BeforeAll
    static void switchOffTelemetry() {
        System.setProperty("liquibase.analytics.enabled", "false");
    }

    @Test
    void flywayMigratesAndCleans() {
        Flyway flyway = Flyway.configure()
                .dataSource(database.url(), null, null)
                .cleanDisabled(false)
                .load();
        assertEquals(2, flyway.migrate().migrationsExecuted);
        assertEquals(0, flyway.migrate().migrationsExecuted);
        assertEquals(List.of("It's; open"), database.column("SELECT name FROM shop"));
        flyway.clean();
        assertEquals(List.of(), database.tables());
        assertEquals(2, flyway.migrate().migrationsExecuted);
    }

    @Test
    void flywayUndoesAFailedMigrationInItsOwnSchema() {
        database.template().execute("CREATE SCHEMA app; CREATE TABLE app.takings ()");
        Flyway flyway = Flyway.configure()
                .dataSource(database.url(), null, null)
                .schemas("app")
                .baselineOnMigrate(true)
                .baselineVersion("0")
                .load();
        assertTrue(assertThrows(FlywayException.class, flyway::migrate)
                .getMessage()
                .contains("takings"));
        assertEquals(
                List.of("flyway_schema_history", "shop", "takings"),
                database.column("SELECT tablename FROM pg_tables WHERE schemaname = 'app' ORDER BY 1"));
        assertEquals("1", flyway.info().current().getVersion().toString());
    }

    @Test
    void liquibaseUpdatesRollsBackAndDrops() throws Exception {
        try (Liquibase liquibase = new Liquibase(
                "liquibase/changelog.yaml",
                new ClassLoaderResourceAccessor(),
                new JdbcConnection(DriverManager.getConnection(database.url())))) {
            liquibase.update("");
            assertEquals(List.of("first"), database.column("SELECT title FROM shop"));
            liquibase.rollback(1, "");
            assertEquals(List.of("first"), database.column("SELECT name FROM shop"));
            liquibase.update("");
            assertTrue(database.tables().contains("paid_sale"));
            liquibase.dropAll();
            assertEquals(List.of(), database.tables());
        }
    }
}
