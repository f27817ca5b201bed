package io.colonnade.tests.suites;

import io.colonnade.tests.referee.Answer;
import io.colonnade.tests.referee.Postgres;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Runs SQLite's sqllogictest corpus. Whatever misses its recorded answer is put to PostgreSQL, which decides. */
public final class SqlLogicTests {
    private final String file;
    private final Tally tally;
    private final Connection colonnade;
    /** The statements that PostgreSQL has yet to run; it is not started until it is needed. */
    private final List<String> backlog = new ArrayList<>();

    private Connection postgres;

    private SqlLogicTests(String file, Tally tally, Connection colonnade) {
        this.file = file;
        this.tally = tally;
        this.colonnade = colonnade;
    }

    /** Takes a pattern for the files' names, and the most queries to run from each. */
    public static void main(String[] arguments) throws IOException, SQLException {
        run(
                        arguments.length > 0 ? arguments[0] : ".*",
                        arguments.length > 1 ? Long.parseLong(arguments[1]) : Long.MAX_VALUE)
                .exit();
    }

    static Tally run(String pattern, long queriesPerFile) throws IOException, SQLException {
        Tally tally = new Tally();
        for (String file : Resources.list("test/select1.test", "test/(" + pattern + ")\\.test")) {
            long start = System.nanoTime();
            try (Connection colonnade = DriverManager.getConnection("jdbc:colonnade:mem:");
                    BufferedReader lines = Resources.open(file)) {
                long queries = new SqlLogicTests(file, tally, colonnade).run(lines, queriesPerFile);
                System.out.printf(
                        "%s: %,d queries in %.1f s; %d failures so far%n",
                        file, queries, (System.nanoTime() - start) / 1e9, tally.failures.size());
            }
        }
        return tally;
    }

    private long run(BufferedReader lines, long most) throws IOException, SQLException {
        long queries = 0;
        for (List<String> record = next(lines); !record.isEmpty() && queries < most; record = next(lines)) {
            boolean applies = true;
            String[] header = record.remove(0).split(" +", -1);
            for (;
                    header[0].equals("skipif") || header[0].equals("onlyif");
                    header = record.remove(0).split(" +", -1)) {
                applies &= header[1].equals("postgresql") == header[0].equals("onlyif");
            }
            if (applies && header[0].equals("halt")) {
                break;
            } else if (applies && header[0].equals("statement")) {
                statement(String.join("\n", record), header[1].equals("ok"));
            } else if (applies && header[0].equals("query")) {
                int rule = record.contains("----") ? record.indexOf("----") : record.size();
                List<String> expected = record.subList(Math.min(rule + 1, record.size()), record.size());
                query(
                        String.join("\n", record.subList(0, rule)),
                        header[1],
                        header.length > 2 ? header[2] : "nosort",
                        expected);
                queries++;
            }
        }
        if (postgres != null) {
            postgres.close();
        }
        return queries;
    }

    private static List<String> next(BufferedReader lines) throws IOException {
        List<String> record = new ArrayList<>();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.isBlank() && !record.isEmpty()) {
                break;
            } else if (!line.isBlank() && !line.startsWith("#")) {
                record.add(line);
            }
        }
        return record;
    }

    private void statement(String written, boolean succeeds) throws SQLException {
        // SQLite drops a view that others read.
        String sql = written.replaceFirst(
                "^DROP VIEW (?:IF EXISTS )?(\\w+)$", succeeds ? "DROP VIEW IF EXISTS $1 CASCADE" : "$0");
        Answer actual = Answer.of(colonnade, sql);
        if (actual.failed() != succeeds) {
            backlog.add(sql);
            return;
        }
        Answer referee = Answer.of(postgres(), sql);
        if (referee.failed() == actual.failed()) {
            tally.shared.merge(
                    "statement, " + (actual.failed() ? "error " + referee.state() : "accepted"), 1, Integer::sum);
        } else {
            tally.failures.add(file + ": " + sql + "\n  PostgreSQL: " + referee + "\n  Colonnade: " + actual);
        }
    }

    private void query(String sql, String types, String sort, List<String> expected) throws SQLException {
        List<String> actual = values(colonnade, sql, types, sort);
        if (actual.equals(expected) || (expected.size() == 1 && expected.get(0).equals(hashed(actual)))) {
            tally.passed++;
            return;
        }
        List<String> referee = values(postgres(), sql, types, sort);
        if (referee.equals(actual) || (isError(referee) && isError(actual))) {
            tally.shared.merge("query, " + (isError(referee) ? referee.get(0) : "other rows"), 1, Integer::sum);
        } else {
            String ours = isError(actual) ? Answer.of(colonnade, sql).toString() : actual.toString();
            tally.failures.add(file + ": " + sql + "\n  PostgreSQL: " + referee + "\n  Colonnade: " + ours);
        }
    }

    private Connection postgres() throws SQLException {
        postgres = postgres == null ? Postgres.newDatabase() : postgres;
        backlog.forEach(sql -> Answer.of(postgres, sql));
        backlog.clear();
        return postgres;
    }

    private static boolean isError(List<String> values) {
        return values.size() == 1 && values.get(0).startsWith("error ");
    }

    private static List<String> values(Connection database, String sql, String types, String sort) {
        List<String[]> rows = new ArrayList<>();
        try (Statement statement = database.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                String[] row = new String[types.length()];
                for (int i = 0; i < row.length; i++) {
                    row[i] = format(result.getObject(i + 1), types.charAt(i));
                }
                rows.add(row);
            }
        } catch (SQLException e) {
            return List.of("error " + e.getSQLState());
        }
        if (sort.equals("rowsort")) {
            rows.sort(Arrays::compare);
        }
        Stream<String> values = rows.stream().flatMap(Arrays::stream);
        return (sort.equals("valuesort") ? values.sorted() : values).toList();
    }

    private static String format(Object value, char type) {
        if (value == null) {
            return "NULL";
        } else if (type == 'T') {
            return value.toString().isEmpty() ? "(empty)" : value.toString();
        }
        Number number = value instanceof Number given ? given : value.equals(true) ? 1 : 0;
        return type == 'I'
                ? Long.toString(number.longValue())
                : String.format(Locale.ROOT, "%.3f", number.doubleValue());
    }

    private static String hashed(List<String> values) {
        try {
            MessageDigest digest = MessageDigest.getInstance("MD5");
            values.forEach(value -> digest.update((value + "\n").getBytes(StandardCharsets.UTF_8)));
            return values.size() + " values hashing to " + HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
