package io.colonnade.tests.generated;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.tests.referee.Postgres;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class GeneratedQueriesTest {
    @Test
    void generatedQueriesGetPostgresAnswers() throws SQLException {
        Postgres.assumeAvailable();
        try (GeneratedQueries generated = new GeneratedQueries()) {
            generated.run(4000, 0);
            assertEquals("", String.join("\n", generated.failures));
            assertTrue(generated.withRows >= 0.7 * generated.queries, "too few queries return rows");
        }
    }
}
