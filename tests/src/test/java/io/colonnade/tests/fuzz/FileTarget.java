package io.colonnade.tests.fuzz;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A file that a query reads. */
abstract class FileTarget implements Target {
    private static final String ROWS = """
            SELECT n, n % 2 = 0 AS even, n / 4.0 AS part, (n % 2)::numeric(20,2) AS wide, n::real AS single, 'word ' || n % 3 AS word,
                nullif(repeat('é', n % 4), '') AS text, DATE '2024-01-01' + n AS day, TIMESTAMP '2024-01-01 12:00' AS moment,
                n * interval '1 s' AS span, ARRAY[n, NULL] AS list, to_jsonb(n) AS document
            FROM generate_series(1, 20) n""";

    private final String format;

    FileTarget(String format) {
        this.format = format;
    }

    /** The same rows as COPY writes them under each list of options. */
    final List<byte[]> written(String... options) throws Exception {
        Path folder = Files.createTempDirectory("seeds");
        List<byte[]> seeds = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:;files=" + folder);
                Statement statement = connection.createStatement()) {
            for (String list : options) {
                statement.execute("COPY (" + ROWS + ") TO 'seed' (FORMAT " + format + ", " + list + ")");
                seeds.add(Files.readAllBytes(folder.resolve("seed")));
                Files.delete(folder.resolve("seed"));
            }
        }
        Files.delete(folder);
        return seeds;
    }

    @Override
    public final void read(byte[] input, Path folder) throws Exception {
        Files.write(folder.resolve("input"), input);
        try (Connection connection = DriverManager.getConnection("jdbc:colonnade:mem:;threads=1;files=" + folder);
                Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(2);
            statement.execute("SELECT max(length(t::text)) FROM read_" + format + "('input') t");
        } catch (SQLException e) {
            // Any text is some CSV, so there a fault of ours must not pass for damage to the file.
            if (format.equals("csv")
                    && e.getMessage().contains("is damaged")
                    && e.getCause() != null
                    && e.getCause().getCause() instanceof RuntimeException fault) {
                throw fault;
            }
            throw e;
        }
    }
}
