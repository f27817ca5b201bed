package io.colonnade.frameworks.flyway;

import java.sql.SQLException;
import org.flywaydb.core.internal.database.base.Schema;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;

/** A schema and its tables, as Flyway creates, tests and cleans them. */
final class MigratedSchema extends Schema<MigratedDatabase, MigratedSchema.MigratedTable> {
    MigratedSchema(JdbcTemplate template, MigratedDatabase database, String name) {
        super(template, database, name);
    }

    private SchemaContents contents() {
        return new SchemaContents(jdbcTemplate.getConnection(), name);
    }

    @Override
    protected boolean doExists() throws SQLException {
        return jdbcTemplate.queryForInt("SELECT count(*) FROM pg_catalog.pg_namespace WHERE nspname = ?", name) > 0;
    }

    @Override
    protected boolean doEmpty() throws SQLException {
        return contents().items().isEmpty();
    }

    @Override
    protected void doCreate() throws SQLException {
        jdbcTemplate.execute("CREATE SCHEMA " + this);
    }

    @Override
    protected void doDrop() throws SQLException {
        jdbcTemplate.execute("DROP SCHEMA " + this + " CASCADE");
    }

    @Override
    protected void doClean() throws SQLException {
        contents().dropAll();
    }

    @Override
    protected MigratedTable[] doAllTables() throws SQLException {
        return contents().items().stream()
                .filter(item -> item.kind().equals("TABLE"))
                .map(item -> getTable(item.name()))
                .toArray(MigratedTable[]::new);
    }

    @Override
    public MigratedTable getTable(String table) {
        return new MigratedTable(jdbcTemplate, database, this, table);
    }

    static final class MigratedTable extends Table<MigratedDatabase, MigratedSchema> {
        MigratedTable(JdbcTemplate template, MigratedDatabase database, MigratedSchema schema, String name) {
            super(template, database, schema, name);
        }

        @Override
        protected boolean doExists() throws SQLException {
            return schema.contents().items().contains(new SchemaContents.Item("TABLE", name));
        }

        @Override
        protected void doLock() throws SQLException {
            jdbcTemplate.execute("SELECT FROM " + this + " FOR UPDATE");
        }

        @Override
        protected void doDrop() throws SQLException {
            jdbcTemplate.execute("DROP TABLE " + this + " CASCADE");
        }
    }
}
