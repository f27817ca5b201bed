package io.colonnade.tests.benchmark;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Times what unit tests do, on one engine. Prints a line for each operation: its name, a tab, and microseconds. */
final class SmallStatements {
    private static final int PEOPLE = 10_000;
    private static final int PURCHASES_EACH = 5;
    private static final int BATCH = 100;
    private static final int PAGE = 20;
    private static final String INSERT_PERSON = "INSERT INTO person VALUES (?, ?, ?, ?)";
    private static final String INSERT_PURCHASE = "INSERT INTO purchase VALUES (?, ?, ?, ?)";
    private static final String READ = "SELECT id, email, name, age FROM person WHERE id = ";
    private static final String CHILDREN =
            "SELECT p.name, b.id, b.amount FROM person p JOIN purchase b ON b.person_id = p.id WHERE p.id = ?";

    /** One call; the number counts calls on the same database. */
    private interface Call {
        void run(int number) throws SQLException;
    }

    private interface Setup {
        Call on(Connection connection) throws SQLException;
    }

    /** @param calls how many make a round; an operation that uses up its data gets a new database for each round */
    private record Operation(String name, int calls, boolean usesUpData, Setup setup) {}

    private final Engine engine;
    private int databases;

    private SmallStatements(Engine engine) {
        this.engine = engine;
    }

    /** Takes the engine, the milliseconds for each operation, and a part of the names of those to run. */
    public static void main(String[] arguments) throws SQLException {
        SmallStatements timer = new SmallStatements(Engine.valueOf(arguments[0]));
        for (Operation operation : timer.operations()) {
            if (operation.name.contains(arguments[2])) {
                System.out.println(operation.name + "\t" + timer.time(operation, Long.parseLong(arguments[1])));
            }
        }
    }

    private List<Operation> operations() {
        return List.of(
                new Operation("autocommit insert", 2 * PEOPLE, true, connection -> {
                    PreparedStatement insert = connection.prepareStatement(INSERT_PERSON);
                    return id -> expect(1, person(insert, id).executeUpdate());
                }),
                new Operation("batch of 100 with a foreign key", 200, true, connection -> {
                    load(connection, 0);
                    PreparedStatement insert = connection.prepareStatement(INSERT_PURCHASE);
                    return batch -> expect(BATCH, addPurchases(insert, batch * BATCH, BATCH).length);
                }),
                new Operation("read by key", PEOPLE, false, connection -> query(connection, 0, READ + "?", 1)),
                new Operation("update by key", PEOPLE, false, connection -> {
                    load(connection, 0);
                    PreparedStatement update =
                            connection.prepareStatement("UPDATE person SET name = ?, age = age + 1 WHERE id = ?");
                    return number -> {
                        update.setString(1, "Name " + number);
                        update.setLong(2, scattered(number));
                        expect(1, update.executeUpdate());
                    };
                }),
                new Operation("delete by key", PEOPLE, true, connection -> {
                    load(connection, 0);
                    PreparedStatement delete = connection.prepareStatement("DELETE FROM person WHERE id = ?");
                    return number -> {
                        delete.setLong(1, scattered(number));
                        expect(1, delete.executeUpdate());
                    };
                }),
                new Operation("prepare, run, close", PEOPLE, false, connection -> {
                    load(connection, 0);
                    return number -> {
                        try (PreparedStatement read = connection.prepareStatement(READ + "?")) {
                            read.setLong(1, scattered(number));
                            expect(1, consume(read.executeQuery(), 4));
                        }
                    };
                }),
                new Operation("read with a literal", PEOPLE, false, connection -> {
                    load(connection, 0);
                    Statement statement = connection.createStatement();
                    return number -> expect(1, consume(statement.executeQuery(READ + scattered(number)), 4));
                }),
                new Operation("insert with literals", PEOPLE, true, connection -> {
                    Statement statement = connection.createStatement();
                    return id -> expect(
                            1,
                            statement.executeUpdate("INSERT INTO person VALUES (" + id + ", '" + email(id) + "', 'Name "
                                    + id + "', " + id % 90 + ")"));
                }),
                new Operation(
                        "a parent with its children",
                        PEOPLE,
                        false,
                        connection -> query(connection, PURCHASES_EACH, CHILDREN, PURCHASES_EACH)),
                new Operation(
                        "a page of 20 by key",
                        PEOPLE,
                        false,
                        connection -> query(
                                connection,
                                0,
                                "SELECT id, email, name, age FROM person WHERE id >= ? ORDER BY id LIMIT " + PAGE,
                                PAGE)),
                new Operation("insert and roll back", PEOPLE, false, connection -> {
                    load(connection, 0);
                    connection.setAutoCommit(false);
                    PreparedStatement insert = connection.prepareStatement(INSERT_PERSON);
                    return number -> {
                        expect(1, person(insert, PEOPLE + number).executeUpdate());
                        connection.rollback();
                    };
                }),
                new Operation(
                        "a new database per test", 50, false, connection -> number -> SmallScenario.run(newUrl())));
    }

    /** The median of the later half of the rounds; the earlier half warms the JVM up. */
    private double time(Operation operation, long millis) throws SQLException {
        List<Double> rounds = new ArrayList<>();
        long deadline = System.nanoTime() + millis * 1_000_000;
        while (rounds.size() < 4 || System.nanoTime() < deadline) {
            try (Connection connection = DriverManager.getConnection(newUrl());
                    Statement statement = connection.createStatement()) {
                statement.execute(SmallScenario.PERSON);
                statement.execute(SmallScenario.PURCHASE);
                Call call = operation.setup.on(connection);
                int number = 0;
                do {
                    long start = System.nanoTime();
                    for (int end = number + operation.calls; number < end; number++) {
                        call.run(number);
                    }
                    rounds.add((System.nanoTime() - start) / 1e3 / operation.calls);
                } while (!operation.usesUpData && System.nanoTime() < deadline);
            }
        }
        List<Double> later = rounds.stream().skip(rounds.size() / 2).sorted().toList();
        return later.get(later.size() / 2);
    }

    private String newUrl() {
        return engine.url("bench" + databases++);
    }

    private static Call query(Connection connection, int purchasesEach, String sql, int rows) throws SQLException {
        load(connection, purchasesEach);
        PreparedStatement query = connection.prepareStatement(sql);
        int columns = query.getMetaData().getColumnCount();
        return number -> {
            query.setLong(1, scattered(number) % (PEOPLE - PAGE));
            expect(rows, consume(query.executeQuery(), columns));
        };
    }

    private static void load(Connection connection, int purchasesEach) throws SQLException {
        try (PreparedStatement people = connection.prepareStatement(INSERT_PERSON);
                PreparedStatement purchases = connection.prepareStatement(INSERT_PURCHASE);
                PreparedStatement children = connection.prepareStatement(CHILDREN)) {
            for (int id = 0; id < PEOPLE; id++) {
                person(people, id).addBatch();
            }
            people.executeBatch();
            if (purchasesEach > 0) {
                addPurchases(purchases, 0, purchasesEach * PEOPLE);
            }
            // Colonnade builds a foreign key's index on first use; after this it keeps it up, as the others do.
            children.setLong(1, 0);
            expect(purchasesEach, consume(children.executeQuery(), 3));
        }
    }

    private static PreparedStatement person(PreparedStatement insert, int id) throws SQLException {
        insert.setLong(1, id);
        insert.setString(2, email(id));
        insert.setString(3, "Name " + id);
        insert.setInt(4, id % 90);
        return insert;
    }

    private static int[] addPurchases(PreparedStatement insert, int first, int count) throws SQLException {
        for (int id = first; id < first + count; id++) {
            insert.setLong(1, id);
            insert.setLong(2, scattered(id));
            insert.setBigDecimal(3, BigDecimal.valueOf(id % 9973, 2));
            insert.setString(4, "Note " + id);
            insert.addBatch();
        }
        return insert.executeBatch();
    }

    private static String email(int id) {
        return "user" + id + "@example.com";
    }

    /** Every person once in each {@link #PEOPLE} calls, in no useful order. */
    private static long scattered(int number) {
        return number * 7919L % PEOPLE;
    }

    private static int consume(ResultSet result, int columns) throws SQLException {
        int rows = 0;
        try (result) {
            for (; result.next(); rows++) {
                for (int column = 1; column <= columns; column++) {
                    requireNonNull(result.getObject(column));
                }
            }
        }
        return rows;
    }

    private static void expect(int expected, int actual) {
        if (expected != actual) {
            throw new IllegalStateException(actual + " rows where " + expected + " were due");
        }
    }
}
