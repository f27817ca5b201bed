package io.colonnade.tests.writes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.colonnade.tests.benchmark.Timings;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;

/** Times forks of a million rows with two unique keys, and weighs a thousand of them. {@code bin/benchmark fork} */
public final class ForkBenchmark {
    private static final int ROWS = 1_000_000;
    private static final int FORKS = 1000;

    private ForkBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        try (Connection seed = Sql.connect("seed")) {
            Sql.run(
                    seed,
                    "CREATE TABLE person (id bigint PRIMARY KEY, email text UNIQUE, age int);"
                            + "INSERT INTO person SELECT i, 'user' || i || '@example.com', i % 90 FROM generate_series(1, "
                            + ROWS + ") AS s (i)");
            long before = heapInUse();
            List<Connection> forks = new ArrayList<>();
            Timings timings = new Timings();
            for (int i = 0; i < FORKS; i++) {
                int id = 1 + i * 997;
                timings.time(() -> {
                    Connection fork = Sql.connect("fork" + id + ";from=seed");
                    forks.add(fork);
                    Sql.run(fork, "UPDATE person SET email = 'moved@example.com' WHERE id = " + id);
                    assertEquals(
                            Integer.toString(id),
                            Sql.ask(fork, "SELECT id FROM person WHERE email = 'moved@example.com'"));
                });
            }
            System.out.printf(
                    "A fork, a write and a read: median %.3f ms, the first %.1f ms%n",
                    timings.median(), timings.first());
            System.out.printf(
                    "%d live forks: %.1f MB beside the seed's %.1f MB%n",
                    FORKS, (heapInUse() - before) / 1e6, before / 1e6);
            for (Connection fork : forks) {
                fork.close();
            }
        }
    }

    static long heapInUse() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
