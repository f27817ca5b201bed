package io.colonnade.tests.suites;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The outcome of a suite. */
final class Tally {
    private static final int FAILURES_SHOWN = 20;

    final List<String> failures = new ArrayList<>();
    /** How often we missed a recorded answer in the way that PostgreSQL does, by cause. */
    final Map<String, Integer> shared = new TreeMap<>();

    long passed;

    /** Prints the outcome and ends the JVM. */
    void exit() {
        System.out.println(this);
        System.exit(failures.isEmpty() ? 0 : 1);
    }

    void assertPassed(long atLeast) {
        assertTrue(failures.isEmpty() && passed >= atLeast, this::toString);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner("\n");
        failures.stream().limit(FAILURES_SHOWN).forEach(text::add);
        shared.forEach((cause, count) -> text.add(String.format("%,9d as in PostgreSQL: %s", count, cause)));
        return text.add(String.format("%,d passed, %,d failed", passed, failures.size()))
                .toString();
    }
}
