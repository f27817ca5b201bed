package io.colonnade.tests.writes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import io.colonnade.tests.referee.Answer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Random writes, DDL and forks on several threads. Whatever the interleaving, the constraints must hold. */
class RacingWritesTest {
    private static final int THREADS = 4;
    private static final List<String> DDL = List.of(
            "ALTER TABLE child ALTER note TYPE varchar(9)",
            "ALTER TABLE parent ALTER coins TYPE numeric(6,2)",
            "CREATE INDEX IF NOT EXISTS coins ON parent (coins)",
            "DROP INDEX IF EXISTS coins",
            "TRUNCATE loose",
            "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL REPEATABLE READ",
            "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL SERIALIZABLE",
            "RESET default_transaction_isolation",
            "SELECT * FROM parent WHERE id < 5 FOR SHARE");

    @Test
    void constraintsHoldInTheDatabaseAndInEveryFork() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            for (int round = 0; round < 6; round++) {
                String name = Sql.newName();
                try (Connection owner = Sql.connect(name)) {
                    Sql.run(
                            owner,
                            "SET colonnade.segment_rows = " + (round % 2 == 0 ? 7 : 4096) + ";"
                                    + new RandomWrites(round).schema());
                    List<Future<?>> writers = new ArrayList<>();
                    for (int writer = 0; writer < THREADS; writer++) {
                        int seed = round + 300 * (writer + 1);
                        writers.add(threads.submit(() -> write(name, seed)));
                    }
                    for (Future<?> writer : writers) {
                        writer.get(60, TimeUnit.SECONDS);
                    }
                    assertSound(owner);
                }
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private static Void write(String name, int seed) throws SQLException {
        RandomWrites writes = new RandomWrites(seed);
        Random random = new Random(seed);
        try (Connection connection = Sql.connect(name)) {
            for (int step = 1; step <= 500; step++) {
                String sql = random.nextInt(25) == 0 ? DDL.get(random.nextInt(DDL.size())) : writes.statement();
                Answer answer = Answer.of(connection, sql);
                assertNotEquals("XX000", answer.state(), sql + ": " + answer.message());
                if (step % 100 == 0) {
                    try (Connection fork = Sql.connect(Sql.newName() + ";from=" + name)) {
                        assertSound(fork);
                    }
                }
            }
        }
        return null;
    }

    private static void assertSound(Connection connection) {
        String keys = "SELECT id, tag FROM parent WHERE id >= 0 ORDER BY id";
        String byIndex = Sql.ask(connection, keys);
        Sql.run(connection, "SET colonnade.disabled_rules = 'keyed_statements'");
        assertEquals(Sql.ask(connection, keys), byIndex);
        assertEquals(
                "0,0",
                Sql.ask(
                        connection,
                        "SELECT count(id) - count(DISTINCT id), count(tag) - count(DISTINCT tag) FROM parent"));
        assertEquals("0", Sql.ask(connection, "SELECT count(id) - count(DISTINCT id) FROM child"));
        assertEquals(
                "",
                Sql.ask(
                        connection,
                        "SELECT * FROM child c WHERE parent IS NOT NULL AND NOT EXISTS (SELECT FROM parent p WHERE p.id = c.parent)"));
        Sql.run(connection, "DELETE FROM child; DELETE FROM parent; DELETE FROM loose");
    }
}
