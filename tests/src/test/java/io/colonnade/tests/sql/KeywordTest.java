package io.colonnade.tests.sql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.tests.referee.Answer;
import io.colonnade.tests.referee.Configuration;
import io.colonnade.tests.referee.Postgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class KeywordTest {
    private static final String USES = """
            CREATE TABLE @ (@ varchar(20), other integer, UNIQUE (@));
            INSERT INTO @ (@) VALUES ('a');
            UPDATE @ SET @ = @ || @.@ WHERE @ IS NOT NULL;
            WITH w AS (SELECT @, max(@) OVER (PARTITION BY @ ORDER BY @) FROM @ @ GROUP BY @ ORDER BY @ DESC)
            SELECT (@) AS @ FROM w JOIN @ USING (@) WHERE @ IN (@, 'b') AND CASE @ WHEN @ THEN true END;
            DELETE FROM @ WHERE @ = 'aa';
            DROP TABLE @""";

    @Test
    void everyWordThatPostgresAllowsAsANameWorksAsOne() throws SQLException {
        Postgres.assumeAvailable();
        try (Connection postgres = Postgres.newDatabase();
                Connection colonnade = Configuration.ROWS_IN_TAIL.newDatabase()) {
            List<String> words = Answer.of(postgres, "SELECT word FROM pg_get_keywords() WHERE catcode IN ('U', 'C')")
                    .rows();
            assertTrue(words.size() > 300);
            List<String> differences = new ArrayList<>();
            for (String word : words) {
                for (String sql : USES.replace("@", word).split(";", -1)) {
                    Answer expected = Answer.of(postgres, sql);
                    Answer actual = Answer.of(colonnade, sql);
                    if (!expected.failed() && !expected.equals(actual)) {
                        differences.add(sql + ": " + actual);
                    }
                }
            }
            assertEquals(List.of(), differences);
        }
    }
}
