package io.colonnade.shell;

import io.colonnade.jdbc.ColonnadeDriver;
import io.colonnade.planner.session.Session;
import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import picocli.CommandLine;

/** The command line: runs scripts, commands or standard input, or else prompts. */
public final class Shell {
    private static final int FAILED = 1;
    private static final int MISUSED = 2;
    private static final int BUFFER_CHARS = 1 << 16;

    private Shell() {}

    public static void main(String[] arguments) {
        // System.out would hide a reader that has gone, as in "colonnade big.sql | head".
        System.exit(
                run(List.of(arguments), System.in, new FileOutputStream(FileDescriptor.out), System.err, atTerminal()));
    }

    /** Returns the exit status. */
    static int run(
            List<String> arguments,
            InputStream in,
            OutputStream standardOut,
            OutputStream standardErr,
            boolean atTerminal) {
        PrintWriter out = new PrintWriter(
                new BufferedWriter(new OutputStreamWriter(standardOut, StandardCharsets.UTF_8), BUFFER_CHARS));
        PrintWriter err = new PrintWriter(standardErr, true, StandardCharsets.UTF_8);
        try {
            Arguments given = new Arguments(arguments);
            if (given.printHelp(out)) {
                return 0;
            }
            List<Script> scripts = given.scripts();
            if (scripts.isEmpty() && !atTerminal) {
                scripts = List.of(Script.read("input", in));
            }
            try (Connection connection = connect(given.url())) {
                Runner runner = new Runner(connection, out, err, atTerminal);
                runner.format = given.format();
                runner.timing = given.timing();
                // Ctrl-C during a script ends the process; the statement then rolls back and removes what it has half
                // written.
                Runtime.getRuntime().addShutdownHook(new Thread(connection.unwrap(Session.class)::close));
                if (scripts.isEmpty()) {
                    new Prompt(connection, runner).run();
                }
                return scripts.stream().allMatch(runner::run) ? 0 : FAILED;
            }
        } catch (CommandLine.ParameterException e) {
            err.println(e.getMessage());
            e.getCommandLine().usage(err);
            return MISUSED;
        } catch (IOException | SQLException e) {
            err.println(e.getMessage());
            return FAILED;
        } finally {
            out.flush();
        }
    }

    private static Connection connect(String url) throws SQLException {
        Connection connection = new ColonnadeDriver().connect(url, new Properties());
        if (connection == null) {
            throw new SQLException("The URL must start with jdbc:colonnade:");
        }
        if (!url.toLowerCase(Locale.ROOT).matches("(?s).*;\\s*files\\s*=.*|jdbc:colonnade:dir:.*")) {
            connection.unwrap(Session.class).allowAllFiles();
        }
        return connection;
    }

    /** Whether both input and output are a terminal's. Java 22 to 24 have a console even when they are not. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean atTerminal() {
        Console console = System.console();
        try {
            return console != null
                    && (Runtime.version().feature() < 22
                            || (Boolean) Console.class.getMethod("isTerminal").invoke(console));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Console.isTerminal", e);
        }
    }
}
