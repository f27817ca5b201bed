package io.colonnade.tests.benchmark;

import io.colonnade.tests.suites.TpcDs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** TPC-DS beside DuckDB: {@code bin/benchmark tpcds [scale]}, with the options of {@link Duel}. */
public final class TpcdsBenchmark {
    private TpcdsBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Duel duel = new Duel(arguments);
        double scale = Double.parseDouble(duel.options().word(0, "1"));
        Path folder = Files.createDirectories(Path.of(duel.options().text("data", "tests/target"), "tpcds-" + scale))
                .toAbsolutePath();
        TpcDs.generate(folder, scale, Long.MAX_VALUE);
        List<BenchmarkQuery> queries = new ArrayList<>();
        TpcDs.queries(".*").forEach((name, sql) -> queries.add(new BenchmarkQuery(name, sql, false)));
        duel.run("TPC-DS at scale " + scale, folder, connection -> TpcDs.load(connection, folder), queries);
    }
}
