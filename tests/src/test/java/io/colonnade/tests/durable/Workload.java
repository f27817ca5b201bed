package io.colonnade.tests.durable;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.tests.referee.Answer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Writers whose every transaction follows from the writer's number and its own. A memory database that runs the same
 * ones therefore says exactly what a file must hold after a crash.
 */
final class Workload implements AutoCloseable {
    static final int WRITERS = 3;

    private final Connection referee = DriverManager.getConnection("jdbc:colonnade:mem:");
    private final int[] refereeSteps = new int[WRITERS];

    interface Observer {
        void committed(int writer, int step);

        default void checkpointing(boolean begun) {}
    }

    Workload() throws SQLException {
        create(referee);
    }

    static void create(Connection connection) {
        StringBuilder sql = new StringBuilder("""
                SET colonnade.segment_rows = 1200;
                CREATE TABLE progress (writer int PRIMARY KEY, step int);
                CREATE TABLE tickets (id bigserial PRIMARY KEY);
                CREATE TABLE shared (writer int, step int, n int, colour text, note text, amount numeric, PRIMARY KEY (writer, step, n));
                """);
        for (int writer = 0; writer < WRITERS; writer++) {
            sql.append("INSERT INTO progress VALUES (%1$d, 0); CREATE TABLE own%1$d (n int, tags text[]);"
                    .formatted(writer));
        }
        Answer.of(connection, sql.toString()).orThrow();
    }

    /** Runs all writers until each has failed or taken so many steps, and reports each commit. Returns the failures. */
    static List<SQLException> write(Callable<Connection> database, int steps, Observer observer) throws Exception {
        List<SQLException> failures = new CopyOnWriteArrayList<>();
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < WRITERS; i++) {
            int writer = i;
            Connection connection = database.call();
            threads.add(new Thread(() -> {
                try (connection;
                        Statement statement = connection.createStatement()) {
                    int first = stepOf(connection, writer) + 1;
                    for (int step = first; step - first < steps; step++) {
                        statement.execute(transaction(writer, step));
                        observer.committed(writer, step);
                        if (step % 13 == 0) {
                            observer.checkpointing(true);
                            statement.execute("CHECKPOINT");
                            observer.checkpointing(false);
                        }
                    }
                } catch (SQLException e) {
                    failures.add(e);
                }
            }));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        return failures;
    }

    /** Requires each writer's acknowledged transactions, at most one more, and nothing else. Moves the marks up to that. */
    void verify(Connection recovered, int[] acknowledged) {
        int total = 0;
        for (int writer = 0; writer < WRITERS; writer++) {
            int step = stepOf(recovered, writer);
            assertTrue(
                    step == acknowledged[writer] || step == acknowledged[writer] + 1,
                    "step " + acknowledged[writer] + " was acknowledged, and the file is at " + step);
            acknowledged[writer] = step;
            total += step;
            while (refereeSteps[writer] < step) {
                Answer.of(referee, transaction(writer, ++refereeSteps[writer])).orThrow();
            }
            requireSame(recovered, "SELECT * FROM own" + writer);
        }
        requireSame(recovered, "SELECT * FROM shared");
        requireSame(
                recovered,
                "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public'");
        assertEquals(
                List.of(total + "\ttrue"),
                Answer.of(
                                recovered,
                                "SELECT count(DISTINCT id), coalesce(max(id), 0) <= (SELECT last_value FROM tickets_id_seq) FROM tickets")
                        .orThrow()
                        .rows());
    }

    private void requireSame(Connection recovered, String query) {
        assertEquals(
                Answer.of(referee, query).orThrow().sortedRows(),
                Answer.of(recovered, query).orThrow().sortedRows(),
                query);
    }

    private static int stepOf(Connection connection, int writer) {
        return Integer.parseInt(Answer.of(connection, "SELECT step FROM progress WHERE writer = " + writer)
                .orThrow()
                .rows()
                .get(0));
    }

    static String transaction(int writer, int step) {
        Random random = new Random(1_000_003L * step + 7919L * writer);
        StringBuilder sql = new StringBuilder("BEGIN; INSERT INTO tickets DEFAULT VALUES;");
        for (int left = random.nextInt(4); left >= 0; left--) {
            sql.append(change(random, left).replace("$w", "" + writer).replace("$s", "" + step))
                    .append(';');
        }
        return sql + "UPDATE progress SET step = " + step + " WHERE writer = " + writer + "; COMMIT";
    }

    private static String change(Random random, int number) {
        String rows = " FROM generate_series(%d, %d) AS s (n)"
                .formatted(number * 10_000, number * 10_000 + (random.nextInt(12) == 0 ? 2500 : random.nextInt(5)));
        return switch (random.nextInt(14)) {
            case 0, 1, 2 ->
                "INSERT INTO shared SELECT $w, $s, n, 'c' || (n + $s) % 9, 'note ' || n || ' of step $s', n / 7.0"
                        + rows;
            case 3, 4 ->
                "UPDATE shared SET amount = amount + 1, colour = 'u$s' WHERE writer = $w AND n % 31 = "
                        + random.nextInt(31);
            case 5, 6 ->
                "DELETE FROM shared WHERE writer = $w AND (step < $s - 25 OR n % 5 = " + random.nextInt(5) + ")";
            case 7, 8 -> "INSERT INTO own$w (n, tags) SELECT n, ARRAY['$s', NULL]" + rows;
            case 9 -> "SAVEPOINT s; DELETE FROM own$w; INSERT INTO own$w (n) SELECT n" + rows + "; ROLLBACK TO s";
            case 10 -> "TRUNCATE own$w";
            case 11 ->
                "ALTER TABLE own$w DROP COLUMN IF EXISTS extra; ALTER TABLE own$w ADD COLUMN extra int DEFAULT $s";
            case 12 -> "DROP TABLE own$w; CREATE TABLE own$w (n int, tags text[]); CREATE INDEX ON own$w (n)";
            default -> "UPDATE own$w SET n = n + 1 WHERE n % 2 = 0";
        };
    }

    @Override
    public void close() throws SQLException {
        referee.close();
    }
}
