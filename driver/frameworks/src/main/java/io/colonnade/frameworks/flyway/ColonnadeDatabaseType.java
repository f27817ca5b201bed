package io.colonnade.frameworks.flyway;

import io.colonnade.frameworks.Product;
import java.sql.Connection;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.BaseDatabaseType;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParsingContext;

/** Makes Colonnade known to Flyway. */
public final class ColonnadeDatabaseType extends BaseDatabaseType {
    /** Called by the service loader. */
    public ColonnadeDatabaseType() {}

    @Override
    public String getName() {
        return Product.NAME;
    }

    @Override
    public int getNullType() {
        return java.sql.Types.NULL;
    }

    @Override
    public boolean handlesJDBCUrl(String url) {
        return Product.ownsUrl(url);
    }

    @Override
    public String getDriverClass(String url, ClassLoader loader) {
        return Product.DRIVER;
    }

    @Override
    public boolean handlesDatabaseProductNameAndVersion(String name, String version, Connection connection) {
        return name.startsWith(Product.NAME);
    }

    @Override
    public Database<?> createDatabase(
            Configuration configuration, JdbcConnectionFactory connections, StatementInterceptor interceptor) {
        return new MigratedDatabase(configuration, connections, interceptor);
    }

    @Override
    public Parser createParser(Configuration configuration, ResourceProvider resources, ParsingContext context) {
        return new ScriptParser(configuration, context);
    }
}
