package io.colonnade.tests.durable;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.tests.referee.Answer;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** No damage to a file may turn into an answer, and none makes us write to it. */
class DamageTest {
    private static final String EVERYTHING =
            "SELECT count(*), sum(n), max(colour), min(note), (SELECT last_value FROM s) FROM t";
    private static final int HEADER_BYTES = 88;
    private static final int SECOND_HEADER = 4096;

    private final SimulatedDisk disk = new SimulatedDisk();

    private Connection filled() throws SQLException {
        Connection connection = disk.connect();
        for (String sql : List.of(
                "CREATE SEQUENCE s",
                "CREATE TABLE t AS SELECT n, 'c' || n % 3 AS colour, NULL AS note FROM generate_series(1, 1000) AS g (n)",
                "CHECKPOINT",
                "INSERT INTO t VALUES (nextval('s'), 'd', 'logged')",
                "DELETE FROM t WHERE n = 5",
                "INSERT INTO t SELECT n, 'e' FROM generate_series(1, 1000) AS g (n)")) {
            Answer.of(connection, sql).orThrow();
        }
        return connection;
    }

    /** The answer, or the SQLState with which it was refused. */
    private static String outcome(byte[] content) {
        SimulatedDisk damaged = new SimulatedDisk(content);
        String refusal;
        try (Connection connection = damaged.connect()) {
            Answer answer = Answer.of(connection, EVERYTHING);
            if (!answer.failed()) {
                return answer.rows().toString();
            }
            refusal = answer.state();
        } catch (SQLException e) {
            refusal = e.getSQLState();
        }
        assertEquals(0, damaged.bytesWritten());
        return refusal;
    }

    /** How often each outcome follows from flipping one byte. Long runs of zeros are free space, and are sampled. */
    private static Map<String, Integer> outcomesOfFlips(byte[] content) {
        Map<String, Integer> outcomes = new TreeMap<>();
        for (int at = 0, zeros = 0; at < content.length; at++) {
            zeros = content[at] == 0 ? zeros + 1 : 0;
            if (zeros < 12 || zeros % 9973 == 0) {
                byte[] flipped = content.clone();
                flipped[at] ^= (byte) (1 << at % 8);
                outcomes.merge(outcome(flipped), 1, Integer::sum);
            }
        }
        return outcomes;
    }

    @Test
    void aFlippedByteInAClosedFileIsReportedUnlessNothingReadsIt() throws SQLException {
        filled().close();
        assertEquals(
                Set.of("XX001", outcome(disk.content())),
                outcomesOfFlips(disk.content()).keySet());
    }

    @Test
    void aFlippedByteInACrashedFileIsReportedUnlessItIsInTheLastRecord() throws SQLException {
        try (Connection connection = filled()) {
            byte[] before = disk.content();
            long written = disk.bytesWritten();
            Answer.of(connection, "DELETE FROM t WHERE n = 6").orThrow();
            Map<String, Integer> outcomes = outcomesOfFlips(disk.content());
            assertEquals(Set.of("XX001", outcome(disk.content()), outcome(before)), outcomes.keySet());
            assertEquals(disk.bytesWritten() - written, (long) outcomes.get(outcome(before)));
        }
    }

    @Test
    void aDamagedCopyOfTheHeaderGivesAWarning() throws SQLException {
        filled().close();
        byte[] content = disk.content();
        content[SECOND_HEADER + 30] ^= 1;
        try (Connection connection = new SimulatedDisk(content).connect();
                Statement statement = connection.createStatement()) {
            statement.execute(EVERYTHING);
            assertEquals("XX001", statement.getWarnings().getSQLState());
        }
    }

    @Test
    void aFileThatWasCutShortIsReported() throws SQLException {
        filled().close();
        byte[] content = disk.content();
        for (int length : List.of(50, HEADER_BYTES, 5000, content.length / 2, content.length - 1)) {
            assertEquals("XX001", outcome(Arrays.copyOf(content, length)), "cut at " + length);
        }
    }

    @Test
    void aForeignFileIsRefused() {
        assertEquals("08001", outcome("id,name\n1,lamp\n".getBytes(StandardCharsets.UTF_8)));
        assertEquals("08001", outcome(new byte[10_000]));
    }

    @Test
    void aNewerFormatIsRefusedByItsNumber() throws SQLException {
        filled().close();
        byte[] content = disk.content();
        content[16] = 2;
        content[SECOND_HEADER + 16] = 2;
        assertEquals("0A000", outcome(content));
        assertTrue(assertThrows(SQLException.class, new SimulatedDisk(content)::connect)
                .getMessage()
                .contains("has format 2"));
    }
}
