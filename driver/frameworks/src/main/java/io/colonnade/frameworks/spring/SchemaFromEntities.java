package io.colonnade.frameworks.spring;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanInitializationException;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.orm.jpa.AbstractEntityManagerFactoryBean;
import org.springframework.util.ClassUtils;

/**
 * Has Hibernate create the schema, as Boot does for embedded databases. It asks each factory's own data source, and
 * only ever adds tables, so that no data can be lost.
 */
final class SchemaFromEntities implements BeanPostProcessor {
    private static final String ACTION = "hibernate.hbm2ddl.auto";
    private static final List<String> MIGRATION_TOOLS =
            List.of("org.flywaydb.core.Flyway", "liquibase.integration.spring.SpringLiquibase");

    private final ConfigurableApplicationContext context;

    private SchemaFromEntities(ConfigurableApplicationContext context) {
        this.context = context;
    }

    static void addTo(ConfigurableApplicationContext context) {
        context.addBeanFactoryPostProcessor(beans -> beans.addBeanPostProcessor(new SchemaFromEntities(context)));
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        if (bean instanceof AbstractEntityManagerFactoryBean factory
                && !isConfigured(factory)
                && !isMigrated()
                && isInMemory(factory.getDataSource())) {
            factory.getJpaPropertyMap().put(ACTION, "update");
        }
        return bean;
    }

    private boolean isConfigured(AbstractEntityManagerFactoryBean factory) {
        return context.getEnvironment().containsProperty("spring.jpa.hibernate.ddl-auto")
                || factory.getJpaPropertyMap().keySet().stream()
                        .anyMatch(key -> key.equals(ACTION) || key.endsWith(".schema-generation.database.action"));
    }

    private boolean isMigrated() {
        ClassLoader loader = context.getClassLoader();
        return MIGRATION_TOOLS.stream()
                .filter(tool -> ClassUtils.isPresent(tool, loader))
                .anyMatch(tool ->
                        context.getBeanNamesForType(ClassUtils.resolveClassName(tool, loader), true, false).length > 0);
    }

    private static boolean isInMemory(@Nullable DataSource source) {
        if (source == null) {
            return false;
        }
        try (Connection connection = source.getConnection()) {
            return String.valueOf(connection.getMetaData().getURL()).startsWith("jdbc:colonnade:mem:");
        } catch (SQLException e) {
            throw new BeanInitializationException("Could not connect to the entity manager's database", e);
        }
    }
}
