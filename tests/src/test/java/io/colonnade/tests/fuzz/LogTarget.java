package io.colonnade.tests.fuzz;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** The records in a crashed database's log. */
final class LogTarget implements Target {
    private final ForgedFile file;

    LogTarget() throws SQLException {
        file = new ForgedFile();
    }

    @Override
    public List<byte[]> seeds() throws SQLException {
        List<byte[]> seeds = file.records();
        // A root has the same steps, and the ones that small commits lack.
        seeds.add(file.parts().get(1));
        return seeds;
    }

    @Override
    public void read(byte[] input, Path folder) throws SQLException {
        ForgedFile.use(file.withLog(input));
    }
}
