package io.colonnade.tests.writes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class ConcurrencyTest {
    @Test
    void moneyIsNeitherMadeNorLost() throws Exception {
        assertFalse(BankBenchmark.run(Duration.ofSeconds(1)).startsWith("0 transfers"));
    }

    @Test
    void anOpenResultSetKeepsItsRowsWhileOthersWrite() throws SQLException {
        String name = Sql.newName();
        try (Connection reader = Sql.connect(name);
                Connection writer = Sql.connect(name);
                Statement statement = reader.createStatement()) {
            Sql.run(
                    writer,
                    "SET colonnade.segment_rows = 4096; CREATE TABLE t AS SELECT i, 'old' AS s FROM generate_series(1, 50000) AS g (i)");
            try (ResultSet rows = statement.executeQuery("SELECT i, s FROM t")) {
                Sql.run(writer, "UPDATE t SET s = 'new', i = 0");
                Sql.run(reader, "DROP TABLE t");
                long sum = 0;
                while (rows.next()) {
                    sum += rows.getLong(1);
                    assertEquals("old", rows.getString(2));
                }
                assertEquals(50_000L * 50_001 / 2, sum);
            }
        }
    }

    @Test
    void anUpdateThatWaitedForALargeOneChangesTheNewVersions() throws Exception {
        String name = Sql.newName();
        try (Connection first = Sql.connect(name);
                Connection second = Sql.connect(name)) {
            Sql.run(
                    first,
                    "SET colonnade.segment_rows = 4096; CREATE TABLE t AS SELECT i, 0 AS n FROM generate_series(1, 30000) AS g (i)");
            Sql.run(first, "BEGIN; UPDATE t SET n = i WHERE i % 3 = 0");
            FutureTask<Void> waiter =
                    new FutureTask<>(() -> Sql.run(second, "UPDATE t SET n = n + 1 WHERE i % 2 = 0"), null);
            Thread thread = new Thread(waiter);
            thread.start();
            while (thread.getState() == Thread.State.RUNNABLE) {
                Thread.onSpinWait();
            }
            Sql.run(first, "COMMIT");
            waiter.get();
            assertEquals(
                    "30000,0",
                    Sql.ask(
                            first,
                            "SELECT count(*), count(*) FILTER (WHERE n <> (i % 3 = 0)::int * i + (i % 2 = 0)::int) FROM t"));
        }
    }

    @Test
    void oldVersionsGoOnceNoSnapshotNeedsThem() throws SQLException {
        String name = Sql.newName();
        String stored = "SELECT max(rows) < 1300, max(symbols) < 5000 FROM colonnade.column_storage";
        try (Connection reader = Sql.connect(name);
                Connection writer = Sql.connect(name)) {
            Sql.run(
                    writer,
                    "SET colonnade.segment_rows = 256; CREATE TABLE t (id int PRIMARY KEY, n int, s text);"
                            + "INSERT INTO t SELECT i, 0, '' FROM generate_series(1, 1000) AS g (i)");
            assertEquals("0", Sql.ask(reader, "SELECT sum(n) FROM t"));
            Sql.run(reader, "BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1");
            for (int round = 0; round < 60; round++) {
                Sql.run(writer, "UPDATE t SET n = n + 1, s = n || ':' || id / 4");
                if (round == 10) {
                    assertEquals("0,0", Sql.ask(reader, "SELECT sum(n), (SELECT n FROM t WHERE id = 7) FROM t"));
                    assertEquals("0", Sql.ask(reader, "SELECT n FROM t WHERE id = 7"));
                    Sql.run(reader, "COMMIT");
                }
            }
            assertEquals("true,true", Sql.ask(reader, stored));
            assertEquals("60,59:1", Sql.ask(reader, "SELECT n, s FROM t WHERE id = 7"));
        }
    }

    @Test
    void aWaitForALockCanBeCancelled() throws Exception {
        String name = Sql.newName();
        try (Connection holder = Sql.connect(name);
                Connection waiter = Sql.connect(name);
                Statement statement = waiter.createStatement()) {
            Sql.run(holder, "CREATE TABLE t AS SELECT 1 AS n; COMMIT; BEGIN; DELETE FROM t");
            CompletableFuture<String> state = CompletableFuture.supplyAsync(
                    () -> assertThrows(SQLException.class, () -> statement.execute("DELETE FROM t"))
                            .getSQLState());
            while (!state.isDone()) {
                statement.cancel();
                Thread.sleep(5);
            }
            assertEquals("57014", state.get());
        }
    }

    @Test
    void aSnapshotNeverSeesATruncatedTableAsEmpty() throws SQLException {
        String name = Sql.newName();
        try (Connection reader = Sql.connect(name);
                Connection writer = Sql.connect(name)) {
            Sql.run(writer, "CREATE TABLE t AS SELECT 1 AS n");
            Sql.run(reader, "BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT n FROM t");
            Sql.run(writer, "TRUNCATE t");
            assertEquals("40001", Sql.ask(reader, "SELECT n FROM t"));
        }
    }

    @Test
    void tablesSwapNamesWhileAnotherSessionCommitsDdl() throws SQLException {
        String name = Sql.newName();
        try (Connection swapper = Sql.connect(name);
                Connection other = Sql.connect(name)) {
            Sql.run(swapper, "CREATE TABLE a AS SELECT 1 AS n; CREATE TABLE b AS SELECT 2 AS n");
            Sql.run(swapper, "BEGIN; ALTER TABLE a RENAME TO t; ALTER TABLE b RENAME TO a; ALTER TABLE t RENAME TO b");
            Sql.run(other, "CREATE TABLE c AS SELECT n + 2 AS n FROM a");
            Sql.run(swapper, "COMMIT");
            assertEquals("2,1,3", Sql.ask(other, "SELECT * FROM a, b, c"));
        }
    }
}
