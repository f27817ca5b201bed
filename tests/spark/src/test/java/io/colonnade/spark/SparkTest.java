package io.colonnade.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark, in this JVM and on the loopback address, must give the answers that Colonnade gives. */
class SparkTest {
    private static final int ROWS = 300_000;
    private static final List<String> QUERIES = List.of(
            "SELECT region, count(*), count(note), sum(amount), min(day), max(note), sum(units) FROM sale GROUP BY region ORDER BY region NULLS LAST",
            "SELECT id, region, amount, day, placed, logged, paid, weight, note FROM sale WHERE id % 9973 = 0 ORDER BY id",
            "SELECT count(*), sum(id) FROM sale WHERE day >= DATE '2024-06-01' AND region = 'région 3' AND amount < 100.5",
            "SELECT count(*), min(id) FROM sale WHERE note LIKE 'note 29%' AND paid AND placed > TIMESTAMP '2024-01-02 00:00:00'");

    @TempDir
    static Path folder;

    private static String url;
    private static Connection connection;
    private static SparkSession spark;

    @BeforeAll
    static void start() throws SQLException {
        url = "jdbc:colonnade:file:" + folder.resolve("shop.db") + ";files=" + folder;
        connection = DriverManager.getConnection(url);
        run("""
                CREATE TABLE sale AS SELECT id, 'région ' || nullif(id %% 7, 0) AS region, (id %% 100000 / 100.0)::numeric(9,2) AS amount,
                    (id %% 5)::smallint AS units, DATE '2024-01-01' + id %% 366 AS day, TIMESTAMP '2024-01-01' + id * interval '1.5 s' AS placed,
                    TIMESTAMPTZ '2024-01-01 00:00+02' + id * interval '1 min' AS logged, id %% 3 = 0 AS paid, id / 8::float8 AS weight,
                    CASE WHEN id %% 4 > 0 THEN 'note ' || id END AS note
                FROM generate_series(1, %d) id
                """.formatted(ROWS));
        spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.log.level", "WARN")
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
                .getOrCreate();
    }

    @AfterAll
    static void stop() throws SQLException {
        spark.stop();
        connection.close();
    }

    private static void run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static List<String> ours(String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(String.valueOf(result.getObject(column)));
                }
                rows.add(row.toString());
            }
        }
        return rows;
    }

    private static List<String> rows(Dataset<Row> data) {
        return data.collectAsList().stream().map(row -> row.mkString("|")).toList();
    }

    private static void assertOurAnswers(Dataset<Row> sale) throws SQLException {
        // Spark shows a timestamp without a zone in another way than JDBC does.
        sale.withColumn("placed", sale.col("placed").cast("timestamp")).createOrReplaceTempView("sale");
        for (String query : QUERIES) {
            assertEquals(ours(query), rows(spark.sql(query)), query);
        }
    }

    @Test
    void sparkReadsOurParquet() throws SQLException {
        run("COPY sale TO 'sale.parquet'");
        assertOurAnswers(spark.read().parquet(folder.resolve("sale.parquet").toString()));
        run("""
                COPY (SELECT ARRAY[1, NULL] AS list, 1.0 / 3 AS third, '{"a": 1}'::jsonb AS document, 1.5::real AS single)
                TO 'more.parquet' (COMPRESSION zstd)
                """);
        assertEquals(
                List.of("ArraySeq(1, null)|0.33333333333333333333|{\"a\": 1}|1.5"),
                rows(spark.read().parquet(folder.resolve("more.parquet").toString())));
    }

    @Test
    void sparkReadsATableThroughTheDriverInPartitions() throws SQLException {
        Dataset<Row> sale = spark.read()
                .format("jdbc")
                .options(Map.of(
                        "url",
                        url + ";readonly",
                        "driver",
                        "io.colonnade.jdbc.ColonnadeDriver",
                        "dbtable",
                        "sale",
                        "partitionColumn",
                        "id",
                        "lowerBound",
                        "1",
                        "upperBound",
                        "" + ROWS,
                        "numPartitions",
                        "4"))
                .load();
        assertEquals(4, sale.rdd().getNumPartitions());
        assertOurAnswers(sale);
    }

    @Test
    void weReadSparksParquet() throws SQLException {
        Dataset<Row> written = spark.read().jdbc(url, "sale", new java.util.Properties());
        written.repartition(3).write().parquet(folder.resolve("from-spark").toString());
        for (String query : QUERIES) {
            assertEquals(ours(query), ours(query.replace("FROM sale", "FROM 'from-spark/*.parquet'")), query);
        }
    }
}
