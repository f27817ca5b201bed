package io.colonnade.frameworks.spring;

import io.colonnade.frameworks.Product;
import java.util.Objects;
import java.util.Optional;
import org.springframework.data.jdbc.core.dialect.DialectResolver;
import org.springframework.data.jdbc.core.dialect.JdbcPostgresDialect;
import org.springframework.data.relational.core.dialect.Dialect;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcOperations;

/** Gives Spring Data JDBC the dialect of PostgreSQL for Colonnade. */
public final class DataJdbcDialectProvider implements DialectResolver.JdbcDialectProvider {
    /** Called by Spring. */
    public DataJdbcDialectProvider() {}

    @Override
    public Optional<Dialect> getDialect(JdbcOperations operations) {
        ConnectionCallback<Boolean> isColonnade = Product::isBehind;
        return Objects.equals(operations.execute(isColonnade), true)
                ? Optional.of(JdbcPostgresDialect.INSTANCE)
                : Optional.empty();
    }
}
