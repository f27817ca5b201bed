package io.colonnade.tests.benchmark;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A small test as the first thing that a JVM does. Prints the microseconds from the start of {@code main}. */
final class SmallScenario {
    static final String PERSON =
            "CREATE TABLE person (id BIGINT PRIMARY KEY, email VARCHAR(100) NOT NULL UNIQUE, name VARCHAR(100), age INTEGER)";
    static final String PURCHASE =
            "CREATE TABLE purchase (id BIGINT PRIMARY KEY, person_id BIGINT NOT NULL REFERENCES person (id),"
                    + " amount DECIMAL(10,2), note VARCHAR(100))";

    private SmallScenario() {}

    public static void main(String[] arguments) throws SQLException {
        long start = System.nanoTime();
        run(arguments[0]);
        System.out.println((System.nanoTime() - start) / 1000);
    }

    /** Makes two tables, gives them twenty rows, and reads some back. */
    static void run(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(PERSON);
            statement.execute(PURCHASE);
            try (PreparedStatement person = connection.prepareStatement("INSERT INTO person VALUES (?, ?, ?, ?)");
                    PreparedStatement purchase =
                            connection.prepareStatement("INSERT INTO purchase VALUES (?, ?, ?, ?)")) {
                for (int id = 0; id < 10; id++) {
                    person.setLong(1, id);
                    person.setString(2, Integer.toString(id).concat("@example.com"));
                    person.setString(3, "Ann");
                    person.setInt(4, 30 + id);
                    person.executeUpdate();
                    purchase.setLong(1, id);
                    purchase.setLong(2, id / 2);
                    purchase.setBigDecimal(3, BigDecimal.valueOf(100 * id + 99, 2));
                    purchase.setString(4, "tea");
                    purchase.executeUpdate();
                }
            }
            try (ResultSet rows = statement.executeQuery(
                    "SELECT p.name, b.amount FROM person p JOIN purchase b ON b.person_id = p.id WHERE p.id = 3 ORDER BY b.id")) {
                if (!rows.next()
                        || !rows.getString(1).equals("Ann")
                        || rows.getBigDecimal(2).intValue() != 6) {
                    throw new IllegalStateException("wrong answer");
                }
            }
        }
    }
}
