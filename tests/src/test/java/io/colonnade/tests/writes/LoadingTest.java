package io.colonnade.tests.writes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.session.Appender;
import io.colonnade.planner.session.Session;
import io.colonnade.tests.referee.Answer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadingTest {
    @TempDir
    Path root;

    private Path folder;
    private Connection connection;

    @BeforeEach
    void connect() throws Exception {
        folder = Files.createDirectory(root.resolve("files"));
        connection = Sql.connect(";files=" + folder);
        Sql.run(connection, "CREATE TABLE t (id serial PRIMARY KEY, s varchar(5), n numeric(5,2), d date)");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    /** What the table holds after the text is copied in, or the error if there was one and the table is still empty. */
    private String copied(String text, String options) throws IOException {
        Files.writeString(folder.resolve("in.csv"), text);
        String error = Sql.ask(connection, "COPY t (s, n, d) FROM 'in.csv' (FORMAT csv" + options + ")");
        return error + Sql.ask(connection, "DELETE FROM t RETURNING s, n, d");
    }

    @Test
    void copyReadsCsvAsPostgresDoes() throws IOException {
        assertEquals("NULL,NULL,NULL (empty),1.00,2020-02-29", copied(",,\n\"\",1,2020-02-29\n", ""));
        assertEquals(
                "a,\"\\n,-0.50,2021-01-05 é,1.01,2021-01-05",
                copied("\"a,\"\"\n\",-.5,2021-1-5\r\né, 1.005 ,\"2021-01-05\"", ""));
        assertEquals(
                "NULL,100.00,NULL NA,0.00,NULL",
                copied("\uFEFFs|n|d\nNA|1e2|NA\n\"NA\"|0|NA\n", ", DELIMITER '|', NULL 'NA', HEADER match"));
        assertEquals(
                "a bc,NULL,NULL (empty),NULL,NULL",
                copied("a \"b\"c,\"\",\n,,\n", ", FORCE_NULL (n), FORCE_NOT_NULL (s)"));
        assertEquals("", copied("", ", HEADER"));
    }

    @Test
    void aFailedCopyChangesNothing() throws IOException {
        String good = "a,1,2020-01-01\n".repeat(3000);
        Map.of(
                        "a,1",
                        "22P04",
                        "a,1,,",
                        "22P04",
                        "\n",
                        "22P04",
                        "a,1,\"",
                        "22P04",
                        "a\"b,1,",
                        "22P04",
                        "sixsix,1,",
                        "22001",
                        "a,1000,",
                        "22003",
                        "a,x,",
                        "22P02",
                        "a,1,2021-02-29",
                        "22008",
                        "a\0,1,",
                        "22021")
                .forEach((line, state) -> assertEquals(
                        state,
                        org.junit.jupiter.api.Assertions.assertDoesNotThrow(() -> copied(good + line, "")),
                        line));
        assertEquals("22P04", copied("s,d,n\n", ", HEADER match"));
        assertEquals("42601", copied(good, ", COLOUR 'red'"));
        Files.write(folder.resolve("latin.csv"), "é\n".getBytes(StandardCharsets.ISO_8859_1));
        assertEquals("22021", Sql.ask(connection, "COPY t (s) FROM 'latin.csv' (FORMAT csv)"));
        Sql.run(connection, "COPY t (s) FROM 'latin.csv' (FORMAT csv, ENCODING 'LATIN1')");
        assertEquals("é", Sql.ask(connection, "SELECT s FROM t"));
    }

    @Test
    void anErrorNamesItsPlaceAndItsLikelyCause() throws IOException {
        for (Map.Entry<String, String> file : Map.of(
                        "1;a\n", "DELIMITER", "n,s\n", "HEADER", "1,a\n\n", "line is empty")
                .entrySet()) {
            Files.writeString(folder.resolve("in.csv"), file.getKey());
            assertTrue(
                    Answer.of(connection, "COPY t (n, s) FROM 'in.csv' CSV")
                            .message()
                            .contains(file.getValue()),
                    file.getKey());
        }
        Files.writeString(folder.resolve("in.csv"), "a,1\nb,two\n");
        assertTrue(Answer.of(connection, "COPY t (s, n) FROM 'in.csv' CSV")
                .message()
                .contains("line 2, column n"));
    }

    @Test
    void copyStaysInsideTheFilesFolder() throws Exception {
        Path outside = Files.writeString(root.resolve("outside.csv"), "x\n");
        Files.writeString(folder.resolve("inside.csv"), "x\n");
        Files.createSymbolicLink(folder.resolve("link.csv"), outside);
        Files.createSymbolicLink(folder.resolve("up"), root);
        for (String name : List.of(
                "../outside.csv", outside.toString(), "link.csv", "up/outside.csv", "../absent.csv", "up/absent.csv")) {
            assertEquals("42501", Sql.ask(connection, "COPY t (s) FROM '" + name + "' CSV"), name);
        }
        assertEquals("58P01", Sql.ask(connection, "COPY t (s) FROM 'absent.csv' CSV"));
        assertEquals("", Sql.ask(connection, "COPY t (s) FROM '" + folder.resolve("inside.csv") + "' CSV"));
        try (Connection closed = Sql.connect("")) {
            assertEquals("42501", Sql.ask(closed, "CREATE TABLE t (s text); COPY t FROM '" + outside + "' CSV"));
        }
    }

    @Test
    void theAppenderLoadsPackedColumnsUnderTheTablesRules() throws SQLException {
        try (Appender appender = connection.unwrap(Session.class).appender("t", "s", "n", "d")) {
            for (int row = 0; row < 5000; row++) {
                appender.column("s").append(row % 2 == 0 ? "even" : "odd");
                appender.column("n").append(row % 10 + 0.125);
                appender.column("d").append(row == 0 ? null : LocalDate.of(2024, 1, 1));
            }
            assertEquals(
                    SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                    assertThrows(SqlError.class, () -> appender.column("n").append(1000))
                            .state());
            assertEquals(5000, appender.flush());
            appender.column("s").append("alone");
            assertEquals(
                    SqlState.DATA_EXCEPTION,
                    assertThrows(SqlError.class, appender::flush).state());
        }
        assertEquals("5000,23150.00,4999", Sql.ask(connection, "SELECT max(id), sum(n), count(d) FROM t"));
        assertEquals(
                "0.00 1.00",
                Sql.ask(
                        connection,
                        "SELECT bits_per_row FROM colonnade.column_storage WHERE column_name IN ('id', 's')"));
    }

    @Test
    void theAppenderLosesNoRowsSilently() throws SQLException {
        Appender appender = connection.unwrap(Session.class).appender("t", "id");
        appender.column("id").append(1).append(1);
        assertEquals(
                SqlState.UNIQUE_VIOLATION,
                assertThrows(SqlError.class, appender::flush).state());
        appender.column("id").append(1);
        assertThrows(SqlError.class, appender::close);
        assertEquals("0", Sql.ask(connection, "SELECT count(*) FROM t"));
    }
}
