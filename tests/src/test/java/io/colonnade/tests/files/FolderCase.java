package io.colonnade.tests.files;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.tests.referee.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A connection that may use the files in a folder of its own. */
abstract class FolderCase {
    @TempDir
    Path root;

    Path folder;
    Connection connection;

    @BeforeEach
    void connect() throws Exception {
        folder = Files.createDirectory(root.resolve("files"));
        connection = DriverManager.getConnection("jdbc:colonnade:mem:;threads=3;files=" + folder);
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    /** The rows, with bars between values and spaces between rows; or the SQLState of the error. */
    String ask(String sql) {
        return ask(connection, sql);
    }

    static String ask(Connection connection, String sql) {
        Answer answer = Answer.of(connection, sql, true);
        return answer.failed()
                ? answer.state()
                : String.join(" ", answer.rows()).replace('\t', '|');
    }

    void run(String sql) {
        Answer.of(connection, sql).orThrow();
    }

    /** Each column's name and type. */
    String describe(String query) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            ResultSetMetaData columns = statement.getMetaData();
            StringJoiner all = new StringJoiner(", ");
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                all.add(columns.getColumnLabel(column) + " " + columns.getColumnTypeName(column));
            }
            return all.toString();
        }
    }

    void assertFails(String sql, String... phrases) {
        Answer answer = Answer.of(connection, sql);
        assertTrue(answer.failed(), sql);
        for (String phrase : phrases) {
            assertTrue(answer.message().contains(phrase), answer.message());
        }
    }
}
