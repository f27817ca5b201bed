package io.colonnade.tests.suites;

import io.colonnade.tests.referee.Postgres;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A sample of each outside suite; docs/sql.md has the commands that run them whole. */
class SuiteSamplesTest {
    @Test
    void sqlLogicTests() throws IOException, SQLException {
        Postgres.assumeAvailable();
        SqlLogicTests.run("select[1-4]|random/\\w+/slt_good_0|index/\\w+/10/slt_good_1", 300)
                .assertPassed(4000);
    }

    @Test
    void foodMart() throws IOException, SQLException {
        FoodMart.run(40).assertPassed(160);
    }

    @Test
    void tpcDs(@TempDir Path folder) throws IOException, SQLException {
        Postgres.assumeAvailable();
        TpcDs.run(folder, 0.01, 20_000, ".*").assertPassed(90);
    }
}
