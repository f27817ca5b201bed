package io.colonnade.tests.benchmark;

import java.io.IOException;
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
 * {@link Duel}. The tables and queries are in {@code benchmark/operators.sql}; {@code --mixed} runs those of
 * {@code benchmark/mixed.sql} instead, which lean on functions and less common query shapes.
 */
public final class OperatorsBenchmark {
    private static final Pattern QUERY = Pattern.compile("(?m)^-- (\\S+)\\n(?:(.*;)\\n)?(.*)$");

    private OperatorsBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Duel duel = new Duel(arguments, "mixed");
        String rows = duel.options().word(0, "10000000");
        String[] parts = resource("operators.sql").replace(":rows", rows).split("(?m)^---$", 2);
        List<BenchmarkQuery> queries = QUERY.matcher(duel.options().has("mixed") ? resource("mixed.sql") : parts[1])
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

    private static String resource(String name) throws IOException {
        try (InputStream in = OperatorsBenchmark.class.getResourceAsStream("/benchmark/" + name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
