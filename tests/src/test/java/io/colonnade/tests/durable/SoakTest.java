package io.colonnade.tests.durable;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A sample of {@code bin/check soak}. */
class SoakTest {
    @Test
    void aMixOfEverythingKeepsItsInvariants(@TempDir Path folder) throws Exception {
        assertEquals(10, new Soak(folder.resolve("soak.db")).run(2000).size());
    }
}
