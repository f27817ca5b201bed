package io.colonnade.frameworks.boot;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import org.junit.jupiter.api.Test;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

class ApplicationTest {
    /** Liquibase and Spring Data JDBC are on the class path only for other tests. */
    private static ConfigurableApplicationContext start(String... properties) {
        return new SpringApplicationBuilder(ShopApplication.class)
                .properties(
                        "spring.main.banner-mode=off",
                        "logging.level.root=ERROR",
                        "spring.liquibase.enabled=false",
                        "spring.data.jdbc.repositories.enabled=false")
                .properties(properties)
                .run();
    }

    @Test
    void jpaAndFlywayNeedOnlyTheUrl() {
        try (ConfigurableApplicationContext application =
                start("spring.datasource.url=jdbc:colonnade:mem:boot_migrated")) {
            Shops shops = application.getBean(Shops.class);
            shops.save(new Shop("Opening soon"));
            assertEquals(2, shops.findByNameContainingIgnoreCase("OPEN").size());
        }
    }

    @Test
    void withoutMigrationsTheEntitiesMakeTheSchemaAndARestartKeepsTheRows() {
        for (int start = 1; start <= 2; start++) {
            try (ConfigurableApplicationContext application =
                    start("spring.datasource.url=jdbc:colonnade:mem:boot_plain", "spring.flyway.enabled=false")) {
                application.getBean(Shops.class).save(new Shop("Corner"));
                assertEquals(start, application.getBean(Shops.class).count());
            }
        }
    }

    @Test
    void aRandomNameGivesEachContextItsOwnDatabase() {
        for (int start = 1; start <= 2; start++) {
            try (ConfigurableApplicationContext application =
                    start("spring.datasource.url=jdbc:colonnade:mem:${random.uuid};keep=false")) {
                application.getBean(Shops.class).save(new Shop("Corner"));
                assertEquals(2, application.getBean(Shops.class).count());
            }
        }
    }

    @Test
    void anotherDatabaseIsLeftAlone() {
        try (ConfigurableApplicationContext application =
                start("spring.datasource.url=jdbc:h2:mem:other", "spring.flyway.enabled=false")) {
            assertNull(application.getEnvironment().getProperty("spring.datasource.driver-class-name"));
            assertEquals(0, application.getBean(Shops.class).count());
        }
    }
}
