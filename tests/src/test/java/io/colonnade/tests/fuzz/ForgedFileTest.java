package io.colonnade.tests.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.tests.durable.SimulatedDisk;
import io.colonnade.tests.referee.Answer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ForgedFileTest {
    private static String ask(byte[] file, String query) throws SQLException {
        try (Connection connection = new SimulatedDisk(file).connect()) {
            return Answer.of(connection, query).orThrow().sortedRows().toString();
        }
    }

    @Test
    void aValueThatContradictsItsTypeFailsEveryGetterWithAnSqlException() throws SQLException {
        ForgedFile file = new ForgedFile();
        // Two plain values each: ranks that the enum lacks, text for numbers, and numbers for arrays.
        Map<String, byte[]> forgeries = Map.of(
                "m", file.withPart(5, new byte[] {1, 0, 0, 5, 5}),
                "d", file.withPart(6, new byte[] {1, 4, 0, 3, 0, 3, 0}),
                "a", file.withPart(7, new byte[] {1, 4, 0, 1, 0, 1, 0}));
        for (Map.Entry<String, byte[]> forgery : forgeries.entrySet()) {
            try (Connection connection = new SimulatedDisk(forgery.getValue()).connect();
                    Statement statement = connection.createStatement()) {
                ResultSet row = statement.executeQuery("SELECT " + forgery.getKey() + " FROM p");
                assertTrue(row.next());
                assertThrows(SQLException.class, () -> row.getString(1));
                assertThrows(SQLException.class, () -> row.getObject(1));
                assertThrows(SQLException.class, () -> row.getLong(1));
                assertThrows(SQLException.class, () -> row.getDouble(1));
                assertThrows(SQLException.class, () -> row.getBytes(1));
                assertThrows(SQLException.class, () -> row.getTimestamp(1));
            }
        }
    }

    @Test
    void whatTheFuzzerSuppliesGetsPastTheChecksums() throws SQLException {
        ForgedFile file = new ForgedFile();
        List<byte[]> parts = file.parts();
        for (int part = 0; part < parts.size(); part++) {
            assertEquals(
                    "[16399\t1]",
                    ask(
                            file.withPart(part, parts.get(part)),
                            "SELECT count(packed), count(DISTINCT c) FROM packed, c"));
        }
        assertEquals("[x, y]", ask(file.withLog(file.records().get(0)), "SELECT t FROM p"));
    }
}
