package io.colonnade.tests.benchmark;

import io.colonnade.tests.suites.FoodMart;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Every so many of FoodMart's BI queries beside DuckDB: {@code bin/benchmark foodmart [stride]}, with the options of {@link Duel}. */
public final class FoodmartBenchmark {
    private FoodmartBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Duel duel = new Duel(arguments);
        List<BenchmarkQuery> queries = new ArrayList<>();
        FoodMart.forEachQuery(
                Integer.parseInt(duel.options().word(0, "25")),
                query -> queries.add(new BenchmarkQuery(
                        query.get("id").asText(), query.get("sql").asText(), false)));
        duel.run(
                "FoodMart",
                Files.createDirectories(Path.of(duel.options().text("data", "target/foodmart"))),
                FoodMart::load,
                queries);
    }
}
