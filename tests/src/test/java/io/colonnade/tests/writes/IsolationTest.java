package io.colonnade.tests.writes;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.tests.referee.Postgres;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Two connections take turns. A step is {@code A: SQL -> outcome}, with one outcome for all isolation levels or one for
 * each. {@code waits} leaves the statement running, and a later step without SQL takes its outcome. An outcome
 * {@code x|y} allows either: PostgreSQL may notice a serialization failure at an earlier statement than the commit.
 */
class IsolationTest {
    private static final long WAIT_MILLIS = 50;
    private static final List<String> LEVELS = List.of("READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE");
    private static final String TABLES = """
            DROP TABLE IF EXISTS card, account, tally;
            CREATE TABLE tally (n int);
            CREATE TABLE account (id int PRIMARY KEY, coins int);
            CREATE TABLE card (owner int REFERENCES account);
            INSERT INTO account VALUES (1, 10), (2, 20)""";
    private static final String SCRIPTS = """
            lost update
            A: SELECT coins FROM account WHERE id = 1 -> 10
            B: SELECT coins FROM account WHERE id = 1 -> 10
            A: UPDATE account SET coins = coins + 1 WHERE id = 1
            B: UPDATE account SET coins = coins + 5 WHERE id = 1 RETURNING coins -> waits
            A: COMMIT
            B: -> 16 / 40001 / 40001
            B: COMMIT
            A: SELECT coins FROM account WHERE id = 1 -> 16 / 11 / 11

            a waiting writer rechecks its condition
            A: UPDATE account SET coins = coins + 10
            B: DELETE FROM account WHERE coins = 20 RETURNING id -> waits
            A: COMMIT
            B: -> none / 40001 / 40001

            a waiting writer follows rows that moved in bulk
            A: INSERT INTO tally VALUES (1), (2), (3)
            A: COMMIT
            A: BEGIN
            A: UPDATE tally SET n = n * 10 WHERE n <> 2
            B: UPDATE tally SET n = n + 1 RETURNING n -> waits
            A: COMMIT
            B: -> 11 3 31 / 40001 / 40001

            a waiting writer goes on after a rollback
            A: DELETE FROM account WHERE id = 1
            B: UPDATE account SET coins = coins + 1 RETURNING coins -> waits
            A: ROLLBACK
            B: -> 11 21

            read skew
            A: SELECT coins FROM account WHERE id = 1 -> 10
            B: UPDATE account SET coins = 30 - coins
            A: SELECT sum(coins) FROM account WHERE id = 2 -> 20
            B: COMMIT
            A: SELECT coins FROM account WHERE id = 2 -> 10 / 20 / 20
            A: COMMIT

            write skew
            A: SELECT sum(coins) FROM account -> 30
            B: SELECT sum(coins) FROM account -> 30
            A: UPDATE account SET coins = coins - 30 WHERE id = 1
            B: UPDATE account SET coins = coins - 30 WHERE id = 2
            A: COMMIT
            B: COMMIT -> none / none / 40001
            A: SELECT sum(coins) FROM account -> -30 / -30 / 0

            write skew through keys that are absent
            A: SELECT id FROM account WHERE id = 3 -> none
            B: SELECT id FROM account WHERE id = 4 -> none
            A: INSERT INTO account VALUES (4, 0)
            B: INSERT INTO account VALUES (3, 0)
            A: COMMIT
            B: COMMIT -> none / none / 40001

            writers of different keys both commit
            A: UPDATE account SET coins = 1 WHERE id = 1
            B: UPDATE account SET coins = 2 WHERE id = 2
            A: COMMIT
            B: COMMIT -> none / none / none|40001

            phantoms
            A: SELECT count(*) FROM account WHERE coins > 5 -> 2
            B: INSERT INTO account VALUES (3, 30)
            B: COMMIT
            A: SELECT count(*) FROM account WHERE coins > 5 -> 3 / 2 / 2
            A: SELECT id FROM account WHERE id > 1 ORDER BY id -> 2 3 / 2 / 2

            concurrent upserts
            A: INSERT INTO account VALUES (3, 1) ON CONFLICT (id) DO UPDATE SET coins = account.coins + 1
            B: INSERT INTO account VALUES (3, 1) ON CONFLICT (id) DO UPDATE SET coins = account.coins + 1 RETURNING coins -> waits
            A: COMMIT
            B: -> 2 / 40001 / 40001

            concurrent inserts that do nothing
            A: INSERT INTO account VALUES (3, 1)
            B: INSERT INTO account VALUES (3, 2) ON CONFLICT DO NOTHING RETURNING coins -> waits
            A: COMMIT
            B: -> none / 40001 / 40001

            concurrent inserts of one key
            A: INSERT INTO account VALUES (3, 1)
            B: INSERT INTO account VALUES (3, 2) -> waits
            A: COMMIT
            B: -> 23505

            an insert waits for a delete, whose transaction may put the key back
            A: DELETE FROM account WHERE id = 1
            B: INSERT INTO account VALUES (1, 2) -> waits
            A: INSERT INTO account VALUES (1, 1)
            A: COMMIT
            B: -> 23505

            a merge finds its row gone
            A: DELETE FROM account WHERE id = 1
            B: MERGE INTO account USING (VALUES (1)) v (n) ON id = n WHEN MATCHED THEN UPDATE SET coins = 0 WHEN NOT MATCHED THEN INSERT VALUES (n, 7) -> waits
            A: COMMIT
            B: -> none / 40001 / 40001
            B: SELECT coins FROM account WHERE id = 1 -> 7 / 25P02 / 25P02

            a parent's delete waits for a new child
            A: INSERT INTO card VALUES (1)
            B: DELETE FROM account WHERE id = 1 -> waits
            A: INSERT INTO card VALUES (1)
            A: COMMIT
            B: -> 23503

            a child waits for its parent's delete, but not for an update
            A: UPDATE account SET coins = 0 WHERE id = 2
            B: INSERT INTO card VALUES (2)
            A: DELETE FROM account WHERE id = 1
            B: INSERT INTO card VALUES (1) -> waits
            A: COMMIT
            B: -> 23503 / 40001 / 40001

            row locks
            A: SELECT id FROM account ORDER BY id LIMIT 1 FOR UPDATE -> 1
            B: SELECT id FROM account ORDER BY id LIMIT 1 FOR SHARE SKIP LOCKED -> 2
            A: SELECT id FROM account WHERE id = 2 FOR SHARE NOWAIT -> 2
            B: SAVEPOINT s
            B: SELECT id FROM account WHERE id = 1 FOR UPDATE NOWAIT -> 55P03
            B: ROLLBACK TO s
            B: SELECT coins FROM account WHERE id = 1 FOR UPDATE -> waits
            A: UPDATE account SET coins = 11 WHERE id = 1
            A: COMMIT
            B: -> 11 / 40001 / 40001

            a rollback to a savepoint frees its rows
            A: SAVEPOINT s
            A: UPDATE account SET coins = 0
            B: UPDATE account SET coins = coins + 1 WHERE id = 1 RETURNING coins -> waits
            A: ROLLBACK TO s
            B: -> 11

            lock timeout
            A: UPDATE account SET coins = 0
            B: SET LOCAL lock_timeout = 10
            B: DELETE FROM account -> 55P03

            advisory locks
            A: SELECT pg_try_advisory_xact_lock(7) -> true
            B: SELECT pg_try_advisory_lock_shared(7) -> false
            B: SELECT 1 FROM (SELECT pg_advisory_xact_lock(7)) s -> waits
            A: COMMIT
            B: -> 1

            DDL waits for writers, and takes in their rows
            A: INSERT INTO account VALUES (3, 10)
            B: ALTER TABLE account ADD UNIQUE (coins) -> waits
            A: COMMIT
            B: -> 23505

            a writer waits for DDL, and then sees it
            A: ALTER TABLE account ADD note text DEFAULT 'new'
            B: INSERT INTO account VALUES (3, 30) RETURNING * -> waits
            A: COMMIT
            B: -> 3,30,new""";

    @TestFactory
    List<DynamicTest> colonnade() {
        List<DynamicTest> tests = new ArrayList<>();
        for (String script : SCRIPTS.split("\n\n", -1)) {
            for (String level : LEVELS) {
                tests.add(DynamicTest.dynamicTest(
                        script.lines().findFirst().orElseThrow() + ", " + level,
                        () -> playOnColonnade(script, LEVELS.indexOf(level))));
            }
        }
        return tests;
    }

    @Test
    void postgresEndsTheSameWay() throws Exception {
        Postgres.assumeAvailable();
        try (Connection first = Postgres.newDatabase();
                Connection second = Postgres.alongside(first)) {
            for (String script : SCRIPTS.split("\n\n", -1)) {
                for (int level = 0; level < LEVELS.size(); level++) {
                    play(script, level, List.of(first, second));
                }
            }
        }
    }

    @Test
    void aDeadlockFailsTheTransactionThatClosesIt() throws Exception {
        playOnColonnade("""
                deadlock
                A: UPDATE account SET coins = 1 WHERE id = 1
                B: UPDATE account SET coins = 2 WHERE id = 2
                A: UPDATE account SET coins = 1 WHERE id = 2 -> waits
                B: UPDATE account SET coins = 2 WHERE id = 1 -> 40P01|none
                A: -> none|40P01""", 0);
    }

    @Test
    void readersNeverWaitAndUncommittedDdlIsPrivate() throws Exception {
        playOnColonnade("""
                private DDL
                A: DROP TABLE account CASCADE
                A: CREATE TABLE a (n int)
                B: SELECT sum(coins) FROM account -> 30
                B: CREATE TABLE b AS SELECT 1 AS n
                B: COMMIT
                B: CREATE TABLE a (n int) -> waits
                A: COMMIT
                B: -> 42P07
                A: SELECT count(*) FROM a FULL JOIN b USING (n) -> 1""", 0);
    }

    private static void playOnColonnade(String script, int level) throws Exception {
        String name = Sql.newName();
        try (Connection first = Sql.connect(name);
                Connection second = Sql.connect(name)) {
            play(script, level, List.of(first, second));
        }
    }

    private static void play(String script, int level, List<Connection> connections) throws Exception {
        Sql.run(connections.get(0), TABLES);
        connections.forEach(connection -> Sql.run(connection, "BEGIN ISOLATION LEVEL " + LEVELS.get(level)));
        ExecutorService threads = Executors.newCachedThreadPool();
        Map<Character, Future<String>> running = new HashMap<>();
        Map<Character, Thread> started = new ConcurrentHashMap<>();
        boolean inProcess = connections.get(0).getMetaData().getURL().startsWith("jdbc:colonnade:");
        try {
            for (String step : script.lines().skip(1).toList()) {
                String[] parts = step.substring(2).split("->", -1);
                char who = step.charAt(0);
                if (!parts[0].isBlank()) {
                    started.remove(who);
                    running.put(who, threads.submit(() -> {
                        started.put(who, Thread.currentThread());
                        return Sql.ask(connections.get(who - 'A'), parts[0]);
                    }));
                }
                String[] outcomes = parts.length == 1
                        ? new String[] {"none"}
                        : parts[1].strip().split(" / ", -1);
                String expected = outcomes[outcomes.length == 1 ? 0 : level];
                String place = script.lines().findFirst().orElseThrow() + ", " + LEVELS.get(level) + ", " + step;
                if (expected.equals("waits")) {
                    // On a busy machine the statement may need longer than the wait below to reach its lock.
                    while (inProcess
                            && !running.get(who).isDone()
                            && (!started.containsKey(who)
                                    || started.get(who).getState() != Thread.State.TIMED_WAITING)) {
                        Thread.sleep(1);
                    }
                    assertThrows(
                            java.util.concurrent.TimeoutException.class,
                            () -> running.get(who).get(WAIT_MILLIS, TimeUnit.MILLISECONDS),
                            place);
                } else {
                    String actual = running.get(who).get(20, TimeUnit.SECONDS);
                    assertTrue(
                            List.of(expected.split("\\|", -1)).contains(actual.isEmpty() ? "none" : actual),
                            place + " gave " + actual);
                }
            }
        } finally {
            threads.shutdownNow();
        }
        connections.forEach(connection -> Sql.run(connection, "ROLLBACK"));
    }
}
