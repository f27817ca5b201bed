package io.colonnade.shell;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.planner.session.Session;
import io.colonnade.resource.Progress;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellTest {
    private record Outcome(int status, String out, String err) {}

    private static Outcome run(String input, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Shell.run(
                List.of(arguments), new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)), out, err, false);
        return new Outcome(
                status, out.toString(StandardCharsets.UTF_8).replace("\r", ""), err.toString(StandardCharsets.UTF_8));
    }

    @Test
    void alignsTextLeftAndNumbersRight() {
        assertEquals(
                new Outcome(0, """
                 name | amount
                ------+--------
                 é\\n  |    1.5
                 NULL |  20.25
                (2 rows)

                """, ""),
                run("", "-c", "SELECT * FROM (VALUES (E'é\\n', 1.5), (NULL, 20.25)) v (name, amount)"));
    }

    @Test
    void stopsAtTheFirstErrorAndSaysWhere(@TempDir Path folder) throws IOException {
        Path script = Files.writeString(
                folder.resolve("a.sql"), "SELECT 1 AS before;\n\nSELECT missing;\nSELECT 2 AS after;");
        Outcome outcome = run("", script.toString());
        assertEquals(1, outcome.status());
        assertTrue(outcome.out().contains("before") && !outcome.out().contains("after"), outcome.out());
        assertTrue(outcome.err().startsWith(script + ":3: 42703"), outcome.err());
    }

    @Test
    void readsStandardInput() {
        assertTrue(run("CREATE TABLE t (a int); INSERT INTO t VALUES (41); SELECT a + 1 FROM t")
                .out()
                .contains("42"));
    }

    @Test
    void namesAMissingScriptAndAnUnknownOption() {
        assertEquals(
                "Cannot read nowhere.sql: there is no such file",
                run("", "nowhere.sql").err().strip());
        assertEquals(2, run("", "--frobnicate").status());
    }

    @Test
    void printsCsvThatKeepsNullAndEmptyTextApart() {
        assertEquals(
                new Outcome(0, "a,b,\"c,d\"\n,\"\",\"x \"\"y\"\"\nz\"\n", ""),
                run("", "--csv", "-c", "SELECT NULL AS a, '' AS b, E'x \"y\"\\nz' AS \"c,d\""));
    }

    @Test
    void printsJsonOfEachKindOfValue() {
        assertEquals(new Outcome(0, """
                    [
                      {"n": 1.50, "f": "NaN", "b": true, "t": "a\\"\\n", "j": {"k": [1]}, "a": [1, null], "d": "2024-02-29", "z": null}
                    ]
                    []
                    """, ""), run("", "--format", "JSON", "-c", """
                    SELECT 1.50 AS n, 'NaN'::float8 AS f, true AS b, E'a"\\n' AS t, '{"k":[1]}'::jsonb AS j, ARRAY[1, NULL] AS a,
                        DATE '2024-02-29' AS d, NULL AS z;
                    SELECT 1 WHERE false"""));
    }

    @Test
    void alignsWideCharacters() {
        assertTrue(run("", "-c", "SELECT '日本' AS a, 1 AS b").out().startsWith(" a    | b\n------+---\n 日本 | 1\n"));
    }

    @Test
    void runsScriptsAndCommandsInTheOrderGiven(@TempDir Path folder) throws IOException {
        Path script = Files.writeString(folder.resolve("a.sql"), "\uFEFFINSERT INTO t VALUES (1)");
        String url = "jdbc:colonnade:file:" + folder.resolve("a.db");
        assertEquals(
                new Outcome(0, "", ""),
                run(
                        "",
                        "-c",
                        "-- first\nCREATE TABLE t (n int)",
                        url,
                        script.toString(),
                        "-c",
                        "UPDATE t SET n = n + 1"));
        assertEquals("n\n2\n", run("\\format csv\nTABLE t", url).out());
    }

    @Test
    void aCommandEndsAtAnyKindOfLineEnd() {
        for (String end : List.of("\n", "\r\n", "\r")) {
            assertEquals(
                    new Outcome(0, "n\n1\n", ""), run(String.join(end, "-- note", "\\format csv", "SELECT 1 AS n;")));
        }
    }

    @Test
    void aBackslashInsideAStringIsNoCommand() {
        assertEquals(
                "t\n\"a\n\\q\"\n",
                run("SELECT 'a\n\\q' AS t;\n  \\q\nSELECT 2", "--csv").out());
    }

    @Test
    void describesWhatTheDatabaseHolds() {
        Outcome outcome = run("""
            CREATE TABLE p (id serial PRIMARY KEY, name varchar(9) CHECK (name <> ''));
            CREATE TABLE "C" (p int REFERENCES p ON DELETE CASCADE); CREATE INDEX ON "C" (p);
            \\d
            \\d p
            \\d "C";
            \\d p_id_seq
            \\d absent""");
        for (String line : List.of(
                " public | p_id_seq | sequence",
                " name   | character varying(9) |",
                "p_pkey: PRIMARY KEY (id)",
                "CHECK (name <> '')",
                "FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE",
                "CREATE INDEX",
                "2147483647")) {
            assertTrue(outcome.out().contains(line), line + " in " + outcome);
        }
        assertEquals(
                "input:7: 42P01 ERROR: relation \"absent\" does not exist",
                outcome.err().strip());
    }

    @Test
    void reachesAnyFileUnlessTheUrlNamesAFolder(@TempDir Path folder) throws IOException {
        String copy = "COPY (SELECT 7 AS n) TO '" + folder.resolve("n.csv") + "'";
        Path other = Files.createDirectory(folder.resolve("other"));
        assertTrue(
                run("", "jdbc:colonnade:mem:;files=" + other, "-c", copy).err().contains("42501"));
        assertEquals(new Outcome(0, "", ""), run("", "-c", copy));
        assertTrue(Files.readString(folder.resolve("n.csv")).contains("7"));
    }

    @Test
    void timingsStayOutOfTheResults() {
        Outcome outcome = run("", "--timing", "--csv", "-c", "SELECT 1 AS n");
        assertEquals("n\n1\n", outcome.out());
        assertTrue(outcome.err().startsWith("Time: "), outcome.err());
    }

    @Test
    void knowsWhenATypedStatementIsWhole() {
        for (String whole : List.of("", "-- note", "SELECT 1;", "SELECT 1; -- note", "\\d t", "SELECT ';'\n;")) {
            assertFalse(Script.isUnfinished(whole), whole);
        }
        for (String open : List.of("SELECT 1", "SELECT ';", "SELECT 1; SELECT", "/* a;", "SELECT $$\n\\d")) {
            assertTrue(Script.isUnfinished(open), open);
        }
    }

    @Test
    void completesTablesAfterFromAndColumnsElsewhere() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:")) {
            connection.createStatement().execute("CREATE TABLE \"Sales\" (region text)");
            NameCompleter completer = new NameCompleter(connection);
            assertEquals(Set.of("\"Sales\"", "public"), completer.choices("FROM", ""));
            assertTrue(completer.choices("", "R").containsAll(List.of("region", "ROLLBACK")));
        }
    }

    @Test
    void theProgressBarFollowsAScan() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t AS SELECT n FROM generate_series(1, 100000) AS s (n)");
            Progress progress = new Progress();
            connection.unwrap(Session.class).watch(progress);
            assertEquals("Running, 1.0 s", ProgressBar.line(progress.current(), 1));
            statement.execute("SELECT sum(n % 7) FROM t");
            String line = ProgressBar.line(progress.current(), 2);
            assertTrue(line.matches("\\[#{15,} +] \\d\\d% of t, 2.0 s"), line);
        }
    }

    @Test
    void runsTheTour() {
        Path tour = Path.of("docs/examples/tour.sql");
        Outcome outcome = run("", (Files.exists(tour) ? tour : Path.of("../..").resolve(tour)).toString());
        assertEquals("", outcome.err());
        assertTrue(outcome.out().contains("Harbour Books"), outcome.out());
    }
}
