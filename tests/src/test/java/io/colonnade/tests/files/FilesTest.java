package io.colonnade.tests.files;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.planner.session.Session;
import io.colonnade.tests.referee.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FilesTest extends FolderCase {
    private Set<String> listing() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).collect(Collectors.toSet());
        }
    }

    @Test
    void patternsReadFilesAsOneTable() throws Exception {
        write("2023/a.csv", "id,code\n1,5\n");
        write("2024/b.csv", "Code;ID\n007;2\n");
        write("2024/deep/c.csv", "id,code\n3.5,x\n");
        write("2024/.hidden.csv", "other\n1\n");
        assertEquals("1|5 2|007", ask("SELECT * FROM '20*/?.csv'"));
        assertEquals(
                "1|2023/a.csv 2|2024/b.csv 3.5|2024/deep/c.csv",
                ask("SELECT id, filename FROM read_csv('**/*.csv', filename => true)"));
        assertEquals("58P01", ask("SELECT * FROM '*.csv'"));
        write("2023/odd [1].csv", "other\n1\n");
        assertEquals("1", ask("SELECT * FROM '2023/odd [1].csv'"));
        assertFails("SELECT * FROM '2023/*.csv'", "different columns");
    }

    @Test
    void filesJoinAndNestLikeTables() throws Exception {
        write("a.csv", "id,name\n1,x\n2,y\n3,z\n");
        write("b.csv", "id,amount\n1,5\n1,6\n3,\n");
        assertEquals(
                "x|11 y|NULL z|NULL",
                ask("SELECT name, sum(amount) FROM 'a.csv' a LEFT JOIN 'b.csv' b USING (id) GROUP BY 1 ORDER BY 1"));
        assertEquals(
                "2|0",
                ask(
                        "SELECT id, (SELECT count(*) FROM 'b.csv' b WHERE b.id = a.id) FROM 'a.csv' a WHERE id NOT IN (SELECT id FROM 'b.csv')"));
        assertEquals(
                "1 2 3",
                ask(
                        "WITH RECURSIVE r(n) AS (SELECT 1::bigint UNION SELECT id FROM r JOIN 'a.csv' a ON id = n + 1) TABLE r"));
    }

    @Test
    void eachRunSeesTheFileAsItThenIs() throws Exception {
        write("a.csv", "a,b\n1,2\n");
        run("CREATE VIEW v AS SELECT * FROM 'a.csv'");
        try (PreparedStatement statement = connection.prepareStatement("SELECT b FROM v")) {
            for (String value : List.of("2", "x", "3")) {
                write("a.csv", "a,b\n1," + value + "\n");
                try (ResultSet rows = statement.executeQuery()) {
                    assertTrue(rows.next());
                    assertEquals(value, rows.getString(1));
                }
            }
        }
        write("a.csv", "b,a\n2,1\n");
        assertFails("TABLE v", "no longer has");
    }

    @Test
    void aViewFollowsItsQuerysColumnsWhateverItCallsThem() throws Exception {
        write("a.csv", "a,b\n1,2\n");
        run("CREATE VIEW swapped (b, a) AS SELECT a, b FROM 'a.csv'");
        run("CREATE VIEW renamed (x, y) AS SELECT * FROM 'a.csv'");
        run("CREATE VIEW extended AS SELECT *, 7 AS seven FROM 'a.csv'");
        write("a.csv", "b,a,c\n2,1,3\n");
        assertEquals(
                List.of("1"),
                Answer.of(connection, "SELECT b FROM swapped").orThrow().rows());
        assertFails("TABLE renamed", "no longer has");
        write("a.csv", "a,b,c\n1,2,3\n");
        assertFails("TABLE extended", "no longer has");
    }

    @Test
    void aResultFailsIfItsFileChangesUnderIt() throws Exception {
        write("a.csv", "n\n" + "1234567\n".repeat(300_000));
        run("SET colonnade.threads = 1");
        try (java.sql.Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT * FROM 'a.csv'")) {
            write("a.csv", "n\n" + "7\n".repeat(1_500_000));
            SQLException failure = assertThrows(SQLException.class, () -> {
                while (rows.next()) {
                    assertEquals(1234567, rows.getInt(1));
                }
            });
            assertEquals("58030", failure.getSQLState());
        }
    }

    @Test
    void aFileDatabaseKeepsLoadsAndViewsOfFilesThatHaveGone() throws Exception {
        Path file = write("a.csv", "id,price\n1,2.50\n");
        String url = "jdbc:colonnade:file:" + root.resolve("a.db");
        try (Connection database = DriverManager.getConnection(url + ";files=" + folder)) {
            assertEquals(
                    "",
                    ask(
                            database,
                            "CREATE VIEW v AS SELECT * FROM 'a.csv'; CREATE TABLE t AS TABLE v; COPY t FROM 'a.csv'"));
        }
        try (Connection database = DriverManager.getConnection(url)) {
            assertEquals("42501", ask(database, "TABLE v"));
        }
        Files.delete(file);
        try (Connection database = DriverManager.getConnection(url + ";files=" + folder)) {
            assertEquals("1|2.50 1|2.50", ask(database, "TABLE t"));
            assertEquals("58P01", ask(database, "TABLE v"));
        }
    }

    @Test
    void aCancelledCopyLeavesNoFile() throws Exception {
        run("SET statement_timeout = 100");
        assertEquals("57014", ask("COPY (SELECT n FROM generate_series(1, 10000000000) n) TO 'a.csv'"));
        assertEquals(Set.of(), listing());
    }

    @Test
    void copyToWritesWhatPostgresWould() throws Exception {
        run("CREATE TABLE t (s text, n numeric, g int GENERATED ALWAYS AS (1) STORED, b bool)");
        run(
                "INSERT INTO t (s, n, b) VALUES ('', 1.50, true), (NULL, NULL, NULL), (E'a,\"\\n', 0, false), ('#NA', 2, NULL)");
        run("COPY t TO 'a.txt' CSV");
        assertEquals("\"\",1.50,t\n,,\n\"a,\"\"\n\",0,f\n#NA,2,\n", Files.readString(folder.resolve("a.txt")));
        run("COPY t (n, s) TO 'b.txt' (FORMAT csv, HEADER, DELIMITER ';', NULL '#NA', FORCE_QUOTE (n))");
        assertEquals(
                "n;s\n\"1.50\";\n#NA;#NA\n\"0\";\"a,\"\"\n\"\n\"2\";\"#NA\"\n",
                Files.readString(folder.resolve("b.txt")));
        run("COPY t TO 'c.tsv'; CREATE TABLE u AS TABLE t WITH NO DATA; ALTER TABLE u DROP g; COPY u FROM 'c.tsv'");
        assertTrue(Files.readString(folder.resolve("c.tsv")).startsWith("s\tn\tb\n"));
        assertEquals(ask("SELECT s, n, b FROM t"), ask("TABLE u"));
    }

    @Test
    void copyToSpellsEveryTypeAsItsTextForm() throws Exception {
        run(EveryType.SETUP);
        run("INSERT INTO every (d12, i8, t) VALUES (-0.005, 9223372036854775807, ' x'), (0, 0, '\\.')");
        for (String options : List.of("", ", DELIMITER '.'", ", NULL '0', QUOTE '-'")) {
            run("COPY every TO 'a.csv' (FORMAT csv, OVERWRITE" + options
                    + "); CREATE TABLE t AS TABLE every WITH NO DATA");
            run("COPY t FROM 'a.csv' (FORMAT csv" + options + ")");
            assertEquals(ask("TABLE every"), ask("TABLE t"));
            run("DROP TABLE t");
        }
        run("COPY (SELECT d12, i8, t FROM every WHERE n IS DISTINCT FROM 3) TO 'b.csv' (ENCODING 'UTF8')");
        assertEquals(
                "d12,i8,t\n-1234.567,2,é😀\n999999999.999,-9223372036854775808,\"\"\n-0.005,9223372036854775807,\" x\"\n0.000,0,\"\\.\"\n",
                Files.readString(folder.resolve("b.csv")));
        assertEquals("22P05", ask("COPY every TO 'c.csv' (ENCODING 'LATIN1')"));
    }

    @Test
    void copyToReplacesOnlyWhenToldAndOnlyWithAWholeFile() throws Exception {
        write("a.csv", "n\n1\n");
        assertEquals("58P02", ask("COPY (SELECT 2) TO 'a.csv'"));
        assertEquals(
                "22012",
                ask("COPY (SELECT 1 / (100000 - n) FROM generate_series(1, 100000) n) TO 'a.csv' (OVERWRITE)"));
        assertEquals("42601", ask("COPY (SELECT 2) TO 'b.csv' (COLOUR)"));
        assertEquals(Set.of("a.csv"), listing());
        assertEquals("1", ask("SELECT * FROM 'a.csv'"));
        run("COPY (SELECT n + 1 AS n FROM 'a.csv') TO 'a.csv' (OVERWRITE)");
        assertEquals("2", ask("SELECT * FROM 'a.csv'"));
    }

    @Test
    void sqlStaysInsideTheFilesFolder() throws Exception {
        Path outside = Files.writeString(root.resolve("outside.csv"), "x\n1\n");
        Files.createSymbolicLink(folder.resolve("link.csv"), outside);
        Files.createSymbolicLink(folder.resolve("up"), root);
        Files.createSymbolicLink(folder.resolve("dangling.csv"), root.resolve("new.csv"));
        for (String name : List.of(
                "../outside.csv", outside.toString(), "link.csv", "up/outside.csv", "../absent.csv", "up/absent.csv")) {
            assertEquals("42501", ask("SELECT * FROM '" + name + "'"), name);
            assertEquals("42501", ask("COPY (SELECT 2) TO '" + name + "' (OVERWRITE)"), name);
        }
        for (String pattern : List.of("../*.csv", "up/*.csv", "l*.csv", "**.csv")) {
            assertEquals("42501", ask("SELECT * FROM '" + pattern + "'"), pattern);
        }
        for (String pattern :
                List.of("*/outside.csv", "**/outside.csv", "*/../../outside.csv", "absent/../../outside.csv")) {
            assertEquals("58P01", ask("SELECT * FROM '" + pattern + "'"), pattern);
        }
        assertEquals("42809", ask("COPY (SELECT 2) TO 'dangling.csv' (OVERWRITE)"));
        assertEquals("58P01", ask("COPY (SELECT 2) TO 'absent/../../new.csv'"));
        assertEquals("x\n1\n", Files.readString(outside));
        assertFalse(Files.exists(root.resolve("new.csv")));
        connection.close();
        connection = DriverManager.getConnection("jdbc:colonnade:mem:");
        assertFails("SELECT * FROM '" + outside + "'", "files=");
        connection.unwrap(Session.class).allowAllFiles();
        assertEquals("1", ask("SELECT * FROM '" + outside + "'"));
    }

    @Test
    void aFolderIsAReadOnlyDatabase() throws Exception {
        write("Sales.csv", "id,Amount\n1,2.5\n");
        write("twin.csv", "a\n1\n");
        write("twin.tsv", "b\n2\n");
        write("empty.csv", "");
        write("notes.txt", "hello");
        Files.createSymbolicLink(folder.resolve("link.csv"), Files.writeString(root.resolve("outside.csv"), "x\n1\n"));
        try (Connection database = DriverManager.getConnection("jdbc:colonnade:dir:" + folder)) {
            assertEquals("2.5|2", ask(database, "SELECT amount, b FROM sales, public.\"twin.tsv\""));
            assertEquals("1", ask(database, "SELECT * FROM read_csv('twin.csv')"));
            assertEquals("22P04", ask(database, "TABLE empty"));
            assertEquals("42P01", ask(database, "TABLE link"));
            assertEquals("25006", ask(database, "DROP TABLE sales"));
            assertEquals("42501", ask(database, "COPY sales TO 'out.csv'"));
            write("later.csv", "c\nx\n");
            DatabaseMetaData metadata = database.getMetaData();
            assertEquals(
                    "Sales empty later twin.csv twin.tsv",
                    values(metadata.getTables(null, null, null, new String[] {"TABLE"}), "TABLE_NAME"));
            assertEquals(
                    "int8 numeric text int8 int8",
                    values(metadata.getColumns(null, "public", null, null), "TYPE_NAME"));
        }
    }

    private static String values(ResultSet rows, String column) throws SQLException {
        try (rows) {
            StringJoiner all = new StringJoiner(" ");
            while (rows.next()) {
                all.add(rows.getString(column));
            }
            return all.toString();
        }
    }

    @Test
    void numbersAndDatesAreQuotedWhereTheOptionsNeedIt() {
        run("""
                CREATE TABLE t (n numeric(5,1), f float8, b boolean, d date, s timestamptz);
                INSERT INTO t VALUES (-1.5, 'NaN', true, '0044-03-15 BC', '2024-01-31 12:00+00'),
                    (0, 1e30, false, 'infinity', '-infinity'), (NULL, NULL, NULL, NULL, NULL)""");
        List<String> options = new ArrayList<>();
        "-:+ B".chars().forEach(mark -> options.add("DELIMITER '" + (char) mark + "'"));
        List.of("0.0", "t", "NaN", "infinity", "-infinity", "NULL").forEach(text -> options.add("NULL '" + text + "'"));
        for (String option : options) {
            run("COPY t TO 'a.csv' (FORMAT csv, OVERWRITE, " + option + "); CREATE TABLE back AS TABLE t WITH NO DATA");
            run("COPY back FROM 'a.csv' (FORMAT csv, " + option + ")");
            assertEquals(ask("TABLE t"), ask("TABLE back"), option);
            run("DROP TABLE back");
        }
    }
}
