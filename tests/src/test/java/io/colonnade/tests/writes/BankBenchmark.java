package io.colonnade.tests.writes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.colonnade.tests.benchmark.Options;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import javax.sql.DataSource;

/**
 * Eight threads on a pool move money between twenty accounts, at every isolation level. Each read must sum right, and
 * each account must end with what the commits that succeeded gave it. {@code bin/benchmark bank [--seconds=60]}
 */
public final class BankBenchmark {
    private static final int THREADS = 8;
    private static final int ACCOUNTS = 20;
    private static final int OPENING = 1000;
    private static final int[] LEVELS = {
        Connection.TRANSACTION_READ_COMMITTED,
        Connection.TRANSACTION_REPEATABLE_READ,
        Connection.TRANSACTION_SERIALIZABLE
    };

    private final AtomicLongArray moved = new AtomicLongArray(ACCOUNTS);
    private final AtomicLong commits = new AtomicLong();
    private final AtomicLong reads = new AtomicLong();
    private final AtomicLong retries = new AtomicLong();

    private BankBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        System.out.println(run(Duration.ofSeconds(new Options(arguments, "seconds").number("seconds", 60))));
    }

    static String run(Duration duration) throws Exception {
        BankBenchmark bank = new BankBenchmark();
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl("jdbc:colonnade:mem:" + Sql.newName() + ";keep=false");
        config.setMaximumPoolSize(THREADS + 1);
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try (HikariDataSource pool = new HikariDataSource(config);
                Connection connection = pool.getConnection()) {
            Sql.run(
                    connection,
                    "CREATE TABLE account (id int PRIMARY KEY, coins bigint NOT NULL);"
                            + "INSERT INTO account SELECT i, " + OPENING + " FROM generate_series(0, " + (ACCOUNTS - 1)
                            + ") AS s (i)");
            long deadline = System.nanoTime() + duration.toNanos();
            List<Future<?>> tellers = new ArrayList<>();
            for (int teller = 0; teller < THREADS; teller++) {
                Random random = new Random(teller);
                tellers.add(threads.submit(() -> {
                    do {
                        bank.serve(pool, random);
                    } while (System.nanoTime() < deadline);
                    return null;
                }));
            }
            for (Future<?> teller : tellers) {
                teller.get(duration.toSeconds() + 30, TimeUnit.SECONDS);
            }
            for (int id = 0; id < ACCOUNTS; id++) {
                assertEquals(
                        Long.toString(OPENING + bank.moved.get(id)),
                        Sql.ask(connection, "SELECT coins FROM account WHERE id = " + id));
            }
            return bank.commits + " transfers, " + bank.reads + " right sums, " + bank.retries
                    + " deadlocks and serialization failures; "
                    + Sql.ask(connection, "SELECT max(rows) FROM colonnade.column_storage") + " row versions are left";
        } finally {
            threads.shutdownNow();
        }
    }

    private void serve(DataSource pool, Random random) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            if (random.nextInt(4) == 0) {
                String sql = random.nextBoolean()
                        ? "SELECT sum(coins) FROM account"
                        : "SELECT sum(coins) FROM account GROUP BY id >= 0";
                assertEquals(Integer.toString(ACCOUNTS * OPENING), Sql.ask(connection, sql));
                reads.incrementAndGet();
                return;
            }
            connection.setTransactionIsolation(LEVELS[random.nextInt(LEVELS.length)]);
            connection.setAutoCommit(false);
            int from = random.nextInt(ACCOUNTS);
            int to = random.nextInt(ACCOUNTS);
            int amount = random.nextInt(100);
            try (PreparedStatement update =
                    connection.prepareStatement("UPDATE account SET coins = coins + ? WHERE id = ?")) {
                add(update, from, -amount);
                add(update, to, amount);
                connection.commit();
                moved.addAndGet(from, -amount);
                moved.addAndGet(to, amount);
                commits.incrementAndGet();
            } catch (SQLException e) {
                if (!e.getSQLState().startsWith("40")) {
                    throw e;
                }
                connection.rollback();
                retries.incrementAndGet();
            }
        }
    }

    private static void add(PreparedStatement update, int id, int amount) throws SQLException {
        update.setLong(1, amount);
        update.setInt(2, id);
        assertEquals(1, update.executeUpdate());
    }
}
