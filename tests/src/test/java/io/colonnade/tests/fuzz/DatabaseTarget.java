package io.colonnade.tests.fuzz;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A database file. An input's first byte picks the header, the root or a block, and the rest replaces that. */
final class DatabaseTarget implements Target {
    private final ForgedFile file;

    DatabaseTarget() throws SQLException {
        file = new ForgedFile();
    }

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (byte[] part : file.parts()) {
            seeds.add(ForgedFile.joined(new byte[] {(byte) seeds.size()}, part));
        }
        return seeds;
    }

    @Override
    public void read(byte[] input, Path folder) throws SQLException {
        if (input.length > 0) {
            ForgedFile.use(file.withPart(input[0] & 0xFF, Arrays.copyOfRange(input, 1, input.length)));
        }
    }
}
