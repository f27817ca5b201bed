package io.colonnade.tests.files;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.jdbc.ArrowLoader;
import io.colonnade.jdbc.ArrowResult;
import io.colonnade.planner.types.Types;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArrowTest extends FolderCase {
    private static final List<String> EVERY_TYPE = List.of(
            "1|true|1|2|3|1.5|0.1|1.5|-1234.567|1.2500000000|1200|1.50|é😀|abc|abc|00ff|19782|45296789012|2024-02-29T12:34:56.789012"
                    + "|1709200800000000|P14M3D PT4H5M6.007S|123e4567-e89b-12d3-a456-426614174000|{\"a\": [1, null]}|{\"b\": \"x\"}|glad"
                    + "|[1, null, 3]|[a,b, null, ]|[1.25, -3.50]|[19723]|[sad, glad]",
            "2|false|-32768|-9223372036854775808|4294967295|-Infinity|NaN|-999.9|999999999.999|-9999999999999999999999999999.9999999999"
                    + "|-99900|123456789012345678901234.25|||xyz||-719162|0|1969-12-31T23:59:59.999999|253402300799000000|P0D PT0S"
                    + "|ffffffff-ffff-ffff-ffff-ffffffffffff|\"x\"|[]|sad|[]|[]|[null]|[]|[]",
            "3" + "|null".repeat(29));

    private final BufferAllocator allocator = new RootAllocator();

    @AfterEach
    void release() {
        allocator.close();
    }

    /** The rows as Arrow's own reader gives them. */
    private static List<String> rows(ArrowReader reader) throws IOException {
        List<String> rows = new ArrayList<>();
        try (reader) {
            VectorSchemaRoot batch = reader.getVectorSchemaRoot();
            while (reader.loadNextBatch()) {
                ValueVectorUtility.validate(batch);
                for (int row = 0; row < batch.getRowCount(); row++) {
                    StringJoiner values = new StringJoiner("|");
                    for (FieldVector vector : batch.getFieldVectors()) {
                        DictionaryEncoding coding = vector.getField().getDictionary();
                        Object value = vector.getObject(row);
                        values.add(text(
                                coding == null || value == null
                                        ? value
                                        : reader.lookup(coding.getId())
                                                .getVector()
                                                .getObject((Integer) value)));
                    }
                    rows.add(values.toString());
                }
            }
        }
        return rows;
    }

    private static String text(Object value) {
        if (value instanceof byte[] bytes) {
            return bytes.length == 16
                    ? Types.UUID.decode(bytes).toString()
                    : HexFormat.of().formatHex(bytes);
        }
        return value instanceof List<?> list
                ? list.stream().map(ArrowTest::text).toList().toString()
                : String.valueOf(value);
    }

    private byte[] streamOf(String query) throws SQLException, IOException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            return result.unwrap(ArrowResult.class).stream().readAllBytes();
        }
    }

    private long load(String table, byte[] stream) throws SQLException {
        return connection.unwrap(ArrowLoader.class).load(table, new ByteArrayInputStream(stream));
    }

    @Test
    void arrowsReaderReadsBackEveryType() throws Exception {
        run(EveryType.SETUP);
        for (String table : EveryType.TABLES) {
            List<String> expected = Collections.nCopies(table.equals("every") ? 1 : 700, EVERY_TYPE).stream()
                    .flatMap(List::stream)
                    .toList();
            run("COPY " + table + " TO 'a.arrow' (OVERWRITE); COPY " + table + " TO 'a.arrows' (OVERWRITE)");
            assertEquals(
                    expected, rows(new ArrowFileReader(Files.newByteChannel(folder.resolve("a.arrow")), allocator)));
            assertEquals(
                    expected, rows(new ArrowStreamReader(Files.newInputStream(folder.resolve("a.arrows")), allocator)));
            assertEquals(
                    expected,
                    rows(new ArrowStreamReader(new ByteArrayInputStream(streamOf("TABLE " + table)), allocator)));
        }
    }

    @Test
    void aTableSurvivesFilesAndStreams() throws Exception {
        run(EveryType.SETUP);
        run("INSERT INTO many (day, stamp, span) VALUES ('-infinity', 'infinity', '-1 mon 2 days -00:00:00.000001')");
        run("CREATE TABLE t AS TABLE many WITH NO DATA; COPY many TO 'a.feather'; COPY t FROM 'a.feather'");
        assertEquals(ask("TABLE many"), ask("DELETE FROM t RETURNING *"));
        assertEquals(2101, load("t", streamOf("TABLE many")));
        assertEquals(ask("TABLE many"), ask("TABLE t"));
        assertEquals(0, load("t", streamOf("TABLE many LIMIT 0")));
    }

    @Test
    void aResultKeepsItsDictionariesButOnlyTheirUsedValues() throws Exception {
        run(
                "CREATE TABLE t AS SELECT n, CASE WHEN n % 2 = 0 THEN 'secret' ELSE 'kind ' || n / 100000 END AS kind FROM generate_series(1, 150000) n");
        byte[] stream = streamOf("SELECT * FROM t WHERE n % 2 = 1");
        assertFalse(new String(stream, StandardCharsets.ISO_8859_1).contains("secret"));
        try (ArrowReader reader = new ArrowStreamReader(new ByteArrayInputStream(stream), allocator)) {
            assertNotNull(
                    reader.getVectorSchemaRoot().getVector("kind").getField().getDictionary());
        }
        assertEquals(
                ask("SELECT * FROM t WHERE n % 2 = 1"),
                String.join(" ", rows(new ArrowStreamReader(new ByteArrayInputStream(stream), allocator))));
    }

    @Test
    void aResultStreamsFromWhereItStandsAndReportsLateFailures() throws Exception {
        try (Statement statement = connection.createStatement()) {
            ResultSet result = statement.executeQuery("VALUES (1), (2), (3)");
            assertTrue(result.next());
            assertEquals(
                    List.of("2", "3"),
                    rows(new ArrowStreamReader(result.unwrap(ArrowResult.class).stream(), allocator)));
            assertFalse(result.next());
            InputStream failing = statement
                    .executeQuery("SELECT 1 / (200000 - n) FROM generate_series(1, 200000) n")
                    .unwrap(ArrowResult.class)
                    .stream();
            assertEquals(100, failing.readNBytes(100).length);
            assertEquals(
                    "22012",
                    ((SQLException) assertThrows(IOException.class, failing::readAllBytes)
                                    .getCause())
                            .getSQLState());
            InputStream closed = statement.executeQuery("SELECT 1").unwrap(ArrowResult.class).stream();
            statement.execute("SELECT 2");
            assertThrows(IOException.class, closed::read);
        }
    }

    @Test
    void arrowsStreamLoadsWholeOrNotAtAll() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DictionaryEncoding coding = new DictionaryEncoding(7, false, null);
        try (VarCharVector words = new VarCharVector("words", allocator);
                IntVector codes =
                        new IntVector("word", new FieldType(true, new ArrowType.Int(32, true), coding), allocator);
                VectorSchemaRoot batch = VectorSchemaRoot.of(codes);
                ArrowStreamWriter writer = new ArrowStreamWriter(
                        batch, new DictionaryProvider.MapDictionaryProvider(new Dictionary(words, coding)), bytes)) {
            for (String word : List.of("one", "two")) {
                words.setSafe(0, word.getBytes(StandardCharsets.UTF_8));
                words.setValueCount(1);
                codes.setSafe(0, 0);
                codes.setNull(1);
                batch.setRowCount(2);
                writer.writeBatch();
            }
        }
        run("CREATE TABLE t (word text)");
        assertEquals(
                "22P04",
                assertThrows(SQLException.class, () -> load("t", Arrays.copyOf(bytes.toByteArray(), bytes.size() - 12)))
                        .getSQLState());
        assertEquals(4, load("t", bytes.toByteArray()));
        assertEquals("one NULL two NULL", ask("TABLE t"));
    }
}
