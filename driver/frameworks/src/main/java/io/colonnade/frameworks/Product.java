package io.colonnade.frameworks;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** How the adapters know Colonnade from other databases. */
public final class Product {
    public static final String NAME = "Colonnade";
    public static final String DRIVER = "io.colonnade.jdbc.ColonnadeDriver";

    private Product() {}

    public static boolean ownsUrl(@Nullable String url) {
        return url != null && url.startsWith("jdbc:colonnade:");
    }

    public static boolean isBehind(Connection connection) throws SQLException {
        return NAME.equals(connection.getMetaData().getDatabaseProductName());
    }
}
