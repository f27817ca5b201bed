package io.colonnade.tests.benchmark;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Collectors;

/** The TPC-H tables at one scale, as files that are generated once and then kept. */
public final class TpchData {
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
    /** Creates and fills the tables, with no keys, by the same statements in any engine. */
    public void load(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (TpchTable<?> table : TpchTable.getTables()) {
                String columns =
                        table.getColumns().stream().map(TpchData::definition).collect(Collectors.joining(", "));
                statement.execute("CREATE TABLE " + table.getTableName() + " (" + columns + ")");
                statement.execute("COPY " + table.getTableName() + " FROM "
                        + statement.enquoteLiteral(file(table).toString())
                        + " (FORMAT csv, DELIMITER '|', HEADER false)");
            }
            for (int number = 1; number <= TpchQuery.COUNT; number++) {
                for (String view : query(number).preparation()) {
                    statement.execute(view);
                }
            }
        }
    }

    public TpchQuery query(int number) {
        return TpchQuery.read(number, scale);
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
