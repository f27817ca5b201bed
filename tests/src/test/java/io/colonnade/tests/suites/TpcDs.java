package io.colonnade.tests.suites;

import io.colonnade.tests.referee.Answer;
import io.colonnade.tests.referee.Postgres;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.ColumnType;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;

/** Runs the TPC-DS queries on Colonnade and on DuckDB. Where the two differ, PostgreSQL decides. */
public final class TpcDs {
    private final Path folder;
    private Connection postgres;

    private TpcDs(Path folder) {
        this.folder = folder;
    }

    /** Takes a scale, and a pattern for the queries' numbers. The generated rows are kept in the target folder. */
    public static void main(String[] arguments) throws IOException, SQLException {
        double scale = arguments.length > 0 ? Double.parseDouble(arguments[0]) : 1;
        Path folder =
                Files.createDirectories(Path.of("tests/target/tpcds-" + scale).toAbsolutePath());
        run(folder, scale, Long.MAX_VALUE, arguments.length > 1 ? arguments[1] : ".*")
                .exit();
    }

    static Tally run(Path folder, double scale, long mostRows, String pattern) throws IOException, SQLException {
        TpcDs suite = new TpcDs(folder);
        Tally tally = new Tally();
        Properties options = new Properties();
        options.setProperty("files", folder.toString());
        try (Connection colonnade = DriverManager.getConnection("jdbc:colonnade:mem:", options);
                Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
            generate(folder, scale, mostRows);
            load(colonnade, folder);
            load(duckDb, folder);
            Answer.of(duckDb, "SET default_null_order = 'nulls_last_on_asc_first_on_desc'; SET integer_division = true")
                    .orThrow();
            for (Map.Entry<String, String> query : queries(pattern).entrySet()) {
                suite.check(query.getKey(), query.getValue(), colonnade, duckDb, tally);
            }
        }
        return tally;
    }

    /** Writes each table's file, unless it is there. */
    public static void generate(Path folder, double scale, long mostRows) throws IOException {
        for (Table table : tables()) {
            new TpcDs(folder).generate(table, scale, mostRows);
        }
    }

    public static void load(Connection database, Path folder) throws SQLException {
        for (Table table : tables()) {
            Answer.of(database, definition(table)).orThrow();
            Answer.of(
                            database,
                            copy(
                                    table,
                                    "'"
                                            + new TpcDs(folder)
                                                    .file(table)
                                                    .toString()
                                                    .replace("'", "''") + "'"))
                    .orThrow();
        }
    }

    /** The queries whose numbers match the pattern, by number. */
    public static Map<String, String> queries(String pattern) throws IOException {
        Map<String, String> queries = new LinkedHashMap<>();
        for (String name : Resources.list("tpcds/q1.sql", "tpcds/q(" + pattern + ")\\.sql")) {
            queries.put(name.replaceAll("tpcds/q|\\.sql", ""), query(name));
        }
        return queries;
    }

    private void check(String name, String sql, Connection colonnade, Connection duckDb, Tally tally)
            throws IOException, SQLException {
        long start = System.nanoTime();
        Answer actual = Answer.of(colonnade, sql);
        long middle = System.nanoTime();
        Answer peer = Answer.of(duckDb, sql);
        System.out.printf(
                "%-16s %4d rows %7.0f ms, DuckDB %5.0f ms%n",
                name, actual.rows().size(), (middle - start) / 1e6, (System.nanoTime() - middle) / 1e6);
        if (!actual.failed() && !peer.failed() && actual.sortedRows().equals(peer.sortedRows())) {
            tally.passed++;
            return;
        }
        Answer referee = Answer.of(postgres(), sql);
        if (Objects.equals(actual.state(), referee.state())
                && actual.sortedRows().equals(referee.sortedRows())) {
            tally.shared.merge(
                    name + (actual.failed() ? " fails with " + actual.state() : " differs from DuckDB"),
                    1,
                    Integer::sum);
        } else {
            tally.failures.add(name + "\n  PostgreSQL: " + referee.apartFrom(actual) + "\n  Colonnade: "
                    + actual.apartFrom(referee));
        }
    }

    /** The queries come in Spark's dialect. */
    private static String query(String name) throws IOException {
        try (BufferedReader lines = Resources.open(name)) {
            String sql = lines.lines().collect(Collectors.joining("\n"));
            Matcher level = Pattern.compile("(grouping\\(\\w+\\) \\+ grouping\\(\\w+\\)) AS lochierarchy")
                    .matcher(sql);
            return (level.find() ? sql.replace("WHEN lochierarchy", "WHEN " + level.group(1)) : sql)
                    .replace('`', '"')
                    .replaceAll("(?i)INTERVAL (\\d+) days?", "interval '$1' day")
                    .replaceAll("c_last_review_date\\b", "c_last_review_date_sk")
                    .replaceAll("\\) at,", ") am,");
        }
    }

    private Connection postgres() throws IOException, SQLException {
        if (postgres == null) {
            postgres = Postgres.newDatabase();
            for (Table table : tables()) {
                Answer.of(postgres, definition(table)).orThrow();
                try (BufferedReader rows = Files.newBufferedReader(file(table))) {
                    postgres.unwrap(PGConnection.class).getCopyAPI().copyIn(copy(table, "STDIN"), rows);
                }
            }
            Answer.of(postgres, "ANALYZE; SET work_mem = '256MB'").orThrow();
        }
        return postgres;
    }

    private static List<Table> tables() {
        return Table.getBaseTables().stream()
                .filter(table -> table != Table.DBGEN_VERSION)
                .toList();
    }

    private Path file(Table table) {
        return folder.resolve(table.getName() + ".csv");
    }

    private void generate(Table table, double scale, long mostRows) throws IOException {
        if (Files.exists(file(table))) {
            return;
        }
        Path partial = folder.resolve("partial");
        try (BufferedWriter out = Files.newBufferedWriter(partial)) {
            Iterator<List<List<String>>> groups = Results.constructResults(
                            table, Session.getDefaultSession().withScale(scale).withTable(table))
                    .iterator();
            for (long count = 0; groups.hasNext() && (count < mostRows || table == Table.DATE_DIM); count++) {
                List<List<String>> group = groups.next();
                if (!group.isEmpty()) {
                    out.write(group.get(0).stream()
                            .map(cell -> cell == null ? "" : cell)
                            .collect(Collectors.joining("|", "", "\n")));
                }
            }
        }
        Files.move(partial, file(table));
    }

    private static String copy(Table table, String source) {
        return "COPY " + table.getName() + " FROM " + source + " (FORMAT csv, DELIMITER '|', HEADER false)";
    }

    private static String definition(Table table) {
        return Arrays.stream(table.getColumns())
                .map(column -> column.getName() + " " + type(column.getType()))
                .collect(Collectors.joining(", ", "CREATE TABLE " + table.getName() + " (", ")"));
    }

    private static String type(ColumnType type) {
        return switch (type.getBase()) {
            case IDENTIFIER -> "bigint";
            case CHAR, VARCHAR -> "varchar";
            case DECIMAL ->
                "decimal(" + type.getPrecision().orElseThrow() + ","
                        + type.getScale().orElseThrow() + ")";
            default -> type.getBase().name();
        };
    }
}
