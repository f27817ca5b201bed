package io.colonnade.tests.benchmark;

import io.colonnade.tests.referee.Answer;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/**
 * File databases: {@code bin/benchmark durable [scale]}. It times durable single-row commits beside SQLite in WAL mode
 * with full sync, and then new JVMs that open a TPC-H file and answer Q6.
 *
 * <pre>
 * --data=FOLDER    where the TPC-H rows are kept
 * --files=FOLDER   where the databases go, which should be on a real disk
 * </pre>
 */
public final class DurableBenchmark {
    private static final int ROUNDS = 7;
    private static final long ROUND_NANOS = 700_000_000;

    private DurableBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Options options = new Options(arguments, "data", "files");
        Path folder =
                Files.createTempDirectory(Files.createDirectories(Path.of(options.text("files", "target"))), "durable");
        try {
            compareCommits(folder, 1);
            compareCommits(folder, 8);
            reopen(
                    folder.resolve("tpch.db"),
                    new TpchData(
                            Double.parseDouble(options.word(0, "1")), Path.of(options.text("data", "target/tpch"))));
        } finally {
            for (File file : folder.toFile().listFiles()) {
                Files.delete(file.toPath());
            }
            Files.delete(folder);
        }
    }

    /** The engines take turns, so that both meet the same moods of the disk. */
    private static void compareCommits(Path folder, int writers) throws Exception {
        List<String> urls = List.of(
                "jdbc:colonnade:file:" + folder.resolve(writers + ".db"),
                "jdbc:sqlite:" + folder.resolve(writers + ".sqlite")
                        + "?journal_mode=WAL&synchronous=FULL&busy_timeout=60000");
        List<List<Connection>> connections = List.of(new ArrayList<>(), new ArrayList<>());
        double[][] rates = new double[urls.size()][ROUNDS];
        AtomicLong keys = new AtomicLong();
        for (int engine = 0; engine < urls.size(); engine++) {
            for (int i = 0; i < writers; i++) {
                connections.get(engine).add(DriverManager.getConnection(urls.get(engine)));
            }
            Answer.of(
                            connections.get(engine).get(0),
                            "CREATE TABLE event (id integer PRIMARY KEY, kind text, amount integer)")
                    .orThrow();
        }
        for (int round = 0; round < ROUNDS; round++) {
            for (int engine = 0; engine < urls.size(); engine++) {
                rates[engine][round] = commitsPerSecond(connections.get(engine), keys);
            }
        }
        for (int engine = 0; engine < urls.size(); engine++) {
            Arrays.sort(rates[engine]);
            for (Connection connection : connections.get(engine)) {
                connection.close();
            }
        }
        double ours = rates[0][ROUNDS / 2];
        double theirs = rates[1][ROUNDS / 2];
        System.out.printf(
                "Commits a second on %d connection(s): Colonnade %.0f, SQLite %.0f, %.2fx%n",
                writers, ours, theirs, ours / theirs);
    }

    private static double commitsPerSecond(List<Connection> connections, AtomicLong keys) throws Exception {
        long first = keys.get();
        long start = System.nanoTime();
        ExecutorService threads = Executors.newCachedThreadPool();
        List<Future<Object>> writers = new ArrayList<>();
        for (Connection connection : connections) {
            writers.add(threads.submit(() -> {
                try (PreparedStatement insert = connection.prepareStatement("INSERT INTO event VALUES (?, ?, ?)")) {
                    while (System.nanoTime() - start < ROUND_NANOS) {
                        long key = keys.incrementAndGet();
                        insert.setLong(1, key);
                        insert.setString(2, "kind " + key % 10);
                        insert.setLong(3, key * 31 % 1000);
                        insert.executeUpdate();
                    }
                }
                return null;
            }));
        }
        threads.shutdown();
        for (Future<Object> writer : writers) {
            writer.get();
        }
        return (keys.get() - first) * 1e9 / (System.nanoTime() - start);
    }

    private static void reopen(Path file, TpchData data) throws Exception {
        String url = "jdbc:colonnade:file:" + file;
        double load = Timings.millis(() -> {
            try (Connection connection = DriverManager.getConnection(url + ";files=" + data.folder())) {
                data.load(connection, false, false);
            }
        });
        System.out.printf("TPC-H loaded and closed in %.0f ms; the file has %d MB%n", load, Files.size(file) >> 20);
        String query = data.queries().get(5).sql();
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> Engine.COLONNADE.needs(entry) || Files.isDirectory(Path.of(entry)))
                .collect(Collectors.joining(File.pathSeparator));
        Timings processes = new Timings();
        for (int round = 0; round < ROUNDS; round++) {
            processes.time(() -> new ProcessBuilder(java, "-cp", classPath, FirstQuery.class.getName(), url, query)
                    .inheritIO()
                    .start()
                    .waitFor());
        }
        System.out.printf("A new JVM opens it, answers Q6 and exits in %.0f ms (median)%n", processes.median());
    }

    /** Opens a database and prints the one value that a query gives. */
    static final class FirstQuery {
        public static void main(String[] arguments) throws SQLException {
            long start = System.nanoTime();
            try (Connection connection = DriverManager.getConnection(arguments[0]);
                    Statement statement = connection.createStatement()) {
                long opened = System.nanoTime();
                ResultSet answer = statement.executeQuery(arguments[1]);
                answer.next();
                System.out.println("  " + answer.getString(1) + ": open after " + (opened - start) / 1_000_000
                        + " ms, answered after " + (System.nanoTime() - start) / 1_000_000);
            }
        }
    }
}
