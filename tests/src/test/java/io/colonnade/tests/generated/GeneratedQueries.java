package io.colonnade.tests.generated;

import io.colonnade.tests.referee.Answer;
import io.colonnade.tests.referee.Configuration;
import io.colonnade.tests.referee.Postgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Runs generated queries on Colonnade and on PostgreSQL, and shrinks each difference to a small script. */
public final class GeneratedQueries implements AutoCloseable {
    private static final int QUERIES_PER_ROUND = 200;
    private static final int QUERIES_PER_LARGE_ROUND = 25;
    private static final int PARTITION_CHECKS_PER_ROUND = 10;
    private static final int MOST_FAILURES = 8;

    final List<String> failures = new ArrayList<>();
    long queries;
    long withRows;
    long undecided;

    private final Connection postgres = Postgres.newDatabase();
    private Connection colonnade;

    GeneratedQueries() throws SQLException {
        // PostgreSQL runs a correlated subquery once for each row, which over a large table can take hours.
        Answer.of(postgres, "SET statement_timeout = '1s'").orThrow();
    }

    /** Takes a number of queries and a first seed. */
    public static void main(String[] arguments) throws SQLException {
        boolean failed;
        try (GeneratedQueries generated = new GeneratedQueries()) {
            generated.run(Long.parseLong(arguments[0]), arguments.length > 1 ? Long.parseLong(arguments[1]) : 0);
            generated.failures.forEach(System.out::println);
            System.out.printf(
                    "%,d queries, %,d with rows, %,d undecided, %d differences%n",
                    generated.queries, generated.withRows, generated.undecided, generated.failures.size());
            failed = !generated.failures.isEmpty();
        }
        System.exit(failed ? 1 : 0);
    }

    /** Each round has its own seed, tables and configuration. */
    void run(long count, long firstSeed) throws SQLException {
        for (long seed = firstSeed; queries < count && failures.size() < MOST_FAILURES; seed++) {
            Dice dice = new Dice(seed);
            Configuration configuration = dice.pick(List.of(Configuration.values()));
            boolean large = seed % 8 == 7;
            List<String> script = Tables.script(dice, large);
            load(configuration, script);
            Sql query = new Queries(dice, large).statement();
            for (int i = 0;
                    i < (large ? QUERIES_PER_LARGE_ROUND : QUERIES_PER_ROUND) && failures.size() < MOST_FAILURES;
                    i++) {
                Sql variant = query.withOtherLiterals(dice);
                query = dice.percent(15) && !variant.equals(query) ? variant : new Queries(dice, large).statement();
                Answer expected = Answer.of(postgres, query.toString());
                Answer actual = isUndecided(expected, expected) ? expected : Answer.of(colonnade, query.toString());
                queries++;
                withRows += expected.rows().isEmpty() ? 0 : 1;
                undecided += isUndecided(expected, actual) ? 1 : 0;
                if (differ(expected, actual)) {
                    failures.add("-- seed " + seed + ", " + configuration + ", first seen as "
                            + actual.apartFrom(expected) + "\n" + shrunk(configuration, script, query));
                    load(configuration, script);
                }
            }
            for (int i = 0; i < (large ? 1 : PARTITION_CHECKS_PER_ROUND); i++) {
                checkPartition(new Queries(dice, large).partition(), seed);
            }
        }
    }

    private void load(Configuration configuration, List<String> script) throws SQLException {
        if (colonnade != null) {
            colonnade.close();
        }
        colonnade = configuration.newDatabase();
        Answer.of(colonnade, "SET statement_timeout = '20s'").orThrow();
        if (configuration != Configuration.DEFAULTS && script.toString().contains("generate_series")) {
            Answer.of(colonnade, "SET colonnade.segment_rows = 1500").orThrow();
        }
        Answer.of(colonnade, String.join(";", script)).orThrow();
        Answer.of(
                        postgres,
                        "SET LOCAL statement_timeout = 0; DROP TABLE IF EXISTS t0, t1, t2, t3;"
                                + String.join(";", script))
                .orThrow();
    }

    /** Whether a bad value is met depends on the order of evaluation, and PostgreSQL refuses some full joins. */
    private static boolean isUndecided(Answer expected, Answer actual) {
        return (expected.failed() && expected.state().matches("2[12].*|0A000|57014|XX000"))
                || (actual.failed() && actual.state().matches("2[12].*"));
    }

    private static boolean differ(Answer expected, Answer actual) {
        return !isUndecided(expected, actual)
                && !(Objects.equals(expected.state(), actual.state())
                        && Objects.equals(expected.heading(), actual.heading())
                        && expected.sortedRows().equals(actual.sortedRows()));
    }

    /** Whether the query shows a difference of the same kind as the one being shrunk. */
    private boolean stillDiffers(Sql query, List<String> states) {
        Answer expected = Answer.of(postgres, query.toString());
        Answer actual = Answer.of(colonnade, query.toString());
        return differ(expected, actual) && states.equals(Arrays.asList(expected.state(), actual.state()));
    }

    private String shrunk(Configuration configuration, List<String> script, Sql query) throws SQLException {
        List<String> states = Arrays.asList(
                Answer.of(postgres, query.toString()).state(),
                Answer.of(colonnade, query.toString()).state());
        Sql smallest = query;
        for (Sql next = query; next != null; ) {
            smallest = next;
            next = smallest.simplifications()
                    .filter(simpler -> stillDiffers(simpler, states))
                    .findFirst()
                    .orElse(null);
        }
        String text = smallest.toString();
        List<String> kept = new ArrayList<>(script);
        kept.removeIf(statement -> !text.contains(statement.replaceAll(".*? (t\\d) .*", "$1 ")));
        for (String statement : List.copyOf(kept)) {
            List<String> fewer = new ArrayList<>(kept);
            if (!statement.startsWith("CREATE TABLE") && fewer.remove(statement)) {
                load(configuration, fewer);
                kept = stillDiffers(smallest, states) ? fewer : kept;
            }
        }
        load(configuration, kept);
        Answer expected = Answer.of(postgres, text);
        Answer actual = Answer.of(colonnade, text);
        return String.join(";\n", kept) + ";\n" + text + ";\n-- PostgreSQL: " + expected.apartFrom(actual)
                + "\n-- Colonnade: " + actual.apartFrom(expected) + "\n";
    }

    private void checkPartition(Queries.Partition partition, long seed) {
        String all = "SELECT * FROM " + partition.from();
        List<String> shares = new ArrayList<>();
        String cause = "p, NOT p and p IS NULL do not add up";
        for (String test : List.of("%s", "NOT %s", "%s IS NULL")) {
            Answer share = Answer.of(colonnade, all + " WHERE " + test.formatted(partition.condition()));
            if (share.failed() && share.state().matches("2[12].*|57014")) {
                return;
            }
            shares.addAll(share.rows());
            cause = share.failed() ? share.toString() : cause;
        }
        if (!shares.stream().sorted().toList().equals(Answer.of(colonnade, all).sortedRows())) {
            failures.add("-- seed " + seed + ": " + cause + "\n" + all + " WHERE " + partition.condition());
        }
    }

    @Override
    public void close() throws SQLException {
        postgres.close();
        if (colonnade != null) {
            colonnade.close();
        }
    }
}
