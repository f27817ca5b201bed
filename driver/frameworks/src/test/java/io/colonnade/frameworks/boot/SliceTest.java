package io.colonnade.frameworks.boot;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;
import org.springframework.jdbc.core.JdbcTemplate;

@DataJpaTest(
        showSql = false,
        properties = {"spring.datasource.url=jdbc:colonnade:mem:boot_slice", "spring.main.banner-mode=off"})
class SliceTest {
    @Autowired
    Shops shops;

    @Autowired
    JdbcTemplate template;

    @Test
    void keepsTheConfiguredDatabase() {
        shops.save(new Shop("Corner"));
        assertEquals(2, shops.count());
        assertEquals("boot_slice", template.queryForObject("SELECT current_database()", String.class));
    }
}
