package io.colonnade.tests.sql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.colonnade.tests.durable.Reopening;
import io.colonnade.tests.referee.Configuration;
import io.colonnade.tests.referee.Postgres;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ScriptTest {
    private static List<Script> scripts() throws IOException, URISyntaxException {
        List<Script> scripts =
                Script.in(Path.of(ScriptTest.class.getResource("/sql").toURI()));
        assertFalse(scripts.isEmpty());
        return scripts;
    }

    @TestFactory
    List<DynamicTest> everyConfigurationGivesTheRecordedAnswers() throws IOException, URISyntaxException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Script script : scripts()) {
            for (Configuration configuration : Configuration.values()) {
                tests.add(DynamicTest.dynamicTest(script.file().getFileName() + " " + configuration, () -> {
                    try (Connection database = configuration.newDatabase()) {
                        assertEquals("", String.join("\n\n", script.differences(database, false)));
                    }
                }));
            }
        }
        return tests;
    }

    @TestFactory
    List<DynamicTest> aFileThatIsReopenedBetweenStatementsGivesTheRecordedAnswers()
            throws IOException, URISyntaxException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Script script : scripts()) {
            String name = script.file().getFileName().toString();
            tests.add(DynamicTest.dynamicTest(name, () -> {
                try (Reopening database = new Reopening(name.hashCode() + Integer.getInteger("seed", 0))) {
                    assertEquals("", String.join("\n\n", script.differences(database::connectionFor, false)));
                }
            }));
        }
        return tests;
    }

    @Test
    void theRecordedAnswersArePostgresOwn() throws IOException, URISyntaxException, SQLException {
        Postgres.assumeAvailable();
        for (Script script : scripts()) {
            try (Connection postgres = Postgres.newDatabase()) {
                assertEquals(
                        "",
                        String.join("\n\n", script.differences(postgres, true)),
                        script.file().toString());
            }
        }
    }
}
