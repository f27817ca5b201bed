package io.colonnade.tests.files;

import com.fasterxml.jackson.databind.JsonNode;
import io.colonnade.planner.types.describe.Quoting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads copies of public test files, in the folders csv-spectrum, vega-datasets, parquet-testing and arrow-testing under
 * its argument, and compares every value with the recorded answer or DuckDB's.
 */
public final class PublicFiles {
    /** The columns of two files that DuckDB misreads or refuses. */
    private static final Map<String, String> DOCUMENTED = Map.of(
            "int96_from_spark.parquet",
            "[[1704141296123456, 1704070800000000, 253402225200000000, 1735599600000000, null, 9089380393200000000]]",
            "map_no_value.parquet",
            """
            [[{"1": null, "2": null, "3": null}, {"4": null, "5": null, "6": null}, {"7": null, "8": null, "9": null}],
             [[1, 2, 3], [4, 5, 6], [7, 8, 9]], [[1, 2, 3], [4, 5, 6], [7, 8, 9]]]
            """);

    private final Connection ours;
    private final Connection duckDb;
    private int columns;
    private int refused;
    private int wrong;

    private interface Check {
        void run(Path file) throws Exception;
    }

    private interface Expected {
        List<JsonNode> values() throws SQLException;
    }

    private PublicFiles(Connection ours, Connection duckDb) {
        this.ours = ours;
        this.duckDb = duckDb;
    }

    public static void main(String[] arguments) throws Exception {
        Path root = Path.of(arguments[0]).toRealPath();
        try (Connection ours = DriverManager.getConnection("jdbc:colonnade:mem:;files=" + root);
                Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement settings = ours.createStatement()) {
            settings.execute("SET TIME ZONE 'UTC'");
            PublicFiles files = new PublicFiles(ours, duckDb);
            // The answer of location_coordinates has another telephone number than its input.
            files.each(root.resolve("csv-spectrum"), "(?!location_coordinates).*\\.csv", files::spectrum);
            files.each(
                    root.resolve("vega-datasets"),
                    ".*\\.[ct]sv",
                    file -> files.likeDuckDb(file, "read_csv(" + quoted(file) + ", sample_size = -1)"));
            files.each(root.resolve("parquet-testing"), ".*\\.parquet", files::parquet);
            files.each(root.resolve("arrow-testing"), ".*\\.(arrow_file|stream)", files::arrow);
            System.exit(files.wrong == 0 ? 0 : 1);
        }
    }

    private void each(Path folder, String names, Check check) throws Exception {
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder)) {
            files = all.filter(file -> file.getFileName().toString().matches(names))
                    .sorted()
                    .toList();
        }
        columns = 0;
        refused = 0;
        int wrongBefore = wrong;
        for (Path file : files) {
            try {
                check.run(file);
            } catch (SQLException e) {
                report(file, "WRONG", e.getMessage());
                wrong++;
            }
        }
        System.out.printf(
                "%s: %d files, %d columns; %d refused by name, %d wrong%n",
                folder.getFileName(), files.size(), columns, refused, wrong - wrongBefore);
    }

    private void spectrum(Path file) throws Exception {
        JsonNode answer = Values.JSON.readTree(
                file.resolveSibling("../json/" + file.getFileName().toString().replace(".csv", ".json"))
                        .toFile());
        List<String> names =
                answer.get(0).properties().stream().map(Map.Entry::getKey).toList();
        for (String name : names) {
            compare(
                    file,
                    "(SELECT \"" + name + "\" FROM read_csv(" + quoted(file) + ", all_text => true)) t",
                    0,
                    () -> answer.findValues(name),
                    false);
        }
    }

    private void parquet(Path file) throws Exception {
        Path answer = file.resolveSibling(file.getFileName().toString().replace(".parquet", "_expect.csv"));
        String name = file.getFileName().toString();
        if (name.startsWith("byte_stream_split_extended")) {
            // DuckDB lacks some of these encodings, and each encoded column follows a plain twin.
            for (int i = 0; i < columnCount(quoted(file)); i++) {
                int twin = i - i % 2;
                compare(file, quoted(file), i, () -> Values.ofDuckDb(duckDb, quoted(file), twin), false);
            }
            return;
        } else if (DOCUMENTED.containsKey(name)) {
            JsonNode documented = Values.JSON.readTree(DOCUMENTED.get(name));
            for (int i = 0; i < documented.size(); i++) {
                compare(file, quoted(file), i, documented.get(i).valueStream()::toList, false);
            }
            return;
        } else if (!Files.exists(answer)) {
            likeDuckDb(file, quoted(file));
            return;
        }
        for (int i = 0; i < columnCount(quoted(file)); i++) {
            int index = i;
            String text = "(SELECT c" + i + "::text FROM " + quoted(file) + " t("
                    + IntStream.rangeClosed(0, i).mapToObj(n -> "c" + n).collect(Collectors.joining(", ")) + ")) t";
            compare(
                    file,
                    text,
                    0,
                    () -> Values.ofDuckDb(
                            duckDb, "read_csv(" + quoted(answer) + ", all_varchar = true, header = true)", index),
                    false);
        }
    }

    private void likeDuckDb(Path file, String theirs) throws Exception {
        for (int i = 0; i < columnCount(quoted(file)); i++) {
            int index = i;
            compare(file, quoted(file), i, () -> Values.ofDuckDb(duckDb, theirs, index), false);
        }
    }

    private void arrow(Path file) throws Exception {
        ArrowAnswer answer = new ArrowAnswer(
                file.resolveSibling(file.getFileName().toString().replaceFirst("\\.\\w+$", ".json.gz")));
        for (int i = 0; i < answer.columnCount(); i++) {
            List<JsonNode> values;
            try {
                values = answer.isUnion(i) ? null : answer.column(i);
            } catch (ArithmeticException beyondOurRange) {
                values = null;
            }
            List<JsonNode> expected = values;
            compare(file, "read_arrow(" + quoted(file) + ")", i, () -> expected, values == null);
        }
    }

    private void compare(Path file, String from, int index, Expected expected, boolean mustRefuse) throws Exception {
        columns++;
        String difference;
        try {
            Values.Column found = Values.ours(ours, from, index);
            difference = mustRefuse ? "it was read" : found.difference(expected.values());
        } catch (SQLException e) {
            if (mustRefuse && e.getMessage().contains("column \"")) {
                refused++;
                report(file, "refused", e.getMessage());
                return;
            }
            difference = e.getMessage();
        }
        if (difference != null) {
            wrong++;
            report(file, "WRONG", "column " + (index + 1) + ": " + difference);
        }
    }

    private int columnCount(String from) throws SQLException {
        try (PreparedStatement all = ours.prepareStatement("SELECT * FROM " + from)) {
            return all.getMetaData().getColumnCount();
        }
    }

    private static void report(Path file, String verdict, String message) {
        System.out.printf(
                "  %s %s/%s: %.300s%n",
                verdict, file.getParent().getFileName(), file.getFileName(), message.replace('\n', ' '));
    }

    private static String quoted(Path file) {
        return Quoting.literal(file.toString());
    }
}
