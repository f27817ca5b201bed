package io.colonnade.shell;

import io.colonnade.planner.parse.Parser;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * SQL statements, and backslash commands on lines of their own.
 *
 * @param name empty for what was typed at the prompt
 */
record Script(String name, String text) {
    /** A statement or a backslash command, and where it starts. */
    record Step(String text, int offset) {}

    static Script read(String file) throws IOException {
        InputStream in;
        try {
            in = Files.newInputStream(Path.of(file));
        } catch (NoSuchFileException | InvalidPathException e) {
            throw new IOException("Cannot read " + file + ": there is no such file", e);
        }
        try (in) {
            return read(file, in);
        }
    }

    static Script read(String name, InputStream in) throws IOException {
        try {
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(in.readAllBytes()))
                    .toString();
            return new Script(name, text.startsWith("\uFEFF") ? text.substring(1) : text);
        } catch (CharacterCodingException e) {
            throw new IOException(
                    "Cannot read " + name
                            + ": it is not UTF-8 text. A database is named by a URL, as in jdbc:colonnade:file:" + name,
                    e);
        } catch (IOException e) {
            throw new IOException("Cannot read " + name + ": " + e.getMessage(), e);
        }
    }

    /** Whether more lines are needed: the last statement has no semicolon, or a quote or comment is open. */
    static boolean isUnfinished(String text) {
        List<Step> steps = new Script("", text + "\nend").steps();
        return !steps.get(steps.size() - 1).text.equals("end");
    }

    List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        int from = 0;
        for (int mark = text.indexOf('\\'); mark >= 0; mark = text.indexOf('\\', mark + 1)) {
            if (startsLine(mark) && !endsInsideQuote(text.substring(from, mark))) {
                addStatements(from, mark, steps);
                from = mark;
                while (from < text.length() && !isLineEnd(from)) {
                    from++;
                }
                steps.add(new Step(text.substring(mark, from).strip(), mark));
                mark = from;
            }
        }
        addStatements(from, text.length(), steps);
        return steps;
    }

    /** What goes before an error's message. */
    String placeOf(Step step) {
        return name.isEmpty()
                ? ""
                : name + ":"
                        + (text.chars()
                                        .limit(step.offset)
                                        .filter(next -> next == '\n')
                                        .count()
                                + 1) + ": ";
    }

    private boolean startsLine(int offset) {
        int start = offset;
        while (start > 0 && (text.charAt(start - 1) == ' ' || text.charAt(start - 1) == '\t')) {
            start--;
        }
        return start == 0 || isLineEnd(start - 1);
    }

    private boolean isLineEnd(int offset) {
        return text.charAt(offset) == '\n' || text.charAt(offset) == '\r';
    }

    /** A semicolon stays in the last statement only if it stands inside an open quote or comment. */
    private static boolean endsInsideQuote(String sql) {
        List<String> statements = Parser.split(sql + ";");
        return !statements.isEmpty() && statements.get(statements.size() - 1).endsWith(";");
    }

    private void addStatements(int from, int to, List<Step> steps) {
        int end = from;
        for (String sql : Parser.split(text.substring(from, to))) {
            int start = text.indexOf(sql, end);
            steps.add(new Step(sql, start));
            end = start + sql.length();
        }
    }
}
