package io.colonnade.tests.benchmark;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/** The TPC-H tables at one scale, as files that are generated once and then kept. */
public final class TpchData {
    private static final int QUERY_COUNT = 22;
    /** The queries whose ORDER BY can leave ties. */
    private static final Set<Integer> WITH_TIES = Set.of(3, 10, 11, 18);

    private static final Map<String, String> COMPOSITE_KEYS =
            Map.of("lineitem", "l_orderkey, l_linenumber", "partsupp", "ps_partkey, ps_suppkey");

    private final double scale;
    private final Path folder;

    public TpchData(double scale, Path parent) throws IOException {
        this.scale = scale;
        folder = Files.createDirectories(parent.resolve("scale-" + scale)).toAbsolutePath();
        for (TpchTable<?> table : TpchTable.getTables()) {
            if (!Files.exists(file(table))) {
                generate(table);
            }
        }
    }

    public Path folder() {
        return folder;
    }

    private Path file(TpchTable<?> table) {
        return folder.resolve(table.getTableName() + ".csv");
    }

    private void generate(TpchTable<?> table) throws IOException {
        Path unfinished = Files.createTempFile(folder, table.getTableName(), ".part");
        try (Writer out = Files.newBufferedWriter(unfinished)) {
            for (TpchEntity row : table.createGenerator(scale, 1, 1)) {
                String line = row.toLine();
                out.append(line, 0, line.length() - "|".length()).append('\n');
            }
        }
        Files.move(unfinished, file(table));
    }
    /** A file of the same lines in a scattered order. */
    private Path shuffledFile(TpchTable<?> table) throws IOException {
        Path shuffled = folder.resolve(table.getTableName() + "-shuffled.csv");
        if (!Files.exists(shuffled)) {
            List<String> lines = Files.readAllLines(file(table));
            Collections.shuffle(lines, new Random(1));
            Files.move(Files.write(Files.createTempFile(folder, table.getTableName(), ".part"), lines), shuffled);
        }
        return shuffled;
    }

    /** Creates and fills the tables by the same statements in any engine. */
    void load(Connection connection, boolean keys, boolean shuffled) throws IOException, SQLException {
        try (Statement statement = connection.createStatement()) {
            for (TpchTable<?> table : TpchTable.getTables()) {
                String name = table.getTableName();
                String columns =
                        table.getColumns().stream().map(TpchData::definition).collect(Collectors.joining(", "));
                String key = ", PRIMARY KEY ("
                        + COMPOSITE_KEYS.getOrDefault(
                                name, table.getColumns().get(0).getColumnName()) + ")";
                statement.execute("CREATE TABLE " + name + " (" + columns + (keys ? key : "") + ")");
                Path rows = shuffled ? shuffledFile(table) : file(table);
                statement.execute("COPY " + name + " FROM " + statement.enquoteLiteral(rows.toString())
                        + " (FORMAT csv, DELIMITER '|', HEADER false)");
            }
            for (int number = 1; number <= QUERY_COUNT; number++) {
                List<String> statements = statements(number);
                for (String view : statements.subList(0, statements.size() - 1)) {
                    statement.execute(view);
                }
            }
        }
    }

    List<BenchmarkQuery> queries() throws IOException {
        List<BenchmarkQuery> queries = new ArrayList<>();
        for (int number = 1; number <= QUERY_COUNT; number++) {
            List<String> statements = statements(number);
            queries.add(new BenchmarkQuery(
                    Integer.toString(number), statements.get(statements.size() - 1), !WITH_TIES.contains(number)));
        }
        return queries;
    }

    /** The views that one of the generator's queries needs, and then the query. */
    private List<String> statements(int number) throws IOException {
        try (InputStream in = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
            String text = new String(in.readAllBytes(), StandardCharsets.UTF_8).replaceAll("--.*", "");
            // The specification makes this one constant depend on the scale.
            String fraction = new BigDecimal("0.0001")
                    .divide(BigDecimal.valueOf(scale), MathContext.DECIMAL32)
                    .toPlainString();
            return List.of((number == 11 ? text.replace("0.0001", fraction) : text)
                    .strip()
                    .split(";"));
        }
    }

    private static String definition(TpchColumn<?> column) {
        String type = switch (column.getType().getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER -> "INTEGER";
            case DATE -> "DATE";
            case DOUBLE -> "DECIMAL(15,2)";
            case VARCHAR -> "VARCHAR(" + column.getType().getPrecision().orElseThrow() + ")";
        };
        return column.getColumnName() + " " + type + " NOT NULL";
    }
}
