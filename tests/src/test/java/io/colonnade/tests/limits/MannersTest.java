package io.colonnade.tests.limits;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.jdbc.ColonnadeDriver;
import io.colonnade.tests.referee.Answer;
import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a host application may expect of a library in its JVM. */
class MannersTest {
    private static final String NAME = "a\"; DROP TABLE bystander; --'\\ ?{,}\n$$";

    @Test
    void nothingIsPrintedOrLeftBehind(@TempDir Path folder) throws IOException, InterruptedException {
        // Later JDKs hold the last record class that they linked by a soft reference, which goes in its own time.
        int softMillis = Runtime.version().feature() > 17 ? 0 : 1000;
        assertEquals(
                "",
                OwnJvm.run(
                        MannersTest.class, "-Djava.io.tmpdir=" + folder, "-XX:SoftRefLRUPolicyMSPerMB=" + softMillis));
    }

    /** Uses the driver as a web application would, and then lets go of it. */
    public static void main(String[] arguments) throws Exception {
        // Keeps DriverManager from loading the tests' other drivers.
        Thread.currentThread().setContextClassLoader(ClassLoader.getPlatformClassLoader());
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        WeakReference<ClassLoader> loader = runApplication();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (!before.contains(thread) && !thread.getName().startsWith("ForkJoinPool.commonPool")) {
                assertTrue(thread.isDaemon(), thread.getName());
                thread.join(30_000);
                assertFalse(thread.isAlive(), thread.getName());
            }
        }
        for (int attempt = 0; attempt < 5 && !loader.refersTo(null); attempt++) {
            System.gc();
        }
        assertNull(loader.get());
        assertEquals(List.of(), List.of(new File(System.getProperty("java.io.tmpdir")).list()));
    }

    private static WeakReference<ClassLoader> runApplication() throws Exception {
        List<URL> path = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            path.add(Path.of(entry).toUri().toURL());
        }
        try (URLClassLoader loader =
                new URLClassLoader(path.toArray(new URL[0]), ClassLoader.getPlatformClassLoader())) {
            loader.loadClass(Application.class.getName()).getMethod("run").invoke(null);
            return new WeakReference<>(loader);
        }
    }

    public static final class Application {
        private Application() {}

        public static void run() throws SQLException, IOException {
            Path folder = Files.createTempDirectory("application");
            Driver driver = new ColonnadeDriver();
            try (Connection connection = driver.connect(
                    "jdbc:colonnade:file:" + folder.resolve("db") + ";threads=2;files=" + folder, null)) {
                for (String sql : List.of(
                        "create table t as select i, 'n' || i as s, jsonb_build_object('i', i % 9)::text::jsonb as j from generate_series(1, 70000) i",
                        "select j, sum(abs(i) * 3), max(s) filter (where s ~ '7$') from t group by j order by j",
                        "copy t to 't.csv' (format csv, header); select count(*) from read_csv('t.csv')",
                        "set colonnade.force_spilling = on; select max(b.s) from t a join t b using (i); checkpoint")) {
                    Answer.of(connection, sql).orThrow();
                }
                assertEquals(
                        "22012",
                        Answer.of(connection, "select s from t order by 1 / (i - 69000)")
                                .state());
            }
            for (Driver registered : Collections.list(DriverManager.getDrivers())) {
                DriverManager.deregisterDriver(registered);
            }
            for (File file : folder.toFile().listFiles()) {
                Files.delete(file.toPath());
            }
            Files.delete(folder);
        }
    }

    @Test
    void anInterruptCancelsAndLeavesAFileWhole(@TempDir Path folder) throws SQLException {
        String url = "jdbc:colonnade:file:" + folder.resolve("db");
        try (Connection connection = DriverManager.getConnection(url)) {
            Answer.of(connection, "create table t as select generate_series(1, 5000) as i")
                    .orThrow();
            Thread.currentThread().interrupt();
            try {
                for (String endless : List.of(
                        "select sum(a.i % b.i + c.i) from t a, t b, t c",
                        "insert into t select a.i from t a, t b, t c where a.i % b.i + c.i = 1",
                        "select pg_sleep(1000)",
                        "set local colonnade.force_spilling = on; select * from t a, t b, t c order by 1")) {
                    assertEquals("57014", Answer.of(connection, endless).state(), endless);
                }
                Answer.of(connection, "insert into t values (0)").orThrow();
            } finally {
                assertTrue(Thread.interrupted());
            }
        }
        try (Connection connection = DriverManager.getConnection(url)) {
            assertEquals(
                    List.of("5001"),
                    Answer.of(connection, "select count(*) from t").rows());
        }
    }

    @Test
    void namesAndValuesStayData(@TempDir Path folder) throws SQLException {
        String url = "jdbc:colonnade:file:" + folder.resolve("db") + ";files=" + folder;
        String name = '"' + NAME.replace("\"", "\"\"") + '"';
        String text = "'" + NAME.replace("'", "''") + "'";
        try (Connection connection = DriverManager.getConnection(url)) {
            Answer.of(connection, "create table bystander (i int); create schema " + name)
                    .orThrow();
            connection.setSchema(NAME);
            assertEquals(NAME, connection.getSchema());
            connection.setClientInfo("ApplicationName", NAME);
            Answer.of(
                            connection,
                            "create table " + name + " (" + name + " serial primary key check (" + name
                                    + " > 0), s text default " + text + "); create view v as select * from " + name)
                    .orThrow();
            connection.setAutoCommit(false);
            Savepoint savepoint = connection.setSavepoint(NAME);
            connection.rollback(savepoint);
            try (PreparedStatement insert =
                    connection.prepareStatement("insert into " + name + " default values", new String[] {NAME})) {
                insert.execute();
                assertEquals(
                        List.of("1"),
                        Answer.read(insert.getGeneratedKeys(), true).rows());
            }
            connection.commit();
        }
        try (Connection connection = DriverManager.getConnection(url)) {
            connection.setSchema(NAME);
            DatabaseMetaData metadata = connection.getMetaData();
            assertEquals(NAME, first(metadata.getPrimaryKeys(null, NAME, NAME), "COLUMN_NAME"));
            String pattern = NAME.replace("\\", "\\\\");
            assertEquals(NAME, first(metadata.getColumns(null, pattern, pattern, pattern), "COLUMN_NAME"));
            Answer.of(
                            connection,
                            "alter table " + name + " rename s to t; insert into " + name
                                    + " default values; copy (select * from v) to 'v.csv' (format csv, header)")
                    .orThrow();
            for (String query : List.of(
                    "select s as found from v where " + name + " = 2",
                    "select s as found from read_csv('v.csv') where " + name + " = 2",
                    "select json_object_keys(to_json(v)) as found from v",
                    "select to_jsonb(v) ->> 's' as found from v",
                    "select (array[s]::text::text[])[1] as found from v",
                    "select s as found from v where nextval(pg_get_serial_sequence(quote_ident(s), s)) > 0",
                    "select s as found from v where not exists (table public.bystander)")) {
                try (Statement statement = connection.createStatement()) {
                    assertEquals(NAME, first(statement.executeQuery(query), "found"), query);
                }
            }
        }
    }

    private static String first(ResultSet rows, String column) throws SQLException {
        assertTrue(rows.next());
        return rows.getString(column);
    }
}
