package io.colonnade.tests.limits;

import java.sql.SQLException;
import java.util.List;

/** Times each large statement at a quarter of its size and at all of it. Linear growth gives a ratio of 4. */
public final class LargeStatementsBenchmark {
    private LargeStatementsBenchmark() {}

    public static void main(String[] names) {
        for (LargeStatement large : LargeStatement.values()) {
            if (names.length == 0 || List.of(names).contains(large.name())) {
                try {
                    double whole = millis(large, large.size);
                    double quarter = millis(large, large.size / 4);
                    System.out.printf(
                            "%-18s %6d: %7.1f ms, %4.1f times a quarter%n", large, large.size, whole, whole / quarter);
                } catch (SQLException e) {
                    System.out.printf("%-18s %6d: %s%n", large, large.size, e.getMessage());
                }
            }
        }
    }

    private static double millis(LargeStatement large, int size) throws SQLException {
        long best = Long.MAX_VALUE;
        for (int run = 0; run < 3 && (run == 0 || best < 1_000_000_000); run++) {
            long start = System.nanoTime();
            large.verify(size - run);
            best = Math.min(best, System.nanoTime() - start);
        }
        return best / 1e6;
    }
}
