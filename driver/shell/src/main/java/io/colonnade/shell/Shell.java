package io.colonnade.shell;

import io.colonnade.planner.parse.Parser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;

/** Runs scripts, commands or standard input, and prints the results as tables. */
public final class Shell {
    private static final int FAILED = 1;
    private static final int MISUSED = 2;
    private static final String USAGE = """
            Usage: colonnade [jdbc:colonnade:URL] [SCRIPT | -c SQL]...

            Runs each script and command in turn, and stops at the first error. With neither, reads standard input.
            Without a URL, the database is in memory and ends with the shell.
            SQL may read the files in the current folder and below; another one is named by ;files=FOLDER in the URL.
            """;

    private final Connection connection;
    private final PrintStream out;
    private final PrintStream err;

    private Shell(Connection connection, PrintStream out, PrintStream err) {
        this.connection = connection;
        this.out = out;
        this.err = err;
    }

    public static void main(String[] arguments) {
        System.exit(run(List.of(arguments), System.in, utf8(System.out), utf8(System.err)));
    }

    private static PrintStream utf8(PrintStream stream) {
        return new PrintStream(stream, true, StandardCharsets.UTF_8);
    }
    /** Returns the exit status. */
    static int run(List<String> arguments, InputStream in, PrintStream out, PrintStream err) {
        String url = "jdbc:colonnade:mem:";
        List<Script> scripts = new ArrayList<>();
        try {
            for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
                String argument = rest.next();
                if (argument.equals("-c") && rest.hasNext()) {
                    scripts.add(new Script("-c", rest.next()));
                } else if (argument.startsWith("-")) {
                    boolean asked = argument.equals("-h") || argument.equals("--help");
                    (asked ? out : err).print(USAGE);
                    return asked ? 0 : MISUSED;
                } else if (argument.startsWith("jdbc:")) {
                    url = argument;
                } else {
                    scripts.add(new Script(argument, read(argument)));
                }
            }
            try (Connection connection = connect(url)) {
                Shell shell = new Shell(connection, out, err);
                return (scripts.isEmpty()
                                ? shell.readInput(in)
                                : scripts.stream().allMatch(shell::runScript))
                        ? 0
                        : FAILED;
            }
        } catch (IOException | SQLException e) {
            err.println(e.getMessage());
            return FAILED;
        }
    }

    private static String read(String file) throws IOException {
        try {
            return Files.readString(Path.of(file)).replaceFirst("^\\uFEFF", "");
        } catch (IOException e) {
            String cause = e instanceof NoSuchFileException
                    ? "there is no such file"
                    : e instanceof java.nio.charset.CharacterCodingException ? "it is not UTF-8 text" : e.getMessage();
            throw new IOException("Cannot read " + file + ": " + cause, e);
        }
    }

    private static Connection connect(String url) throws SQLException {
        Properties properties = new Properties();
        if (!url.contains(";files=")) {
            properties.setProperty("files", Path.of("").toAbsolutePath().toString());
        }
        return DriverManager.getConnection(url, properties);
    }
    /** Runs each statement as soon as it is complete. At a terminal, an error does not end the shell. */
    @SuppressWarnings("SystemConsoleNull") // Where there is always a console, piped input merely shows prompts.
    private boolean readInput(InputStream in) throws IOException {
        boolean terminal = System.console() != null;
        BufferedReader lines = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
        if (!terminal) {
            return runScript(new Script("input", lines.lines().collect(Collectors.joining("\n"))));
        }
        StringBuilder pending = new StringBuilder();
        while (true) {
            out.print(pending.isEmpty() ? "colonnade> " : "      ...> ");
            String line = lines.readLine();
            if (line == null || line.strip().equals("\\q")) {
                return true;
            }
            pending.append(line).append('\n');
            if (pending.toString().isBlank()
                    || (line.stripTrailing().endsWith(";") && isComplete(pending.toString()))) {
                runScript(new Script("input", pending.toString()));
                pending.setLength(0);
            }
        }
    }

    /** A semicolon stays in the last statement only if it stands inside an open quote or comment. */
    private static boolean isComplete(String text) {
        List<String> statements = Parser.split(text);
        return statements.isEmpty() || !statements.get(statements.size() - 1).endsWith(";");
    }

    private boolean runScript(Script script) {
        int start = 0;
        try {
            int end = 0;
            for (String sql : Parser.split(script.text())) {
                start = Math.max(0, script.text().indexOf(sql, end));
                end = start + sql.length();
                execute(sql);
            }
            return true;
        } catch (SQLException e) {
            err.println(script.placeOf(start) + ": " + e.getSQLState() + " " + e.getMessage());
        }
        return false;
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                new TablePrinter(statement.getResultSet(), out).print();
            }
            for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
                err.println("NOTICE: " + warning.getMessage());
            }
        }
    }

    private record Script(String name, String text) {
        String placeOf(int offset) {
            return name + ":"
                    + (text.chars().limit(offset).filter(next -> next == '\n').count() + 1);
        }
    }
}
