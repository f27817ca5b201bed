package io.colonnade.tests.writes;

import io.colonnade.tests.referee.Configuration;
import io.colonnade.tests.referee.Postgres;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class RandomWritesTest {
    @Test
    void sequencesEndAsOnPostgres() throws SQLException {
        Postgres.assumeAvailable();
        try (Connection postgres = Postgres.newDatabase()) {
            for (int seed = 0; seed < 12; seed++) {
                RandomWrites.compare(seed, postgres);
            }
        }
    }

    @Test
    void sequencesEndTheSameInEveryConfiguration() throws SQLException {
        for (int seed = 100; seed < 112; seed++) {
            try (Connection plain = Configuration.RULES_OFF.newDatabase()) {
                RandomWrites.compare(seed, plain);
            }
        }
    }
}
