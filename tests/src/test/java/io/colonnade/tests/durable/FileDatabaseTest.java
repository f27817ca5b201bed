package io.colonnade.tests.durable;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.tests.referee.Answer;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileDatabaseTest {
    private static final String LOAD =
            "CREATE TABLE big AS SELECT n, md5(n::text) AS digest, n % 7 AS few FROM generate_series(1, 140000) AS s (n)";

    @TempDir
    Path folder;

    private String url() {
        return "jdbc:colonnade:file:" + folder.resolve("shop.db");
    }

    private static String ask(Connection connection, String sql) {
        Answer answer = Answer.of(connection, sql, true);
        return answer.failed()
                ? answer.state()
                : String.join(" ", answer.rows()).replace('\t', ',');
    }

    private static void run(Connection connection, String sql) {
        Answer.of(connection, sql).orThrow();
    }

    private static SQLException refusal(String url) {
        return assertThrows(
                SQLException.class, () -> DriverManager.getConnection(url).close());
    }

    /** Opens each URL that it is given, says how that went, and holds them all until its input ends. */
    static final class OtherProcess {
        public static void main(String[] arguments) throws IOException {
            for (String url : arguments[0].split("\\|", -1)) {
                try {
                    System.out.println(ask(DriverManager.getConnection(url), "SELECT n FROM t"));
                } catch (SQLException e) {
                    System.out.println(e.getSQLState() + " "
                            + e.getMessage().lines().findFirst().orElseThrow());
                }
            }
            System.in.readAllBytes();
        }
    }

    @Test
    void connectionsShareTheDatabaseUnderAnyOfItsNames() throws SQLException {
        try (Connection first = DriverManager.getConnection(url());
                Connection second =
                        DriverManager.getConnection("jdbc:colonnade:file:" + folder + "/./shop.db;readonly")) {
            run(first, "CREATE TABLE t AS SELECT 1 AS n");
            assertEquals("1,shop", ask(second, "SELECT n, current_database() FROM t"));
            assertEquals("25006", ask(second, "DELETE FROM t"));
        }
    }

    @Test
    void oneProcessWritesOrSeveralRead() throws Exception {
        String inUse = "55006 ERROR: database file \"" + folder.resolve("shop.db") + "\" is in use by another process";
        try (Connection writer = DriverManager.getConnection(url())) {
            run(writer, "CREATE TABLE t AS SELECT 1 AS n");
            Process other = Crashes.start(OtherProcess.class, url() + "|" + url() + ";readonly");
            other.getOutputStream().close();
            try (BufferedReader lines = other.inputReader()) {
                assertEquals(List.of(inUse, inUse), lines.lines().toList());
            }
        }
        Process reader = Crashes.start(OtherProcess.class, url() + ";readonly");
        try (BufferedReader lines = reader.inputReader();
                Connection readOnly = DriverManager.getConnection(url() + ";readonly")) {
            assertEquals("1", lines.readLine());
            assertEquals("55006", refusal(url()).getSQLState());
            assertEquals("1", ask(readOnly, "SELECT n FROM t"));
            reader.getOutputStream().close();
            reader.waitFor();
            try (Connection writer = DriverManager.getConnection(url())) {
                run(writer, "UPDATE t SET n = 2");
            }
            assertEquals("2", ask(readOnly, "SELECT n FROM t"));
        } finally {
            reader.destroy();
        }
    }

    @Test
    void sqlCannotUseTheFileOfAnOpenDatabase() throws SQLException {
        try (Connection connection = DriverManager.getConnection(url() + ";files=" + folder)) {
            run(connection, "CREATE TABLE t AS SELECT 1 AS n");
            assertEquals("55006", ask(connection, "SELECT * FROM read_csv('shop.*')"));
            assertEquals("55006", ask(connection, "COPY t TO 'shop.db' (FORMAT csv, OVERWRITE)"));
        }
    }

    @Test
    void nothingIsCreatedForAReaderOrInAMissingFolder() {
        assertEquals("3D000", refusal(url() + ";readonly").getSQLState());
        assertEquals(
                "3D000",
                refusal("jdbc:colonnade:file:" + folder.resolve("absent/shop.db"))
                        .getSQLState());
        assertEquals("58030", refusal("jdbc:colonnade:file:" + folder).getSQLState());
        assertEquals("08001", refusal(url() + ";keep=false").getSQLState());
        assertArrayEquals(new String[0], folder.toFile().list());
    }

    @Test
    void anInterruptLeavesTheFileUsable() throws SQLException {
        try (Connection connection = DriverManager.getConnection(url())) {
            run(connection, "CREATE TABLE t AS SELECT 1 AS n");
            connection.setAutoCommit(false);
            run(connection, "INSERT INTO t VALUES (2)");
            Thread.currentThread().interrupt();
            connection.commit();
            ask(connection, "CHECKPOINT");
            assertTrue(Thread.interrupted());
            connection.rollback();
            run(connection, "INSERT INTO t VALUES (3); COMMIT");
            Thread.currentThread().interrupt();
        }
        try (Connection connection = DriverManager.getConnection(url())) {
            assertTrue(Thread.interrupted());
            assertEquals("6", ask(connection, "SELECT sum(n) FROM t"));
        } finally {
            Thread.interrupted();
        }
    }

    @Test
    void reopeningReadsOnlyWhatAQueryNeedsAndACheckpointWritesOnlyWhatChanged() throws SQLException {
        SimulatedDisk disk = new SimulatedDisk();
        try (Connection connection = disk.connect()) {
            run(connection, LOAD + "; ALTER TABLE big ADD PRIMARY KEY (n)");
        }
        int size = disk.content().length;
        assertTrue(disk.bytesWritten() < 1.2 * size, "loaded rows are written once");
        disk = new SimulatedDisk(disk.content());
        try (Connection connection = disk.connect()) {
            assertEquals("420000", ask(connection, "SELECT sum(few) FROM big"));
            assertTrue(disk.bytesRead() < size / 20, disk.bytesRead() + " bytes read");
            assertEquals(0, disk.bytesWritten());
            assertEquals("23505", ask(connection, "INSERT INTO big SELECT generate_series(139999, 145000)"));
            run(connection, "DELETE FROM big WHERE n = 5; INSERT INTO big VALUES (5)");
            run(connection, "CHECKPOINT");
        }
        assertTrue(disk.bytesWritten() < size / 5, disk.bytesWritten() + " bytes written");
    }

    @Test
    void spaceIsReusedAndGivenBack() throws SQLException {
        SimulatedDisk disk = new SimulatedDisk();
        try (Connection connection = disk.connect()) {
            run(connection, LOAD);
            int size = disk.content().length;
            for (int round = 0; round < 4; round++) {
                run(connection, "DROP TABLE big");
                run(connection, LOAD);
            }
            assertTrue(disk.content().length < 1.3 * size, disk.content().length + " bytes for " + size);
            run(connection, "CREATE TABLE small AS SELECT n FROM generate_series(1, 100000) AS s (n); DROP TABLE big");
        }
        assertTrue(disk.content().length < 100_000, disk.content().length + " bytes");
    }

    @Test
    void aRunningQueryOutlivesItsTable() throws SQLException {
        SimulatedDisk disk = new SimulatedDisk();
        try (Connection connection = disk.connect()) {
            run(connection, LOAD);
        }
        try (Connection reader = disk.connect(";threads=1");
                Connection dropper = disk.connect();
                Statement statement = reader.createStatement()) {
            ResultSet rows = statement.executeQuery("SELECT digest = md5(n::text) FROM big");
            for (String sql : List.of("DROP TABLE big", "CHECKPOINT", LOAD.replace("md5(", "md5('x' || "), "VACUUM")) {
                run(dropper, sql);
            }
            int sound = 0;
            while (rows.next() && rows.getBoolean(1)) {
                sound++;
            }
            assertEquals(140_000, sound);
        }
    }

    @Test
    void temporaryObjectsAndReadsLeaveTheFileAlone() throws SQLException {
        SimulatedDisk disk = new SimulatedDisk();
        try (Connection connection = disk.connect()) {
            run(connection, "CREATE TEMP TABLE t (id serial); INSERT INTO t DEFAULT VALUES; CREATE VIEW v AS TABLE t");
            assertEquals("1", ask(connection, "TABLE v"));
        }
        assertEquals(0, disk.bytesWritten());
    }

    @Test
    void aCheckpointLeavesOutWhatIsNotCommittedAndTheLogAddsIt() throws SQLException {
        SimulatedDisk disk = new SimulatedDisk();
        try (Connection open = disk.connect();
                Connection other = disk.connect()) {
            run(open, "CREATE TABLE t AS SELECT 1 AS n");
            run(open, "BEGIN; INSERT INTO t VALUES (2); DELETE FROM t WHERE n = 1; CREATE TABLE u AS SELECT 3 AS n");
            run(other, "CHECKPOINT");
            try (Connection crashed = new SimulatedDisk(disk.content()).connect()) {
                assertEquals("1 42P01", ask(crashed, "TABLE t") + " " + ask(crashed, "TABLE u"));
            }
            run(open, "COMMIT");
            try (Connection crashed = new SimulatedDisk(disk.content()).connect()) {
                assertEquals("2 3", ask(crashed, "TABLE t UNION ALL TABLE u"));
            }
        }
    }

    @Test
    void commentsLeaveTheFileWithTheirTable() throws SQLException {
        SimulatedDisk disk = new SimulatedDisk();
        try (Connection connection = disk.connect()) {
            run(connection, "CREATE TABLE t (n int CONSTRAINT c CHECK (n > 0) CONSTRAINT k PRIMARY KEY)");
            for (String target : List.of("TABLE t", "COLUMN t.n", "CONSTRAINT c ON t", "CONSTRAINT k ON t")) {
                run(connection, "COMMENT ON " + target + " IS '" + "x".repeat(10_000) + "'");
            }
            run(connection, "DROP TABLE t");
        }
        assertTrue(disk.content().length < 10_000, disk.content().length + " bytes");
    }

    @Test
    void thePublicSchemaStaysDropped() throws SQLException {
        try (Connection connection = DriverManager.getConnection(url())) {
            run(connection, "DROP SCHEMA public");
        }
        try (Connection connection = DriverManager.getConnection(url())) {
            assertEquals("3F000", ask(connection, "CREATE TABLE t (n int)"));
        }
    }

    @Test
    void aCommittedDrawFromASequenceIsNeverRepeated() throws SQLException {
        SimulatedDisk disk = new SimulatedDisk();
        try (Connection connection = disk.connect()) {
            run(connection, "CREATE SEQUENCE s");
            assertEquals("1", ask(connection, "SELECT nextval('s')"));
            try (Connection restarted = disk.afterPowerLoss(new Random(1)).connect()) {
                assertEquals("2", ask(restarted, "SELECT nextval('s')"));
            }
        }
    }

    @Test
    void concurrentCommitsShareSyncs() throws Exception {
        SimulatedDisk disk = new SimulatedDisk();
        try (Connection connection = disk.connect()) {
            run(connection, "CREATE TABLE t (n int)");
            int before = disk.syncs();
            List<Thread> writers = new ArrayList<>();
            disk.holdSyncs(true);
            for (int i = 0; i < 8; i++) {
                Connection own = disk.connect();
                Thread writer = new Thread(() -> assertDoesNotThrow(() -> {
                    try (own) {
                        run(own, "INSERT INTO t VALUES (1)");
                    }
                }));
                writers.add(writer);
                writer.start();
                while (writer.getState() != Thread.State.WAITING) {
                    Thread.sleep(1);
                }
            }
            assertEquals("0", ask(connection, "SELECT count(*) FROM t"), "nobody sees what is not on disk");
            disk.holdSyncs(false);
            for (Thread writer : writers) {
                writer.join();
            }
            assertEquals("8", ask(connection, "SELECT count(*) FROM t"));
            assertEquals(2, disk.syncs() - before);
        }
    }
}
