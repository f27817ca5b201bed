package io.colonnade.tests.referee;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/**
 * A throwaway PostgreSQL 15 in the C.UTF-8 locale, which lives as long as this JVM: in a container where Docker runs,
 * and otherwise on loopback from local binaries.
 */
public final class Postgres {
    private static final String VERSION = "15";
    private static final List<String> SETTINGS = List.of("fsync=off", "jit=off", "max_parallel_workers_per_gather=0");
    private static final String PASSWORD = UUID.randomUUID().toString();
    private static final AtomicInteger DATABASES = new AtomicInteger();
    private static String address;

    private Postgres() {}

    /** Skips the calling test if there is no way to start a server, or fails it under -Dpostgres.required=true. */
    public static void assumeAvailable() {
        boolean available = binaries().isPresent() || dockerRuns();
        String reason = "needs Docker, or PostgreSQL " + VERSION + "'s binaries (-Dpostgres.bin=DIR)";
        assertTrue(available || !Boolean.getBoolean("postgres.required"), reason);
        assumeTrue(available, reason);
    }

    /** A connection to a new, empty database, in the time zone UTC. */
    public static Connection newDatabase() throws SQLException {
        String name = "db" + DATABASES.incrementAndGet();
        try (Connection admin = connect("postgres");
                Statement statement = admin.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        }
        return connect(name);
    }

    /** Another connection to the database of the given one. */
    public static Connection alongside(Connection first) throws SQLException {
        return connect(first.getCatalog());
    }

    private static Connection connect(String database) throws SQLException {
        Connection connection =
                DriverManager.getConnection("jdbc:postgresql://" + address() + "/" + database, "postgres", PASSWORD);
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET TIME ZONE 'UTC'");
        }
        return connection;
    }

    private static synchronized String address() {
        if (address == null) {
            try {
                address = dockerRuns() ? startContainer() : startLocally();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return address;
    }

    private static Stream<Path> searchPath() {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1)).map(Path::of);
    }

    /** Asking Testcontainers takes seconds where there is no Docker, so its command must be installed first. */
    private static boolean dockerRuns() {
        return searchPath().anyMatch(folder -> Files.isExecutable(folder.resolve("docker")))
                && DockerClientFactory.instance().isDockerAvailable();
    }

    private static Optional<Path> binaries() {
        return Stream.of(
                        System.getProperty("postgres.bin", "/usr/lib/postgresql/" + VERSION + "/bin"),
                        "/usr/pgsql-" + VERSION + "/bin",
                        "/opt/homebrew/opt/postgresql@" + VERSION + "/bin")
                .map(Path::of)
                .filter(folder -> Files.isExecutable(folder.resolve("initdb")))
                .findFirst();
    }

    private static String startContainer() {
        GenericContainer<?> container = new GenericContainer<>("postgres:" + VERSION);
        container.withEnv("POSTGRES_PASSWORD", PASSWORD);
        container.withEnv("POSTGRES_INITDB_ARGS", "--locale=C.UTF-8 --encoding=UTF8");
        container.withCommand("postgres -c " + String.join(" -c ", SETTINGS));
        container.withExposedPorts(5432);
        container.waitingFor(Wait.forLogMessage(".*ready to accept connections.*\\s", 2));
        container.start();
        return container.getHost() + ":" + container.getMappedPort(5432);
    }

    private static String startLocally() throws IOException {
        Path bin =
                binaries().orElseThrow(() -> new IllegalStateException("PostgreSQL " + VERSION + " is not installed"));
        Path home = Files.createTempDirectory("colonnade-postgres");
        Path passwordFile = Files.writeString(home.resolve("password"), PASSWORD);
        if (isRoot()) {
            for (Path owned : List.of(home, passwordFile)) {
                Files.setOwner(
                        owned,
                        home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
            }
        }
        String data = home.resolve("data").toString();
        run(
                home,
                bin + "/initdb",
                "-D",
                data,
                "-U",
                "postgres",
                "-A",
                "password",
                "--pwfile=" + passwordFile,
                "--locale=C.UTF-8",
                "-E",
                "UTF8",
                "--no-sync");
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(home, bin, data)));
        String options = "-h 127.0.0.1 -p " + port + " -k '' -c " + String.join(" -c ", SETTINGS);
        run(home, bin + "/pg_ctl", "start", "-w", "-D", data, "-l", "/dev/null", "-o", options);
        return "127.0.0.1:" + port;
    }

    private static void stop(Path home, Path bin, String data) {
        try {
            run(home, bin + "/pg_ctl", "stop", "-m", "immediate", "-D", data);
            try (Stream<Path> files = Files.walk(home)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isRoot() {
        return System.getProperty("user.name").equals("root");
    }

    /** PostgreSQL refuses to run as root. */
    private static void run(Path folder, String... command) throws IOException {
        List<String> words = new ArrayList<>(isRoot() ? List.of("runuser", "-u", "nobody", "--") : List.of());
        words.addAll(List.of(command));
        Process process = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(command[0] + " failed: " + output);
        }
    }
}
