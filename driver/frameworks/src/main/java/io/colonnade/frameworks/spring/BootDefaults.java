package io.colonnade.frameworks.spring;

import io.colonnade.frameworks.Product;
import java.util.Map;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.util.ClassUtils;

/** Supplies what Boot knows only for the databases on its own list. The application's settings come first. */
public final class BootDefaults implements ApplicationContextInitializer<ConfigurableApplicationContext> {
    /** Called by Spring. */
    public BootDefaults() {}

    @Override
    public void initialize(ConfigurableApplicationContext context) {
        ConfigurableEnvironment environment = context.getEnvironment();
        // A placeholder in another database's URL may not have its value yet.
        if (!Product.ownsUrl(environment.resolvePlaceholders("${spring.datasource.url:}"))) {
            return;
        }
        environment
                .getPropertySources()
                .addLast(new MapPropertySource(
                        "colonnadeDefaults",
                        Map.of(
                                "spring.datasource.driver-class-name",
                                Product.DRIVER,
                                "spring.test.database.replace",
                                "NONE")));
        if (ClassUtils.isPresent(
                "org.springframework.orm.jpa.AbstractEntityManagerFactoryBean", context.getClassLoader())) {
            SchemaFromEntities.addTo(context);
        }
    }
}
