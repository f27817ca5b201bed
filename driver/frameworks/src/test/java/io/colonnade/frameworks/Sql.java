package io.colonnade.frameworks;

import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A new database for a test, and a way to look into it. */
record Sql(String url) {
    static Sql newDatabase() {
        return new Sql("jdbc:colonnade:mem:test" + UUID.randomUUID().toString().replace("-", ""));
    }

    JdbcTemplate template() {
        return new JdbcTemplate(new DriverManagerDataSource(url));
    }

    List<String> column(String query) {
        return template().queryForList(query, String.class);
    }

    List<String> tables() {
        return column("SELECT table_name FROM information_schema.tables WHERE table_schema = 'public' ORDER BY 1");
    }
}
