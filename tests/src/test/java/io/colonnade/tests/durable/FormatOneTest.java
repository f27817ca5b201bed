package io.colonnade.tests.durable;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.colonnade.planner.parse.Parser;
import io.colonnade.tests.referee.Answer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

/** A file that the first release wrote and did not close must open, whole, in every later one. */
public class FormatOneTest {
    /** Between them they read every value and definition. */
    static final List<String> QUESTIONS = List.of(
            "SELECT * FROM every_type",
            "SELECT * FROM packed",
            "SELECT * FROM churned",
            "SELECT length(t) FROM long_text",
            "SELECT * FROM shop.customer",
            "SELECT * FROM shop.sale",
            "SELECT * FROM shop.spending",
            "SELECT * FROM shop.best",
            "SELECT * FROM information_schema.columns WHERE table_schema IN ('public', 'shop')",
            "SELECT * FROM information_schema.referential_constraints",
            "SELECT * FROM information_schema.sequences",
            "SELECT indexdef FROM pg_indexes",
            "SELECT description FROM pg_description",
            "SELECT m FROM every_type WHERE m > 'sad' AND m < 'glad'",
            "SELECT nextval('shop.countdown'), nextval('shop.countdown'), nextval('shop.countdown')",
            "INSERT INTO shop.customer (address) VALUES ('c@example.com') RETURNING *",
            "WITH gone AS (DELETE FROM shop.customer WHERE id = 1 RETURNING id) SELECT * FROM gone",
            "SELECT * FROM shop.sale");

    @Test
    void itHoldsWhatItsScriptMakes() throws Exception {
        try (Connection memory = DriverManager.getConnection("jdbc:colonnade:mem:simulated;keep=false");
                Connection file = new SimulatedDisk(storedFile()).connect()) {
            runScript(memory);
            for (String question : QUESTIONS) {
                assertEquals(
                        Answer.of(memory, question, true).orThrow().sortedRows(),
                        Answer.of(file, question, true).orThrow().sortedRows(),
                        question);
            }
            assertEquals(
                    "23505",
                    Answer.of(file, "INSERT INTO shop.customer (address) VALUES ('B@example.com')")
                            .state());
            assertEquals(
                    "23514",
                    Answer.of(file, "INSERT INTO shop.customer (address) VALUES ('nobody')")
                            .state());
            assertEquals(
                    "23503",
                    Answer.of(file, "INSERT INTO shop.sale (customer) VALUES (99)")
                            .state());
            assertEquals(
                    "2BP01",
                    Answer.of(file, "ALTER TABLE shop.sale DROP COLUMN total").state());
            assertEquals("42710", Answer.of(file, "CREATE EXTENSION pgcrypto").state());
        }
    }

    @Test
    void itHasEveryEncoding() throws Exception {
        try (Connection file = new SimulatedDisk(storedFile()).connect()) {
            assertEquals(
                    List.of("base and step", "base, slope and step", "phrases", "plain", "symbols", "value list"),
                    Answer.of(file, "SELECT DISTINCT encoding FROM colonnade.column_storage")
                            .orThrow()
                            .sortedRows());
        }
    }

    public static byte[] storedFile() throws IOException {
        try (InputStream in = new GZIPInputStream(FormatOneTest.class.getResourceAsStream("/durable/format-1.db.gz"))) {
            return in.readAllBytes();
        }
    }

    static void runScript(Connection connection) throws IOException {
        try (InputStream in = FormatOneTest.class.getResourceAsStream("/durable/format-1.sql")) {
            for (String sql : Parser.split(new String(in.readAllBytes(), StandardCharsets.UTF_8))) {
                Answer.of(connection, sql).orThrow();
            }
        }
    }
}
