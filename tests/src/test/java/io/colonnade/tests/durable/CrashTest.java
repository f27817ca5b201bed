package io.colonnade.tests.durable;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.tests.referee.Answer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Samples of what {@code bin/check crashes} runs at length. */
class CrashTest {
    @Test
    void aPowerLossKeepsEveryAcknowledgedCommitAndNoPartOfAnother() throws Exception {
        assertTrue(Crashes.losePower(7, 20) > 0);
    }

    @Test
    void aFullDiskFailsTheCommitAndLosesNothing() throws Exception {
        assertTrue(Crashes.fillDisk(7, 6) > 0);
    }

    @Test
    void aKillKeepsEveryAcknowledgedCommitAndNoPartOfAnother(@TempDir Path folder) throws Exception {
        assertTrue(Crashes.kill(folder.resolve("killed.db"), 2).commits() > 0);
    }

    @Test
    void aPowerLossAtAnyStepFromCreationToClosingLeavesAllOrNothing() throws SQLException {
        for (int seed = 0; seed < 800; seed++) {
            SimulatedDisk disk = new SimulatedDisk();
            boolean acknowledged;
            try (Connection connection = disk.connect()) {
                disk.losePowerAfter(seed % 40);
                acknowledged = !Answer.of(
                                connection,
                                "CREATE TABLE t AS SELECT n, 'c' || n % 2 AS c FROM generate_series(1, 1000) AS s (n)")
                        .failed();
            }
            try (Connection connection =
                    disk.afterPowerLoss(new Random(seed * 7919L)).connect()) {
                Answer answer = Answer.of(connection, "SELECT sum(n), max(c) FROM t");
                assertTrue(
                        answer.failed()
                                ? !acknowledged && answer.state().equals("42P01")
                                : answer.rows().equals(List.of("500500\tc1")));
            }
        }
    }
}
