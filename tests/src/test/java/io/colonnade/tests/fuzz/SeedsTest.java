package io.colonnade.tests.fuzz;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the targets working between runs of the fuzzer. */
class SeedsTest {
    @Test
    void everyTargetReadsItsSeeds(@TempDir Path folder) throws Exception {
        for (String name :
                List.of("parser", "statements", "urls", "literals", "log", "database", "csv", "parquet", "arrow")) {
            Target target = Target.named(name);
            List<byte[]> seeds = target.seeds();
            assertFalse(seeds.isEmpty());
            for (byte[] seed : seeds) {
                target.verify(seed, folder);
            }
        }
    }
}
