package io.colonnade.frameworks.flyway;

import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.internal.database.base.Connection;
import org.flywaydb.core.internal.database.base.Schema;
import org.flywaydb.core.internal.database.base.Table;
import org.jspecify.annotations.Nullable;

/** The search path of a connection, and the lock that keeps two migrations apart. */
@SuppressWarnings("rawtypes") // Flyway's own signatures use raw types.
final class MigratingConnection extends Connection<MigratedDatabase> {
    private static final int LOCK_CLASS = "flyway".hashCode();

    MigratingConnection(MigratedDatabase database, java.sql.Connection connection) {
        super(database, connection);
    }

    @Override
    protected String getCurrentSchemaNameOrSearchPath() throws SQLException {
        return jdbcTemplate.queryForString("SHOW search_path");
    }

    @Override
    protected void doChangeCurrentSchemaOrSearchPathTo(String path) throws SQLException {
        jdbcTemplate.queryForString("SELECT set_config('search_path', ?, false)", path);
    }

    @Override
    protected @Nullable Schema doGetCurrentSchema() throws SQLException {
        String name = getJdbcConnection().getSchema();
        return name == null ? null : getSchema(name);
    }
    /** The original path stays behind the schema, so that migrations still find what it holds. */
    @Override
    public void changeCurrentSchemaTo(Schema schema) {
        try {
            if (schema.exists()) {
                doChangeCurrentSchemaOrSearchPathTo(
                        originalSchemaNameOrSearchPath.isBlank()
                                ? schema.toString()
                                : schema + ", " + originalSchemaNameOrSearchPath);
            }
        } catch (SQLException e) {
            throw new FlywayException("Unable to set the current schema to " + schema, e);
        }
    }

    @Override
    public Schema getSchema(String name) {
        return new MigratedSchema(jdbcTemplate, database, name);
    }

    @Override
    public <T> T lock(Table table, Callable<T> work) {
        String key = "(" + LOCK_CLASS + ", " + table.toString().hashCode() + ")";
        try {
            jdbcTemplate.execute("SELECT pg_advisory_lock" + key);
            try {
                return work.call();
            } finally {
                jdbcTemplate.execute("SELECT pg_advisory_unlock" + key);
            }
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new FlywayException("Unable to work under the lock of " + table, e);
        }
    }
}
