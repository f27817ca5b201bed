package io.colonnade.tests.durable;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/** Crashes a {@link Workload} again and again, each time going on from what survived. Takes the number of crashes of each kind. */
public final class Crashes {
    private static final String CHECKPOINT_BEGINS = "checkpoint";
    private static final String CHECKPOINT_ENDS = "done";

    record Kills(int commits, int inCheckpoints) {}

    private Crashes() {}

    public static void main(String[] arguments) throws Exception {
        int count = arguments.length == 0 ? 200 : Integer.parseInt(arguments[0]);
        System.out.println(count + " power losses: all " + losePower(1, count) + " commits are whole");
        System.out.println(count + " full disks: all " + fillDisk(1, count) + " commits are whole");
        Path folder = Files.createTempDirectory("colonnade-crashes");
        Kills kills = kill(folder.resolve("killed.db"), count);
        System.out.println(count + " kills, " + kills.inCheckpoints + " of them in a CHECKPOINT: all " + kills.commits
                + " commits are whole");
        Files.delete(folder.resolve("killed.db"));
        Files.delete(folder);
    }

    /** Returns the number of commits, as {@link #fillDisk} does. */
    static int losePower(long seed, int times) throws Exception {
        Random random = new Random(seed);
        int[] acknowledged = new int[Workload.WRITERS];
        SimulatedDisk disk = created();
        try (Workload workload = new Workload()) {
            for (int round = 0; round < times; round++) {
                try (Connection holder = disk.connect()) {
                    disk.losePowerAfter(random.nextInt(random.nextBoolean() ? 60 : 400));
                    requireState(
                            "58030", Workload.write(disk::connect, 15, (writer, step) -> acknowledged[writer] = step));
                    assertFalse(holder.isClosed());
                }
                disk = disk.afterPowerLoss(random);
                try (Connection recovered = new SimulatedDisk(disk.content()).connect()) {
                    workload.verify(recovered, acknowledged);
                }
            }
        }
        return Arrays.stream(acknowledged).sum();
    }

    static int fillDisk(long seed, int times) throws Exception {
        Random random = new Random(seed);
        int[] acknowledged = new int[Workload.WRITERS];
        SimulatedDisk disk = created();
        try (Workload workload = new Workload()) {
            for (int round = 0; round < times; round++) {
                disk = new SimulatedDisk(disk.content());
                try (Connection connection = disk.connect()) {
                    disk.setCapacity(disk.content().length + random.nextInt(400_000));
                    List<SQLException> failures = List.of();
                    for (int tries = 0; failures.isEmpty() && tries < 4; tries++) {
                        failures = Workload.write(disk::connect, 10, (writer, step) -> acknowledged[writer] = step);
                    }
                    requireState("53100", failures);
                    int[] before = acknowledged.clone();
                    workload.verify(connection, acknowledged);
                    assertArrayEquals(before, acknowledged, "a commit that failed took effect");
                    if (random.nextBoolean()) {
                        disk.setCapacity(Integer.MAX_VALUE);
                        assertEquals(
                                List.of(),
                                Workload.write(disk::connect, 3, (writer, step) -> acknowledged[writer] = step));
                    }
                    disk = random.nextBoolean() ? disk : disk.afterPowerLoss(random);
                }
                try (Connection recovered = disk.connect()) {
                    workload.verify(recovered, acknowledged);
                }
            }
        }
        return Arrays.stream(acknowledged).sum();
    }

    /** Every other kill is aimed at a checkpoint. */
    static Kills kill(Path file, int times) throws Exception {
        int inCheckpoints = 0;
        Random random = new Random(times);
        String url = "jdbc:colonnade:file:" + file;
        int[] acknowledged = new int[Workload.WRITERS];
        try (Connection connection = DriverManager.getConnection(url)) {
            Workload.create(connection);
        }
        try (Workload workload = new Workload()) {
            for (int round = 0; round < times; round++) {
                Process process = start(Victim.class, url);
                try (BufferedReader lines = process.inputReader()) {
                    boolean aimed = round % 2 == 1;
                    int left = 1 + random.nextInt(40);
                    int checkpoints = 0;
                    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                        if (line.matches("\\d \\d+")) {
                            acknowledged[line.charAt(0) - '0'] = Integer.parseInt(line.substring(2));
                        } else {
                            assertTrue(line.equals(CHECKPOINT_BEGINS) || line.equals(CHECKPOINT_ENDS), line);
                            checkpoints += line.equals(CHECKPOINT_BEGINS) ? 1 : -1;
                        }
                        if (aimed ? line.equals(CHECKPOINT_BEGINS) : --left == 0) {
                            LockSupport.parkNanos(random.nextInt(aimed ? 5_000_000 : 20_000_000));
                            // Unlike the process's own method, this leaves its last lines to be read.
                            process.toHandle().destroyForcibly();
                        }
                    }
                    inCheckpoints += Math.min(1, checkpoints);
                } finally {
                    process.destroyForcibly().waitFor();
                }
                try (Connection recovered = DriverManager.getConnection(url + (round % 4 == 0 ? "" : ";readonly"))) {
                    workload.verify(recovered, acknowledged);
                }
            }
        }
        return new Kills(Arrays.stream(acknowledged).sum(), inCheckpoints);
    }

    static Process start(Class<?> main, String argument) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName(),
                        argument)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    private static SimulatedDisk created() throws SQLException {
        SimulatedDisk disk = new SimulatedDisk();
        try (Connection connection = disk.connect()) {
            Workload.create(connection);
        }
        return disk;
    }

    private static void requireState(String state, List<SQLException> failures) throws SQLException {
        for (SQLException failure : failures) {
            if (!failure.getSQLState().equals(state)) {
                throw failure;
            }
        }
    }

    /** Writes until it is killed, and prints each commit. */
    static final class Victim implements Workload.Observer {
        public static void main(String[] arguments) throws Exception {
            Workload.write(() -> DriverManager.getConnection(arguments[0]), 10_000, new Victim())
                    .forEach(System.out::println);
        }

        @Override
        public void committed(int writer, int step) {
            System.out.print(writer + " " + step + "\n");
        }

        @Override
        public void checkpointing(boolean begun) {
            System.out.print((begun ? CHECKPOINT_BEGINS : CHECKPOINT_ENDS) + "\n");
        }
    }
}
