package io.colonnade.tests.writes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.colonnade.tests.referee.Answer;
import io.colonnade.tests.referee.Configuration;
import io.colonnade.tests.referee.Postgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/**
 * Runs seeded sequences of writes, savepoints and rollbacks on Colonnade and on a referee, and compares every outcome.
 * No statement's outcome depends on the order in which rows are visited. Takes the first seed and how many to run.
 */
public final class RandomWrites {
    private static final int STEPS = 250;
    private static final String[] ACTIONS = {
        "NO ACTION", "RESTRICT", "CASCADE", "SET NULL", "NO ACTION DEFERRABLE INITIALLY DEFERRED"
    };

    private final Random random;
    private final int keys;

    RandomWrites(long seed) {
        random = new Random(seed * 7919);
        keys = seed % 3 == 0 ? 400 : 12;
    }

    public static void main(String[] arguments) throws SQLException {
        int first = Integer.parseInt(arguments[0]);
        int count = Integer.parseInt(arguments[1]);
        try (Connection postgres = Postgres.newDatabase()) {
            for (int seed = first; seed < first + count; seed++) {
                compare(seed, postgres);
            }
        }
        System.out.println(count + " sequences of " + STEPS + " statements agree");
    }

    static void compare(int seed, Connection referee) throws SQLException {
        try (Connection colonnade = Configuration.values()[seed % Configuration.values().length].newDatabase()) {
            compare(seed, referee, sql -> colonnade);
        }
    }

    /** @param colonnade gives the connection on which to run each statement */
    static void compare(int seed, Connection referee, Function<String, Connection> colonnade) {
        RandomWrites writes = new RandomWrites(seed);
        List<String> history = new ArrayList<>(List.of(writes.schema()));
        for (int step = 0; step < STEPS; step++) {
            history.add(writes.statement());
        }
        history.addAll(List.of("COMMIT", "SELECT * FROM parent", "SELECT * FROM child", "SELECT * FROM loose"));
        for (int step = 0; step < history.size(); step++) {
            String sql = history.get(step);
            assertEquals(
                    outcome(referee, sql),
                    outcome(colonnade.apply(sql), sql),
                    "seed " + seed + ", step " + step + ": " + sql);
        }
    }

    private static String outcome(Connection connection, String sql) {
        try (Statement statement = connection.createStatement()) {
            return statement.execute(sql)
                    ? Answer.read(statement.getResultSet(), true).sortedRows().toString()
                    : "count " + statement.getUpdateCount();
        } catch (SQLException e) {
            return "error " + e.getSQLState();
        }
    }

    String schema() {
        return "DROP TABLE IF EXISTS child, parent, loose; CREATE TABLE loose (id int NOT NULL, note text);"
                + pick("", "CREATE INDEX ON loose (id);")
                + "CREATE TABLE parent (id int PRIMARY KEY, tag text UNIQUE, coins numeric(6,2) NOT NULL DEFAULT 1 CHECK (coins >= 0));"
                + "CREATE TABLE child (id bigint PRIMARY KEY, parent int REFERENCES parent ON UPDATE "
                + ACTIONS[random.nextInt(4)]
                + " ON DELETE " + pick(ACTIONS) + ", note varchar(9)); CREATE INDEX ON child (note, id)";
    }

    String statement() {
        return switch (random.nextInt(34)) {
            case 0, 1 -> "BEGIN";
            case 2, 3 -> "COMMIT";
            case 4 -> "ROLLBACK";
            case 5 -> "SAVEPOINT " + pick("a", "b");
            case 6, 7 -> "ROLLBACK TO " + pick("a", "b");
            case 8 -> pick("RELEASE a", "TRUNCATE child", "SET CONSTRAINTS ALL IMMEDIATE", "COMMIT");
            case 9, 10 -> "INSERT INTO parent VALUES " + parentRow() + pick("", ", " + parentRow());
            case 11 ->
                "INSERT INTO parent SELECT i, 't' || i FROM generate_series(" + key() + ", " + key()
                        + ") AS s (i) ON CONFLICT DO NOTHING";
            case 12 ->
                "INSERT INTO parent VALUES " + parentRow() + " ON CONFLICT (" + pick("id", "tag")
                        + ") DO UPDATE SET coins = parent.coins + excluded.coins WHERE parent.coins < 9 RETURNING *";
            case 13, 14 ->
                "INSERT INTO child VALUES (" + key() + ", " + pick(key(), key(), "NULL") + ", " + tag() + ")";
            case 15 ->
                "INSERT INTO child SELECT id + " + key() + ", id, tag FROM parent WHERE " + range()
                        + " ON CONFLICT (id) DO UPDATE SET note = excluded.note";
            case 16, 17 -> "UPDATE parent SET coins = coins " + pick("+ 1.5", "+ 2", "- 1") + " WHERE " + range();
            case 18 ->
                "UPDATE parent SET " + pick("id = " + key(), "tag = " + tag(), "coins = NULL") + " WHERE id = " + key()
                        + " RETURNING *";
            case 19 -> "UPDATE child SET " + pick("parent = " + key(), "note = " + tag()) + " WHERE " + range();
            case 20 ->
                "UPDATE child SET note = p.tag FROM parent p WHERE p.id = child.parent AND p.coins > 1 RETURNING child.id, p.coins";
            case 21 -> "DELETE FROM parent WHERE " + range() + " RETURNING tag";
            case 22 -> "DELETE FROM child WHERE " + pick(range(), "note = " + tag(), "parent = " + key());
            case 23 ->
                "MERGE INTO parent p USING (SELECT * FROM child WHERE " + range() + ") c ON p.id = c.id"
                        + " WHEN MATCHED AND c.note IS NULL THEN UPDATE SET coins = 0 WHEN NOT MATCHED THEN INSERT (id) VALUES (c.id)";
            case 24 ->
                "WITH gone AS (DELETE FROM child WHERE " + range()
                        + " RETURNING parent) UPDATE parent SET coins = 3 WHERE id IN (SELECT parent FROM gone)";
            case 25 ->
                "SELECT * FROM parent WHERE " + pick(range(), "tag = " + tag()) + " ORDER BY id " + pick("ASC", "DESC")
                        + " LIMIT 5";
            case 26 ->
                "SELECT p.id, c.* FROM parent p " + pick("", "LEFT") + " JOIN child c ON c.parent = p.id WHERE p."
                        + range();
            case 27 -> "SELECT id FROM child WHERE note >= " + tag() + " ORDER BY note, id LIMIT 3";
            case 28 -> "INSERT INTO loose SELECT i, 'n' || i % 7 FROM generate_series(0, " + key() + ") AS s (i)";
            case 29 ->
                "UPDATE loose SET " + pick("id = id + 1", "note = note || id % 2", "id = nullif(id, 5)") + " WHERE "
                        + range();
            case 30 -> "DELETE FROM loose " + pick("WHERE " + range(), "USING child WHERE child.parent = loose.id");
            default -> "SELECT * FROM " + pick("parent", "child", "loose WHERE " + range());
        };
    }

    private String parentRow() {
        return "(" + key() + ", " + tag() + ", " + pick("DEFAULT", "2.505", "0", "4", "-1") + ")";
    }

    private String range() {
        int low = random.nextInt(keys);
        return pick(
                "id = " + low,
                "id = " + low,
                "id > " + low,
                "id BETWEEN " + low + " AND " + (low + keys / 4),
                "id % 3 = " + low % 3);
    }

    private String key() {
        return Integer.toString(random.nextInt(keys));
    }

    private String tag() {
        return random.nextInt(5) == 0 ? "NULL" : "'t" + key() + "'";
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
