package io.colonnade.shell;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** The backslash commands. */
final class Commands {
    static final List<String> NAMES = List.of("\\d", "\\format", "\\i", "\\q", "\\timing", "\\?");

    private static final int DEEPEST_INCLUDE = 32;
    private static final String HELP = """
            \\d                     list tables, views and sequences
            \\d NAME                show the columns, indexes and constraints of one
            \\format table|csv|json choose how results are printed
            \\i FILE                run a script
            \\timing [on|off]       say how long each statement takes
            \\q                     quit
            A statement ends with a semicolon. Tab completes names, and Ctrl-C cancels.""";

    private final Runner runner;
    private int includeDepth;

    Commands(Runner runner) {
        this.runner = runner;
    }

    /** Returns false if it ran a script that has reported an error. */
    boolean run(String line) throws SQLException, IOException {
        String[] words = (line.endsWith(";") ? line.substring(0, line.length() - 1) : line)
                .strip()
                .split("\\s+", 2);
        String argument = words.length > 1 ? words[1] : "";
        switch (words[0]) {
            case "\\d", "\\dt" -> new Describer(runner).describe(argument);
            case "\\format" ->
                runner.format =
                        Format.valueOf(choice(argument, "table", "csv", "json").toUpperCase(Locale.ROOT));
            case "\\i" -> {
                return include(argument.replaceFirst("^'(.*)'$", "$1"));
            }
            case "\\timing" -> {
                runner.timing = argument.isEmpty()
                        ? !runner.timing
                        : choice(argument, "on", "off").equals("on");
                if (runner.confirms) {
                    runner.out.println("Timing is " + (runner.timing ? "on." : "off."));
                }
            }
            case "\\q" -> runner.hasQuit = true;
            case "\\?", "\\h" -> HELP.lines().forEach(runner.out::println);
            default -> throw new IOException("There is no command " + words[0] + "; \\? lists them");
        }
        return true;
    }

    private boolean include(String file) throws IOException {
        if (includeDepth == DEEPEST_INCLUDE) {
            throw new IOException("Scripts include each other more than " + DEEPEST_INCLUDE + " deep");
        }
        includeDepth++;
        try {
            return runner.run(Script.read(file));
        } finally {
            includeDepth--;
        }
    }

    private static String choice(String given, String... choices) throws IOException {
        String word = given.toLowerCase(Locale.ROOT);
        if (!List.of(choices).contains(word)) {
            throw new IOException("Expected one of " + String.join(", ", choices));
        }
        return word;
    }
}
