package io.colonnade.tests.sql;

import io.colonnade.tests.referee.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A file of statements with PostgreSQL's answers. Records are separated by blank lines, and begin with one of:
 *
 * <ul>
 *   <li>{@code statement ok}, or {@code statement error SQLSTATE};
 *   <li>{@code statement refused}: PostgreSQL runs it, and we must answer 0A000;
 *   <li>{@code query rowsort} or {@code query nosort}, with the rows after {@code ----}. With {@code exact} added,
 *       numbers are not rounded, and the first line names the columns and their types.
 * </ul>
 *
 * Lines without such a beginning are statements that {@link Recorder} has yet to answer.
 */
record Script(Path file, List<Entry> entries) {
    static final String REFUSED = "statement refused";
    private static final String RULE = "\n----";

    /** @param header null for a comment, which is in {@code sql} */
    record Entry(String header, String sql, List<String> expected) {
        /** This statement with the answer that a database gives. */
        Entry answeredBy(Connection database) {
            boolean exact = !header.startsWith("query") || header.endsWith("exact");
            Answer answer = Answer.of(database, sql, exact);
            if (answer.failed()) {
                boolean refused = header.equals(REFUSED) && answer.state().equals("0A000");
                return new Entry(refused ? REFUSED : "statement error " + answer.state(), sql, List.of());
            } else if (answer.heading() == null || header.equals("statement ok")) {
                return new Entry("statement ok", sql, List.of());
            }
            boolean ordered = header.startsWith("query") ? header.contains("nosort") : endsInOrderBy();
            List<String> lines = new ArrayList<>(
                    exact ? List.of(answer.heading().isEmpty() ? "(no columns)" : answer.heading()) : List.of());
            lines.addAll(ordered ? answer.rows() : answer.sortedRows());
            return new Entry("query " + (ordered ? "nosort" : "rowsort") + (exact ? " exact" : ""), sql, lines);
        }

        private boolean endsInOrderBy() {
            String last = sql.substring(Math.max(0, sql.lastIndexOf("ORDER BY")));
            return last.startsWith("ORDER BY")
                    && last.replace("(", "").length() == last.replace(")", "").length();
        }

        @Override
        public String toString() {
            String text = header == null ? sql : header + "\n" + sql;
            return header != null && header.startsWith("query")
                    ? text + RULE + expected.stream().map(line -> "\n" + line).collect(Collectors.joining())
                    : text;
        }
    }

    static List<Script> in(Path folder) throws IOException {
        List<Script> scripts = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".slt"))
                    .sorted()
                    .toList()) {
                scripts.add(read(file));
            }
        }
        return scripts;
    }

    private static Script read(Path file) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (String paragraph : Files.readString(file).replaceAll("\n+\\z", "").split("\n\n+", -1)) {
            if (paragraph.startsWith("#")) {
                entries.add(new Entry(null, paragraph, List.of()));
            } else if (paragraph.startsWith("statement ") || paragraph.startsWith("query ")) {
                String[] headed = paragraph.split("\n", 2);
                String[] parts = headed[1].split(RULE + "(\n|\\z)", 2);
                entries.add(new Entry(
                        headed[0],
                        parts[0],
                        parts.length == 1 ? List.of() : parts[1].lines().toList()));
            } else {
                paragraph.lines().forEach(line -> entries.add(new Entry("", line, List.of())));
            }
        }
        return new Script(file, entries);
    }

    /** The records that a database answers otherwise, each with its answer. */
    List<String> differences(Connection database, boolean isPostgres) {
        return differences(sql -> database, isPostgres);
    }

    /** @param connections gives the connection on which to run each statement */
    List<String> differences(Function<String, Connection> connections, boolean isPostgres) {
        List<String> differences = new ArrayList<>();
        for (Entry entry : entries) {
            if (entry.header != null && !(isPostgres && entry.header.equals(REFUSED))) {
                Connection database = connections.apply(entry.sql);
                Entry actual = entry.answeredBy(database);
                if (!actual.equals(entry)) {
                    String cause = actual.header.contains("error")
                            ? "\n" + Answer.of(database, entry.sql).message()
                            : "";
                    differences.add(entry + "\n  but got "
                            + actual.toString().replace(entry.sql + "\n", "").replace("\n" + entry.sql, "") + cause);
                }
            }
        }
        return differences;
    }
}
