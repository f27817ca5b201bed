package io.colonnade.tests.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.colonnade.tests.durable.SimulatedDisk;
import io.colonnade.tests.referee.Answer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ForgedFileTest {
    private static String ask(byte[] file, String query) throws SQLException {
        try (Connection connection = new SimulatedDisk(file).connect()) {
            return Answer.of(connection, query).orThrow().sortedRows().toString();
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
