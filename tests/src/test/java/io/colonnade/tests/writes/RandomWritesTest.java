package io.colonnade.tests.writes;

import io.colonnade.tests.durable.Reopening;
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
    void sequencesEndTheSameInAFileThatIsReopenedBetweenTransactions() throws SQLException {
        for (int seed = 200; seed < 200 + Integer.getInteger("sequences", 12); seed++) {
            try (Connection plain = Configuration.DEFAULTS.newDatabase();
                    Reopening file = new Reopening(seed)) {
                RandomWrites.compare(seed, plain, file::connectionFor);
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
