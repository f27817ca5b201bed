package io.colonnade.tests.writes;

import io.colonnade.tests.referee.Answer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;

/** Short ways to ask a database, for tests. */
final class Sql {
    private static final AtomicInteger NAMES = new AtomicInteger();

    private Sql() {}

    static String newName() {
        return "writes_" + NAMES.incrementAndGet();
    }

    /** The database goes with its last connection. */
    static Connection connect(String nameAndOptions) throws SQLException {
        return DriverManager.getConnection("jdbc:colonnade:mem:" + nameAndOptions + ";keep=false");
    }

    /** The rows, with commas between values and spaces between rows; or the SQLState of the error. */
    static String ask(Connection connection, String sql) {
        Answer answer = Answer.of(connection, sql, true);
        return answer.failed()
                ? answer.state()
                : String.join(" ", answer.rows()).replace('\t', ',');
    }

    static void run(Connection connection, String sql) {
        Answer.of(connection, sql).orThrow();
    }
}
