package io.colonnade.tests.files;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.colonnade.tests.referee.Answer;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ParquetTest extends FolderCase {
    private static Connection duckDb;

    @BeforeAll
    static void startDuckDb() throws SQLException {
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
    }

    @AfterAll
    static void stopDuckDb() throws SQLException {
        duckDb.close();
    }

    private String quoted(String file) {
        return "'" + folder.resolve(file) + "'";
    }

    private void writeWithDuckDb(String query, String options) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute("COPY (" + query + ") TO " + quoted("a.parquet") + " (FORMAT parquet" + options + ")");
        }
    }

    @Test
    void duckDbReadsBackEveryType() throws Exception {
        run(EveryType.SETUP);
        for (String table : EveryType.TABLES) {
            run("COPY " + table + " TO 'a.parquet' (OVERWRITE)");
            String theirs =
                    "(SELECT * REPLACE (o::text AS o, span::text AS span, j::text AS j, jb::text AS jb, days::text[] AS days) FROM "
                            + quoted("a.parquet") + ")";
            String ours =
                    "(SELECT n, b, i2, i8, o::text, f4, f8, d4, d12, d38, hundreds, free, t, v, c, raw, day, clock, stamp, moment,"
                            + " replace(span::text, 'mons', 'months') span, u, j::text, jb::text, m, ints, texts, decimals, days, moods FROM "
                            + table + ") t";
            for (int column = 0; column < 30; column++) {
                List<JsonNode> expected = Values.ofDuckDb(duckDb, theirs, column);
                assertNull(Values.ours(connection, ours, column).difference(expected), table + " column " + column);
            }
        }
    }

    @Test
    void aTableSurvivesEveryCodec() {
        run(EveryType.SETUP);
        run("INSERT INTO many (day, stamp, moment, clock) VALUES ('infinity', '-infinity', 'infinity', '24:00')");
        for (String codec : List.of("snappy", "zstd", "gzip", "uncompressed")) {
            run("COPY many TO 'a.parquet' (OVERWRITE, COMPRESSION " + codec + "); CREATE TABLE " + codec
                    + " AS TABLE many WITH NO DATA");
            run("COPY " + codec + " FROM 'a.parquet'");
            assertEquals(ask("TABLE many"), ask("TABLE " + codec));
        }
    }

    @Test
    void duckDbsEncodingsAndNestingAreRead() throws Exception {
        String query = """
                SELECT n, n::utinyint % 7 AS tiny, 18446744073709551615::ubigint - n::ubigint AS huge, nullif(n % 5, 0) / 4 AS quarter,
                    CASE WHEN n % 3 > 0 THEN 'text ' || n END AS word, range(n % 4) AS list, [[n], NULL, []] AS lists,
                    CASE WHEN n % 2 = 0 THEN {'a': n, 'b': ['x', NULL]} END AS struct, MAP {n: {'deep': n % 2 = 0}} AS map
                FROM (SELECT range % 250 + range // 1000 AS n FROM range(5000))
                """;
        for (String options :
                List.of(", ROW_GROUP_SIZE 2048", ", PARQUET_VERSION v2, COMPRESSION lz4, DICTIONARY_SIZE_LIMIT 0")) {
            writeWithDuckDb(query, options);
            assertEquals(
                    "n int8, tiny int2, huge numeric, quarter float8, word text, list _int8, lists jsonb, struct jsonb, map jsonb",
                    describe("SELECT * FROM 'a.parquet'"));
            for (int column = 0; column < 9; column++) {
                assertNull(Values.ours(connection, "'a.parquet'", column)
                        .difference(Values.ofDuckDb(duckDb, quoted("a.parquet"), column)));
            }
        }
    }

    @Test
    void onlyTheNeededColumnsAndRowGroupsAreRead() throws Exception {
        writeWithDuckDb("""
                SELECT range::int AS n, DATE '2000-01-01' + range::int AS day, (range / 100)::decimal(9,2) AS price, printf('%05d', range) AS code,
                    CASE WHEN range = 5 THEN 'NaN'::double ELSE range END AS f FROM range(8192)""", ", ROW_GROUP_SIZE 2048");
        Map.of(
                        "n = 5000",
                        1,
                        "n IN (1, 8000)",
                        2,
                        "n < 0",
                        0,
                        "n >= 2047.5",
                        3,
                        "day < TIMESTAMP '2000-01-02 12:00'",
                        1,
                        "price > 61.43",
                        1,
                        "code = '04096' OR code = '00000'",
                        2,
                        "n <> 5",
                        4,
                        "f > 1e9",
                        1)
                .forEach((condition, groups) -> {
                    String query = "SELECT count(*) FROM 'a.parquet' WHERE " + condition;
                    assertTrue(
                            ask("EXPLAIN ANALYZE " + query).contains("[pieces: " + groups + "]"),
                            ask("EXPLAIN ANALYZE " + query));
                    assertEquals(
                            ask(query.replace("WHERE ", "WHERE coalesce(") + ", random() > 1)"), ask(query), condition);
                });
        assertTrue(ask("EXPLAIN SELECT max(day) FROM 'a.parquet' WHERE n > 0").contains("Read a.parquet (n, day)"));
    }

    @Test
    void aColumnWithoutNullsIsCountedWithoutBeingRead() throws Exception {
        writeWithDuckDb(
                "SELECT range AS whole, nullif(range, 5000) AS holed, NULL AS void FROM range(8192)",
                ", ROW_GROUP_SIZE 2048");
        String counts = "SELECT count(whole), count(holed), count(void) FROM 'a.parquet'";
        assertEquals("8192|8191|0", ask(counts));
        assertTrue(ask("EXPLAIN " + counts).contains("Read a.parquet (holed, void)"), ask("EXPLAIN " + counts));
        assertEquals("1", ask("SELECT count(whole) FROM (VALUES (1), (-1)) v (n) LEFT JOIN 'a.parquet' ON n = whole"));
        assertEquals("8192", ask("SELECT count(whole) FROM (SELECT whole FROM 'a.parquet' GROUP BY ROLLUP (whole)) g"));
        assertEquals(
                "true|NULL",
                ask("SELECT -1 NOT IN (SELECT whole FROM 'a.parquet'), -1 NOT IN (SELECT holed FROM 'a.parquet')"));
        run("COPY (SELECT NULL::bigint AS whole, 1::bigint AS holed, 1 AS void) TO 'b.parquet'");
        assertEquals("8192|8193", ask("SELECT count(whole), count(*) FROM '*.parquet'"));
    }

    @Test
    void aFooterIsRememberedOnlyUntilTheFileChanges() throws Exception {
        for (int version = 1; version <= 2; version++) {
            writeWithDuckDb("SELECT " + version + " AS c" + version, "");
            Files.setLastModifiedTime(folder.resolve("a.parquet"), FileTime.fromMillis(1000L * version));
            assertEquals("c" + version + " int4", describe("SELECT * FROM 'a.parquet'"));
            assertEquals("" + version, ask("SELECT * FROM 'a.parquet'"));
        }
    }

    @Test
    void columnsCatchUpWithAFilterAcrossPages() throws Exception {
        writeWithDuckDb(
                "SELECT range AS n, nullif(range % 7, 0) AS few, 'text ' || range AS word, [range] AS list FROM range(30000)",
                ", DATA_PAGE_SIZE_LIMIT 3000");
        String query = "SELECT few, word, list FROM 'a.parquet' WHERE n % 9001 = 7 OR n BETWEEN 20000 AND 22500";
        run("CREATE TABLE whole AS SELECT * FROM 'a.parquet'");
        assertEquals(ask(query.replace("'a.parquet'", "whole")), ask(query));
        assertEquals("NULL|text 7|{7} 6|text 9008|{9008}", ask(query + " LIMIT 2"));
    }

    @Test
    void valuesThatTheFileWouldChangeAreRefused() {
        assertFails("COPY (SELECT interval '-1 day' AS span) TO 'a.parquet'", "\"span\"", "Cast");
        assertFails("COPY (SELECT 1e100::numeric AS big) TO 'a.parquet'", "\"big\"", "Cast");
        String late =
                "COPY (SELECT CASE WHEN n < 140000 THEN 1.5 ELSE %s END AS x FROM generate_series(1, 140000) n) TO 'a.parquet'";
        assertFails(late.formatted("1e-30"), "\"x\"", "Cast");
        run(late.formatted("1.0 / 4000"));
        assertEquals("0.000250000000000000", ask("SELECT min(x) FROM 'a.parquet'"));
    }

    @Test
    void aTypeThatWeLackLeavesTheOtherColumnsReadable() throws Exception {
        writeWithDuckDb("SELECT 1 AS n, 5::variant AS odd", "");
        assertFails("SELECT * FROM 'a.parquet'", "VARIANT", "\"odd\"");
        assertEquals("1", ask("SELECT n FROM 'a.parquet'"));
    }

    @Test
    void columnsAreMatchedByName() {
        run(
                "COPY (SELECT 1 AS a, 'x' AS b, 1.5 AS c) TO 'one.parquet'; COPY (SELECT 'y' AS \"B\", 2.25 AS c, 2::bigint AS a) TO 'two.parquet'");
        assertEquals("1|x|1.5 2|y|2.25", ask("SELECT * FROM '*.parquet'"));
        run("CREATE TABLE t (b text, id serial, a numeric); COPY t (b, a) FROM '*.parquet'");
        assertEquals("x|1|1 y|2|2", ask("TABLE t"));
        assertFails("COPY t FROM 'one.parquet'", "no column \"id\"");
        run("COPY (SELECT 'x' AS a, 'z' AS b, 1 AS c) TO 'three.parquet'");
        assertFails("SELECT a FROM '*.parquet'", "integer and text", "\"a\"");
    }

    @Test
    void damageIsReportedAsSuch() throws Exception {
        run(EveryType.SETUP);
        Random random = new Random(1);
        for (String name : List.of("a.parquet", "a.arrow", "a.arrows")) {
            run("COPY every TO '" + name + "'");
            byte[] whole = Files.readAllBytes(folder.resolve(name));
            for (int round = 0; round < 150; round++) {
                byte[] bytes = round % 10 == 0 ? Arrays.copyOf(whole, random.nextInt(whole.length - 8)) : whole.clone();
                bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
                Files.write(folder.resolve(name), bytes);
                Answer answer = Answer.of(connection, "SELECT * FROM '" + name + "'");
                assertFalse(answer.failed() && answer.state().startsWith("XX"), answer::message);
                assertTrue(answer.failed() || bytes.length == whole.length || name.endsWith("s"));
            }
            write(name, "name,size\nx,1\n");
            assertFails("SELECT * FROM '" + name + "'", "is not");
        }
    }
}
