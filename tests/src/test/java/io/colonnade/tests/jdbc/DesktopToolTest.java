package io.colonnade.tests.jdbc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.colonnade.tests.referee.Answer;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Makes the calls of DBeaver's generic driver, on colonnade.jar in a class loader of its own. */
class DesktopToolTest {
    private static final String URL = "jdbc:colonnade:mem:desktop";
    private static final int PAGE = 200;

    private static URLClassLoader loader;
    private static Driver driver;
    private static Connection connection;

    @BeforeAll
    static void connect() throws Exception {
        Path jar = Path.of(Files.exists(Path.of("driver")) ? "." : "..", "driver/shell/target/colonnade.jar");
        assumeTrue(Files.exists(jar), "needs the packaged jar: run mvn verify");
        loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
        driver = loader.loadClass("io.colonnade.jdbc.ColonnadeDriver")
                .asSubclass(Driver.class)
                .getConstructor()
                .newInstance();
        assertTrue(driver.acceptsURL(URL) && driver.getPropertyInfo(URL, new Properties()).length > 0);
        connection = driver.connect(URL, new Properties());
        Answer.of(connection, """
                CREATE TABLE shop (id serial PRIMARY KEY, name text, opened date, notes jsonb);
                INSERT INTO shop (name, notes) VALUES ('first', '{"b":1,"a":2}');
                CREATE TABLE shop_sale (id bigint PRIMARY KEY, shop int REFERENCES shop, price numeric(8, 2));
                INSERT INTO shop_sale SELECT n, 1, n % 1009 FROM generate_series(1, 200000) n;
                CREATE VIEW by_price AS SELECT price, count(*) FROM shop_sale GROUP BY price;
                """).orThrow();
    }

    @AfterAll
    static void close() throws Exception {
        if (connection != null) {
            assertTrue(connection.isValid(10_000));
            connection.close();
            loader.close();
        }
    }

    private static List<String> column(ResultSet result, String label) throws SQLException {
        List<String> values = new ArrayList<>();
        while (result.next()) {
            values.add(result.getString(label));
        }
        return values;
    }

    @Test
    void navigatorAndDiagram() throws SQLException {
        DatabaseMetaData metadata = connection.getMetaData();
        String catalog = connection.getCatalog();
        assertEquals(List.of(catalog), column(metadata.getCatalogs(), "TABLE_CAT"));
        assertTrue(column(metadata.getSchemas(catalog, "%"), "TABLE_SCHEM").contains(connection.getSchema()));
        assertEquals(
                List.of("shop", "shop_sale", "by_price"),
                column(metadata.getTables(catalog, "public", "%", null), "TABLE_NAME"));
        List<String> types = column(
                metadata.getColumns(catalog, "public", "shop" + metadata.getSearchStringEscape() + "_sale", "%"),
                "TYPE_NAME");
        assertEquals(List.of("int8", "int4", "numeric"), types);
        assertTrue(column(metadata.getTypeInfo(), "TYPE_NAME").containsAll(types));
        assertEquals(
                List.of("shop_pkey", "shop_sale_pkey"),
                column(metadata.getPrimaryKeys(catalog, "public", "%"), "PK_NAME"));
        assertEquals(
                List.of("shop_pkey", "shop_sale_pkey"),
                column(metadata.getIndexInfo(catalog, "public", "%", false, true), "INDEX_NAME"));
        assertEquals(List.of("shop_pkey"), column(metadata.getImportedKeys(catalog, "public", "%"), "PK_NAME"));
        assertEquals(List.of(), column(metadata.getFunctions(catalog, "public", "%"), "FUNCTION_NAME"));
    }

    @Test
    void pagesNeitherRepeatNorMissARow() throws SQLException {
        Set<String> seen = new HashSet<>();
        for (int offset = 0; offset < 1009; offset += PAGE) {
            try (Statement statement =
                    connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY)) {
                statement.setMaxRows(offset + PAGE);
                assertTrue(statement.execute("SELECT * FROM public.by_price"));
                column(statement.getResultSet(), "price").stream()
                        .skip(offset)
                        .forEach(price -> assertTrue(seen.add(price)));
            }
        }
        assertEquals(1009, seen.size());
    }

    @Test
    void editing() throws SQLException {
        ResultSetMetaData columns = connection
                .createStatement()
                .executeQuery("SELECT s.id, s.name FROM shop s")
                .getMetaData();
        assertEquals(
                List.of("desktop", "public", "shop"),
                List.of(columns.getCatalogName(2), columns.getSchemaName(2), columns.getTableName(2)));
        try (PreparedStatement update =
                connection.prepareStatement("UPDATE public.shop SET name=?, opened=? WHERE id=?")) {
            update.setString(1, "renamed");
            update.setDate(2, java.sql.Date.valueOf("2024-05-06"));
            update.setLong(3, 1);
            assertEquals(1, update.executeUpdate());
        }
        assertEquals(
                List.of("renamed\t2024-05-06\t{\"a\": 2, \"b\": 1}"),
                Answer.of(connection, "SELECT name, opened, notes FROM shop WHERE id = 1")
                        .rows());
        try (PreparedStatement insert = connection.prepareStatement(
                "INSERT INTO public.shop DEFAULT VALUES", Statement.RETURN_GENERATED_KEYS)) {
            insert.execute();
            assertEquals(List.of("2"), column(insert.getGeneratedKeys(), "id"));
        }
    }

    @Test
    void editsCanArriveAsText() throws SQLException {
        try (Connection lenient = driver.connect(URL + ";stringtype=unspecified", new Properties());
                PreparedStatement update =
                        lenient.prepareStatement("UPDATE shop SET opened=?, notes=? WHERE id=? RETURNING opened + 1")) {
            lenient.setAutoCommit(false);
            update.setString(1, "2024-12-31");
            update.setString(2, "{}");
            update.setString(3, "1");
            assertEquals(List.of(List.of("2025-01-01")), Twins.rows(update.executeQuery()));
        }
    }

    @Test
    void cancelFromAnotherThread() throws Exception {
        try (Statement statement = connection.createStatement()) {
            java.util.concurrent.CompletableFuture<SQLException> failure =
                    java.util.concurrent.CompletableFuture.supplyAsync(() -> assertThrows(
                            SQLException.class,
                            () -> statement.execute("SELECT sum(a.id * b.price % 7) FROM shop_sale a, shop_sale b")));
            while (!failure.isDone()) {
                Thread.sleep(50);
                statement.cancel();
            }
            assertEquals("57014", failure.get().getSQLState());
        }
    }

    @Test
    void exportAndImport() throws SQLException {
        try (Connection source = driver.connect(URL, new Properties());
                Connection target = driver.connect("jdbc:colonnade:mem:", new Properties())) {
            Answer.of(target, "CREATE TABLE copied (id bigint, price numeric)").orThrow();
            source.setAutoCommit(false);
            target.setAutoCommit(false);
            assertNotNull(source.setSavepoint());
            Statement export = source.createStatement();
            export.setFetchSize(10_000);
            PreparedStatement insert = target.prepareStatement("INSERT INTO copied VALUES (?, ?)");
            for (ResultSet row = export.executeQuery("SELECT id, price FROM shop_sale"); row.next(); ) {
                insert.setObject(1, row.getObject(1));
                insert.setObject(2, row.getObject(2));
                insert.addBatch();
                if (row.getRow() % 10_000 == 0) {
                    assertEquals(
                            10_000, LongStream.of(insert.executeLargeBatch()).sum());
                    target.commit();
                }
            }
            source.rollback();
            assertEquals(
                    Answer.of(source, "SELECT count(*), sum(price) FROM shop_sale")
                            .rows(),
                    Answer.of(target, "SELECT count(*), sum(price) FROM copied").rows());
        }
    }
}
