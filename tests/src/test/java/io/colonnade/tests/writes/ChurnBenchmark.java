package io.colonnade.tests.writes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.colonnade.tests.benchmark.Options;
import io.colonnade.tests.benchmark.Timings;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Updates the same thousand rows ten million times, each time with new text, and then compares scans of much-updated
 * tables with scans of fresh copies. {@code bin/benchmark churn [--millions=10]}
 */
public final class ChurnBenchmark {
    private static final int MILLION = 1_000_000;
    private static final int STATES = 7;

    private ChurnBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        int millions = new Options(arguments, "millions").number("millions", 10);
        try (Connection connection = Sql.connect("")) {
            try (PreparedStatement update = create(connection, 1000)) {
                for (int million = 0; million < millions; million++) {
                    int first = million * MILLION;
                    double millis = Timings.millis(() -> update(update, 1000, first, MILLION));
                    System.out.printf(
                            "Million %2d: %.2f microseconds an update, heap %.1f MB%n",
                            million + 1, millis / 1000, ForkBenchmark.heapInUse() / 1e6);
                }
                compareScans(connection, update, 1000, 3000);
            }
            try (PreparedStatement update = create(connection, MILLION)) {
                update(update, MILLION, 0, MILLION);
                compareScans(connection, update, MILLION, 40);
            }
        }
    }

    private static PreparedStatement create(Connection connection, int rows) throws SQLException {
        Sql.run(
                connection,
                "DROP TABLE IF EXISTS item; CREATE TABLE item (id int PRIMARY KEY, kind int, hits bigint, note text);"
                        + "INSERT INTO item SELECT i, i % 10, 0, 'new' FROM generate_series(0, " + (rows - 1)
                        + ") AS s (i)");
        return connection.prepareStatement("UPDATE item SET hits = hits + 1, note = ? WHERE id = ?");
    }

    private static void update(PreparedStatement update, int rows, int first, int count) throws SQLException {
        for (int number = first; number < first + count; number++) {
            update.setString(1, "note " + number);
            update.setInt(2, (int) (number * 7919L % rows));
            assertEquals(1, update.executeUpdate());
        }
    }

    /** How many dead rows a table holds rises and falls, so it is scanned in several states. */
    private static void compareScans(Connection connection, PreparedStatement update, int rows, int runs)
            throws Exception {
        List<Double> ratios = new ArrayList<>();
        String query = "SELECT kind, sum(hits), count(*) FROM item WHERE note LIKE '%7%' GROUP BY kind ORDER BY kind";
        for (int state = 0; state < STATES; state++) {
            update(update, rows, state * rows, rows / 31);
            Sql.run(connection, "DROP TABLE IF EXISTS fresh; CREATE TABLE fresh AS SELECT * FROM item");
            String onFresh = query.replace("item", "fresh");
            String expected = Sql.ask(connection, onFresh);
            Timings updated = new Timings();
            Timings fresh = new Timings();
            for (int run = 0; run < runs; run++) {
                updated.time(() -> assertEquals(expected, Sql.ask(connection, query)));
                fresh.time(() -> assertEquals(expected, Sql.ask(connection, onFresh)));
            }
            ratios.add(updated.median() / fresh.median());
        }
        System.out.printf(
                "A scan of %,d much-updated rows against fresh ones: %.2fx on average, %.2fx at worst%n",
                rows, Timings.geometricMean(ratios), Collections.max(ratios));
    }
}
