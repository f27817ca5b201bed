package io.colonnade.frameworks.liquibase;

import io.colonnade.frameworks.Product;
import liquibase.database.DatabaseConnection;
import liquibase.database.core.PostgresDatabase;
import liquibase.exception.DatabaseException;

/**
 * Keeps the short name {@code postgresql}, so that changes marked for that database run. It thereby takes the stock
 * class's place, and must serve a real PostgreSQL just as that does.
 */
public final class ColonnadeDatabase extends PostgresDatabase {
    /** Called by the service loader. */
    public ColonnadeDatabase() {}

    @Override
    public int getPriority() {
        return super.getPriority() + 1;
    }

    @Override
    public boolean isCorrectDatabaseImplementation(DatabaseConnection connection) throws DatabaseException {
        return Product.NAME.equals(connection.getDatabaseProductName())
                || super.isCorrectDatabaseImplementation(connection);
    }

    @Override
    public String getDefaultDriver(String url) {
        return Product.ownsUrl(url) ? Product.DRIVER : super.getDefaultDriver(url);
    }
}
