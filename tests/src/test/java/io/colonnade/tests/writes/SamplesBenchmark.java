package io.colonnade.tests.writes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.colonnade.tests.benchmark.Timings;
import io.colonnade.tests.referee.Answer;
import io.colonnade.tests.referee.Postgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs SQL scripts on Colonnade and on PostgreSQL, and compares every row of every table. A script starts after its
 * last psql command, if it has any. {@code bin/benchmark samples SCRIPT...}
 */
public final class SamplesBenchmark {
    private SamplesBenchmark() {}

    public static void main(String[] scripts) throws Exception {
        try (Connection colonnade = Sql.connect("");
                Connection postgres = Postgres.newDatabase()) {
            for (String script : scripts) {
                String sql = Files.readString(Path.of(script)).replaceFirst("(?s)\\A.*\\n\\\\c [^\\n]*", "");
                System.out.printf(
                        "%s: Colonnade %.0f ms, PostgreSQL %.0f ms%n",
                        script, load(colonnade, sql), load(postgres, sql));
            }
            List<String> tables = tables(postgres);
            assertEquals(tables, tables(colonnade));
            int rows = 0;
            for (String table : tables) {
                String query = "SELECT * FROM \"" + table + "\"";
                Answer expected = Answer.of(postgres, query, true).orThrow();
                Answer actual = Answer.of(colonnade, query, true).orThrow();
                assertEquals(expected.heading(), actual.heading(), table);
                org.junit.jupiter.api.Assertions.assertIterableEquals(
                        expected.sortedRows(), actual.sortedRows(), table);
                rows += expected.rows().size();
            }
            System.out.println(tables.size() + " tables hold the same " + rows + " rows");
        }
    }

    private static double load(Connection connection, String sql) throws Exception {
        try (Statement statement = connection.createStatement()) {
            return Timings.millis(() -> statement.execute(sql));
        }
    }

    private static List<String> tables(Connection connection) throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet tables = connection.getMetaData().getTables(null, "public", "%", new String[] {"TABLE"})) {
            while (tables.next()) {
                names.add(tables.getString("TABLE_NAME"));
            }
        }
        return names;
    }
}
