package io.colonnade.tests.durable;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.UnixOperatingSystemMXBean;
import io.colonnade.tests.referee.Answer;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Mixes readers, writers, DDL, cancels, forks and checkpoints on 16 connections, and then requires whole invariants and
 * flat use of heap, threads, open files and disk. Takes the number of seconds.
 */
public final class Soak {
    private static final int CONNECTIONS = 16;
    private static final int ON_THE_FILE = 12;
    private static final int ACCOUNTS = 3000;
    private static final int PERIODS = 10;
    private static final String BALANCED = ACCOUNTS + "\t" + 100 * ACCOUNTS + "\t0";
    private static final String AUDIT =
            "SELECT count(DISTINCT id), sum(balance), (SELECT coalesce(sum(amount), 0) FROM entry) FROM account";
    // Conflicts and cancels.
    private static final Set<String> EXPECTED = Set.of("40001", "40P01", "57014");

    private final Path file;
    private final String seed = "soak_" + System.nanoTime();
    private final AtomicLong actions = new AtomicLong();
    private final AtomicLong refusals = new AtomicLong();
    private final AtomicLong transfersInFile = new AtomicLong();
    private final Map<Integer, Statement> running = new ConcurrentHashMap<>();

    private record Usage(long heapKilobytes, int threads, long openFiles, long fileKilobytes) {}

    Soak(Path file) {
        this.file = file;
    }

    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createTempDirectory("colonnade-soak");
        Soak soak = new Soak(folder.resolve("soak.db"));
        List<Usage> usage = soak.run(1000L * (arguments.length == 0 ? 900 : Integer.parseInt(arguments[0])));
        usage.forEach(System.out::println);
        // The first periods fill caches.
        Usage early = usage.get(2);
        Usage last = usage.get(PERIODS - 1);
        assertTrue(last.heapKilobytes < 1.25 * early.heapKilobytes + 4096, "the heap has grown");
        assertTrue(last.threads <= early.threads + Runtime.getRuntime().availableProcessors(), "threads have piled up");
        assertTrue(last.openFiles <= early.openFiles, "open files have piled up");
        assertTrue(last.fileKilobytes < 2 * early.fileKilobytes + 4096, "the file has grown");
        System.out.println("The invariants are whole after " + soak.actions + " actions, of which " + soak.refusals
                + " met a conflict or a cancel");
        Files.delete(soak.file);
        Files.delete(folder);
    }

    /** Returns what was in use after each period. The connections stay open throughout. */
    List<Usage> run(long millis) throws Exception {
        List<Usage> usage = new ArrayList<>();
        List<Connection> connections = new ArrayList<>();
        ExecutorService threads = Executors.newFixedThreadPool(CONNECTIONS);
        try {
            for (int i = 0; i < CONNECTIONS; i++) {
                connections.add(DriverManager.getConnection(
                        i < ON_THE_FILE
                                ? "jdbc:colonnade:file:" + file
                                : "jdbc:colonnade:mem:" + seed + ";keep=false"));
            }
            create(connections.get(0));
            create(connections.get(ON_THE_FILE));
            for (int period = 0; period < PERIODS; period++) {
                long end = System.nanoTime() + millis * 1_000_000 / PERIODS;
                List<Future<Object>> workers = new ArrayList<>();
                for (int i = 0; i < CONNECTIONS; i++) {
                    int number = i;
                    Random random = new Random(7919L * (period * CONNECTIONS + i));
                    workers.add(threads.submit(() -> work(number, connections.get(number), random, end)));
                }
                for (Future<Object> worker : workers) {
                    worker.get(millis + 60_000, TimeUnit.MILLISECONDS);
                }
                requireWhole(connections.get(0));
                usage.add(measure());
            }
            assertEquals(
                    List.of(BALANCED),
                    Answer.of(connections.get(ON_THE_FILE), AUDIT).orThrow().rows());
            try (Connection crashed = new SimulatedDisk(Files.readAllBytes(file)).connect()) {
                requireWhole(crashed);
            }
        } finally {
            threads.shutdownNow();
            for (Connection connection : connections) {
                connection.close();
            }
        }
        try (Connection reopened = DriverManager.getConnection("jdbc:colonnade:file:" + file)) {
            requireWhole(reopened);
        }
        return usage;
    }

    private static void create(Connection connection) {
        Answer.of(connection, """
                CREATE TABLE account (id int PRIMARY KEY, region text, balance numeric(12,2), transfers bigint);
                INSERT INTO account SELECT n, 'region ' || n %% 7, 100, 0 FROM generate_series(1, %d) AS s (n);
                CREATE TABLE entry (id bigserial PRIMARY KEY, transfer bigint, account int REFERENCES account, amount numeric(12,2), note text);
                CREATE SEQUENCE transfer""".formatted(ACCOUNTS)).orThrow();
    }

    private void requireWhole(Connection connection) {
        assertEquals(List.of(BALANCED), Answer.of(connection, AUDIT).orThrow().rows());
        assertEquals(
                List.of(transfersInFile.toString()),
                Answer.of(connection, "SELECT sum(transfers) FROM account")
                        .orThrow()
                        .rows());
    }

    private Object work(int number, Connection connection, Random random, long end) throws SQLException {
        while (System.nanoTime() < end) {
            try (Statement statement = connection.createStatement()) {
                running.put(number, statement);
                act(number, statement, random);
            } catch (SQLException e) {
                if (!EXPECTED.contains(e.getSQLState())) {
                    throw e;
                }
                refusals.incrementAndGet();
                running.remove(number);
                Answer.of(connection, "ROLLBACK").orThrow();
            }
            actions.incrementAndGet();
        }
        return null;
    }

    private void act(int number, Statement statement, Random random) throws SQLException {
        String own = "scratch" + number;
        switch (random.nextInt(40)) {
            case 0, 1, 2, 3 -> audit(statement);
            case 4, 5 ->
                statement.execute(
                        "SELECT a.region, count(*), max(e.note) FROM account a JOIN entry e ON e.account = a.id GROUP BY 1");
            case 6 ->
                statement
                        .executeQuery("SELECT * FROM account a, generate_series(1, 20)")
                        .next();
            case 7 -> statement.execute("DELETE FROM entry WHERE transfer < (SELECT last_value - 3000 FROM transfer)");
            case 8 -> statement.execute("""
                    DROP TABLE IF EXISTS $ CASCADE; CREATE TABLE $ AS SELECT id, region, md5(id::text) AS digest FROM account;
                    CREATE INDEX ON $ (digest); ALTER TABLE $ ADD COLUMN extra int DEFAULT 1; CREATE VIEW $_view AS TABLE $;
                    COMMENT ON TABLE $ IS 'soon gone'; DELETE FROM $ WHERE id % 3 = 0""".replace("$", own));
            case 9 ->
                statement.execute("BEGIN; CREATE TEMP TABLE passing AS TABLE account; TRUNCATE passing; ROLLBACK");
            case 10 ->
                statement.execute(random.nextInt(10) == 0 ? "CHECKPOINT" : "SELECT * FROM colonnade.column_storage");
            case 11 -> fork();
            case 12, 13 -> {
                Statement victim = running.get(random.nextInt(CONNECTIONS));
                if (victim != null) {
                    cancel(victim);
                }
            }
            default -> transfer(number, statement, random);
        }
    }

    private static void cancel(Statement victim) throws SQLException {
        try {
            victim.cancel();
        } catch (SQLException e) {
            assertTrue(victim.isClosed(), e.toString());
        }
    }

    private void transfer(int number, Statement statement, Random random) throws SQLException {
        int from = 1 + random.nextInt(random.nextBoolean() ? 20 : ACCOUNTS);
        int to = 1 + random.nextInt(ACCOUNTS);
        int amount = random.nextInt(50);
        statement.execute("BEGIN ISOLATION LEVEL "
                + List.of("READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE").get(random.nextInt(3)));
        statement.execute(
                "UPDATE account SET balance = balance - " + amount + ", transfers = transfers + 1 WHERE id = " + from);
        statement.execute("SAVEPOINT s; UPDATE account SET balance = 0 WHERE id = " + from + "; ROLLBACK TO s");
        statement.execute("UPDATE account SET balance = balance + " + amount + " WHERE id = " + to);
        statement.execute(
                "INSERT INTO entry (transfer, account, amount, note) VALUES (nextval('transfer'), %d, %d, 'out %d'), (currval('transfer'), %d, %d, 'in')"
                        .formatted(from, -amount, random.nextLong(), to, amount));
        statement.execute("COMMIT");
        if (number < ON_THE_FILE) {
            transfersInFile.incrementAndGet();
        }
    }

    private static void audit(Statement statement) throws SQLException {
        assertEquals(
                List.of(BALANCED),
                Answer.read(statement.executeQuery(AUDIT), false).rows());
    }

    private void fork() throws SQLException {
        try (Connection fork = DriverManager.getConnection("jdbc:colonnade:mem:;from=" + seed);
                Statement statement = fork.createStatement()) {
            audit(statement);
            statement.execute("UPDATE account SET balance = 100; DELETE FROM entry");
            audit(statement);
        }
    }

    private Usage measure() throws IOException {
        System.gc();
        return new Usage(
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 10,
                ManagementFactory.getThreadMXBean().getThreadCount(),
                ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                        ? unix.getOpenFileDescriptorCount()
                        : 0,
                Files.size(file) >> 10);
    }
}
