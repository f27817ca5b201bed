package io.colonnade.shell;

import io.colonnade.planner.session.Session;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Runs scripts on one connection, and prints their results and errors. */
final class Runner {
    private static final int ROWS_BETWEEN_CHECKS = 4096;

    final Connection connection;
    final PrintWriter out;
    Format format = Format.TABLE;
    boolean timing;
    /** Whether to confirm the statements that give no rows. */
    boolean confirms;

    boolean hasQuit;

    private final PrintWriter err;
    private final boolean showsProgress;
    private final Commands commands = new Commands(this);
    private volatile @Nullable Statement running;
    private volatile boolean cancelled;

    Runner(Connection connection, PrintWriter out, PrintWriter err, boolean showsProgress) {
        this.connection = connection;
        this.out = out;
        this.err = err;
        this.showsProgress = showsProgress;
    }

    /** Stops at the first error, and returns whether there was none. */
    boolean run(Script script) {
        cancelled = false;
        for (Script.Step step : script.steps()) {
            try {
                if (hasQuit) {
                    break;
                } else if (!step.text().startsWith("\\")) {
                    execute(step.text());
                } else if (!commands.run(step.text())) {
                    return false;
                }
                requireWanted();
            } catch (SQLException | IOException e) {
                out.flush();
                String state = e instanceof SQLException failure ? failure.getSQLState() + " " : "";
                err.println(script.placeOf(step) + state + TablePrinter.visibleLines(String.valueOf(e.getMessage())));
                return false;
            }
        }
        return true;
    }

    /** Stops the running statement and the rest of its script. Any thread may call it. */
    void cancel() {
        cancelled = true;
        Statement statement = running;
        try {
            if (statement != null) {
                statement.cancel();
            }
        } catch (SQLException e) {
            // It has ended meanwhile.
        }
    }

    void print(ResultSet rows) throws SQLException, IOException {
        Printer printer = format.printer(rows, out);
        long count = 0;
        while (rows.next()) {
            printer.printRow();
            if (++count % ROWS_BETWEEN_CHECKS == 0) {
                requireWanted();
            }
        }
        printer.finish(count);
    }

    private void execute(String sql) throws SQLException, IOException {
        long start = System.nanoTime();
        try (Statement statement = connection.createStatement()) {
            running = statement;
            if (start(statement, sql)) {
                print(statement.getResultSet());
            } else if (confirms) {
                long count = statement.getLargeUpdateCount();
                out.println(count == 0 ? "OK" : "OK, " + TablePrinter.rows(count));
            }
            out.flush();
            for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
                err.println("NOTICE: " + TablePrinter.visibleLines(String.valueOf(warning.getMessage())));
            }
        }
        if (timing) {
            err.printf(Locale.ROOT, "Time: %.3f ms%n", (System.nanoTime() - start) / 1e6);
        }
    }

    /** Returns whether there are rows to read. */
    private boolean start(Statement statement, String sql) throws SQLException {
        ProgressBar bar = showsProgress ? new ProgressBar(connection.unwrap(Session.class), out) : null;
        try {
            return statement.execute(sql);
        } finally {
            if (bar != null) {
                bar.erase();
            }
        }
    }

    private void requireWanted() throws IOException {
        if (cancelled || out.checkError()) {
            throw new IOException(cancelled ? "Cancelled" : "Cannot write to standard output");
        }
    }
}
