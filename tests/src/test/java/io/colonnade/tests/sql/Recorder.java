package io.colonnade.tests.sql;

import io.colonnade.tests.referee.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.StringJoiner;

/** Rewrites the scripts in a folder, or one script, with the answers of a real PostgreSQL. */
public final class Recorder {
    private Recorder() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        for (Script script :
                Script.in(Path.of(arguments.length == 0 ? "tests/src/test/resources/sql" : arguments[0]))) {
            StringJoiner text = new StringJoiner("\n\n", "", "\n");
            try (Connection postgres = Postgres.newDatabase()) {
                for (Script.Entry entry : script.entries()) {
                    boolean kept = entry.header() == null || entry.header().equals(Script.REFUSED);
                    text.add((kept ? entry : entry.answeredBy(postgres)).toString());
                }
            }
            Files.writeString(script.file(), text.toString());
        }
    }
}
