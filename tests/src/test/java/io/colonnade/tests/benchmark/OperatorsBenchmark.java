package io.colonnade.tests.benchmark;

import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * One operator at a time beside DuckDB, on generated rows: {@code bin/benchmark operators [rows]}, with the options of
 * {@link Duel}. The tables and queries are in {@code benchmark/operators.sql}.
 */
public final class OperatorsBenchmark {
    private static final Pattern QUERY = Pattern.compile("(?m)^-- (\\S+)\\n(?:(.*;)\\n)?(.*)$");

    private OperatorsBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Duel duel = new Duel(arguments);
        String rows = duel.options().word(0, "10000000");
        String[] parts;
        try (InputStream in = OperatorsBenchmark.class.getResourceAsStream("/benchmark/operators.sql")) {
            parts = new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .replace(":rows", rows)
                    .split("(?m)^---$", 2);
        }
        List<BenchmarkQuery> queries = QUERY.matcher(parts[1])
                .results()
                .map(match ->
                        new BenchmarkQuery(match.group(1), match.group(3), false, Objects.toString(match.group(2), "")))
                .toList();
        Duel.Loader loader = connection -> {
            try (Statement statement = connection.createStatement()) {
                statement.execute(parts[0]);
            }
        };
        duel.run(
                "Operators on " + rows + " rows",
                Files.createDirectories(Path.of(duel.options().text("data", "target/operators"))),
                loader,
                queries);
    }
}
