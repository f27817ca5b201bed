package io.colonnade.shell;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellTest {
    private record Outcome(int status, String out, String err) {}

    private static Outcome run(String input, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Shell.run(
                List.of(arguments),
                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                new PrintStream(out, true, StandardCharsets.UTF_8),
                new PrintStream(err, true, StandardCharsets.UTF_8));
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
    void runsTheTour() {
        Path tour = Path.of("docs/examples/tour.sql");
        Outcome outcome = run("", (Files.exists(tour) ? tour : Path.of("../..").resolve(tour)).toString());
        assertEquals("", outcome.err());
        assertTrue(outcome.out().contains("Harbour Books"), outcome.out());
    }
}
