package io.colonnade.tests.benchmark;

import java.nio.file.Path;

/**
 * TPC-H beside DuckDB: {@code bin/benchmark tpch [scale]}, with the options of {@link Duel} and these.
 *
 * <pre>
 * --keys       declare the primary keys
 * --shuffled   store each table's rows in a scattered order
 * </pre>
 */
public final class TpchBenchmark {
    private TpchBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Duel duel = new Duel(arguments, "keys", "shuffled");
        Options options = duel.options();
        String scale = options.word(0, "1");
        TpchData data = new TpchData(Double.parseDouble(scale), Path.of(options.text("data", "target/tpch")));
        String title = "TPC-H at scale " + scale + (options.has("keys") ? " with keys" : "")
                + (options.has("shuffled") ? " shuffled" : "");
        duel.run(
                title,
                data.folder(),
                connection -> data.load(connection, options.has("keys"), options.has("shuffled")),
                data.queries());
    }
}
