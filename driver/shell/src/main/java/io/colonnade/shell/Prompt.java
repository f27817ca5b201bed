package io.colonnade.shell;

import io.colonnade.planner.session.Session;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.jline.terminal.impl.exec.ExecTerminalProvider;
import org.jline.terminal.spi.SystemStream;
import org.jline.utils.OSUtils;

/** Reads statements at a terminal, with editing, history and completion. An error does not end it. */
final class Prompt {
    private final Session session;
    private final Runner runner;
    private final NameCompleter completer;

    /** Splits a line into names for completion, and keeps Enter from ending an unfinished statement. */
    private static final class Words extends DefaultParser {
        Words() {
            setQuoteChars(new char[0]);
            setEscapeChars(null);
        }

        @Override
        public ParsedLine parse(String line, int cursor, ParseContext context) {
            if (context == ParseContext.ACCEPT_LINE && !isQuit(line) && Script.isUnfinished(line)) {
                throw new EOFError(-1, -1, "unfinished statement");
            }
            return super.parse(line, cursor, context);
        }

        @Override
        public boolean isDelimiterChar(CharSequence buffer, int position) {
            char next = buffer.charAt(position);
            return !Character.isLetterOrDigit(next) && "_\"\\?".indexOf(next) < 0;
        }
    }

    Prompt(Connection connection, Runner runner) throws SQLException {
        this.runner = runner;
        session = connection.unwrap(Session.class);
        completer = new NameCompleter(connection);
    }

    void run() throws IOException {
        try (Terminal terminal = openTerminal()) {
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .parser(new Words())
                    .completer(completer)
                    .variable(LineReader.HISTORY_FILE, Path.of(System.getProperty("user.home"), ".colonnade_history"))
                    .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .option(LineReader.Option.INSERT_TAB, true)
                    .build();
            terminal.handle(Terminal.Signal.INT, signal -> runner.cancel());
            runner.confirms = true;
            runner.out.println("Colonnade. End a statement with a semicolon; \\? gives help, and \\q quits.");
            while (!runner.hasQuit) {
                runner.out.flush();
                readAndRun(reader);
            }
        }
    }

    private void readAndRun(LineReader reader) {
        String name = session.databaseName().isEmpty() ? "colonnade" : TablePrinter.visible(session.databaseName());
        try {
            String text = reader.readLine(name.replace("%", "%%") + (session.inTransaction() ? "*> " : "> "));
            runner.run(new Script("", isQuit(text) ? "\\q" : text));
            completer.forget();
        } catch (UserInterruptException e) {
            // Ctrl-C at the prompt drops what has been typed.
        } catch (EndOfFileException e) {
            runner.hasQuit = true;
        }
    }

    private static boolean isQuit(String line) {
        return line.strip().matches("(?i)(quit|exit);?");
    }

    /** JLine's other terminals need native code. This one runs stty, and Windows edits lines by itself. */
    private static Terminal openTerminal() throws IOException {
        if (OSUtils.IS_WINDOWS) {
            return new DumbTerminal(System.in, System.out);
        }
        return new ExecTerminalProvider()
                .sysTerminal(
                        "colonnade",
                        System.getenv().getOrDefault("TERM", Terminal.TYPE_DUMB),
                        false,
                        StandardCharsets.UTF_8,
                        StandardCharsets.UTF_8,
                        StandardCharsets.UTF_8,
                        true,
                        Terminal.SignalHandler.SIG_DFL,
                        false,
                        SystemStream.Output);
    }
}
