package io.colonnade.frameworks.hibernate;

import io.colonnade.frameworks.Product;
import org.hibernate.dialect.Dialect;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolutionInfo;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolver;
import org.jspecify.annotations.Nullable;

/** Chooses {@link ColonnadeDialect} for Colonnade, and leaves other databases to Hibernate. */
public final class ColonnadeDialectResolver implements DialectResolver {
    private static final long serialVersionUID = 1L;
    /** Called by the service loader. */
    public ColonnadeDialectResolver() {}

    @Override
    public @Nullable Dialect resolveDialect(DialectResolutionInfo database) {
        return Product.NAME.equals(database.getDatabaseName()) ? new ColonnadeDialect() : null;
    }
}
