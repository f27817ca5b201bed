package io.colonnade.tests.durable;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.colonnade.storage.file.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/** A disk with one file on it, which can fill up, and can lose power along with the writes that were not synced. */
public final class SimulatedDisk implements Disk {
    private static final int SECTOR = 512;

    /** Null bytes stand for a truncation. */
    private record Write(int offset, byte[] bytes) {}

    private final Deque<Write> unsynced = new ArrayDeque<>();
    private final Image current;
    private final Image synced;
    private long capacity = Integer.MAX_VALUE;
    private long callsLeft = Long.MAX_VALUE;
    private long bytesRead;
    private long bytesWritten;
    private long syncedWrites;
    private int syncs;
    private boolean holdsSyncs;

    private static final class Image {
        byte[] bytes;
        int size;

        Image(byte[] content) {
            bytes = content.clone();
            size = content.length;
        }

        void resize(int newSize) {
            if (newSize > bytes.length) {
                bytes = Arrays.copyOf(bytes, Math.max(newSize, 2 * bytes.length));
            }
            Arrays.fill(bytes, Math.min(newSize, size), size, (byte) 0);
            size = newSize;
        }

        void apply(Write write) {
            resize(write.bytes == null ? write.offset : Math.max(size, write.offset + write.bytes.length));
            if (write.bytes != null) {
                System.arraycopy(write.bytes, 0, bytes, write.offset, write.bytes.length);
            }
        }

        byte[] content() {
            return Arrays.copyOf(bytes, size);
        }
    }

    public SimulatedDisk() {
        this(new byte[0]);
    }

    public SimulatedDisk(byte[] content) {
        current = new Image(content);
        synced = new Image(content);
    }

    public Connection connect() throws SQLException {
        return connect("");
    }

    public Connection connect(String options) throws SQLException {
        Properties properties = new Properties();
        properties.put(Disk.class.getName(), this);
        return DriverManager.getConnection("jdbc:colonnade:file:simulated.db" + options, properties);
    }

    public synchronized byte[] content() {
        return current.content();
    }

    synchronized void setCapacity(long bytes) {
        capacity = bytes;
    }

    /** Every write, sync and truncation after so many fails. */
    synchronized void losePowerAfter(long calls) {
        callsLeft = calls;
    }

    /** While this is on, a sync does not return. */
    synchronized void holdSyncs(boolean hold) {
        holdsSyncs = hold;
        notifyAll();
    }

    synchronized long bytesRead() {
        return bytesRead;
    }

    synchronized long bytesWritten() {
        return bytesWritten;
    }

    synchronized int syncs() {
        return syncs;
    }

    /** The disk as a restart finds it. Each unsynced write is whole, absent, or in part absent and garbled. */
    synchronized SimulatedDisk afterPowerLoss(Random random) {
        callsLeft = 0;
        Image found = new Image(synced.content());
        for (Write write : unsynced) {
            int fate = random.nextInt(3);
            if (fate == 0) {
                found.apply(write);
            } else if (fate == 1 && write.bytes != null) {
                tear(write, found, random);
            }
        }
        return new SimulatedDisk(found.content());
    }

    private static void tear(Write write, Image image, Random random) {
        for (int from = 0, to; from < write.bytes.length; from = to) {
            to = Math.min(write.bytes.length, from + 1 + random.nextInt(random.nextBoolean() ? 40 : 8 * SECTOR));
            byte[] part = Arrays.copyOfRange(write.bytes, from, to);
            // A file system shows nothing but zeros past a file's old end.
            if (random.nextInt(4) == 0 && write.offset + to <= image.size) {
                random.nextBytes(part);
            }
            if (random.nextBoolean()) {
                image.apply(new Write(write.offset + from, part));
            }
        }
    }

    @Override
    public Object identify(Path path, boolean create) {
        return this;
    }

    @Override
    public Disk.File open(Path path, boolean writable) {
        return new Disk.File() {
            @Override
            public long size() {
                synchronized (SimulatedDisk.this) {
                    return current.size;
                }
            }

            @Override
            public void read(long offset, byte[] into) throws IOException {
                synchronized (SimulatedDisk.this) {
                    if (into.length > 0 && offset + into.length > current.size) {
                        throw new java.io.EOFException();
                    } else if (into.length > 0) {
                        System.arraycopy(current.bytes, (int) offset, into, 0, into.length);
                    }
                    bytesRead += into.length;
                }
            }

            @Override
            public void write(long offset, byte[] bytes, int length) throws IOException {
                synchronized (SimulatedDisk.this) {
                    int fits = (int) Math.max(0, Math.min(length, Math.max(capacity, current.size) - offset));
                    if (fits > 0) {
                        change(new Write((int) offset, Arrays.copyOf(bytes, fits)));
                    }
                    bytesWritten += fits;
                    if (fits < length) {
                        throw new IOException("No space left on device");
                    }
                }
            }

            @Override
            public void sync() throws IOException {
                long covered;
                synchronized (SimulatedDisk.this) {
                    covered = syncedWrites + unsynced.size();
                }
                // A real sync takes time, in which other threads write.
                LockSupport.parkNanos(1);
                synchronized (SimulatedDisk.this) {
                    while (holdsSyncs) {
                        assertDoesNotThrow(() -> SimulatedDisk.this.wait());
                    }
                    requirePower();
                    syncs++;
                    for (; syncedWrites < covered; syncedWrites++) {
                        synced.apply(unsynced.removeFirst());
                    }
                }
            }

            @Override
            public void truncate(long size) throws IOException {
                synchronized (SimulatedDisk.this) {
                    change(new Write((int) size, null));
                }
            }

            @Override
            public void close() {}
        };
    }

    private void change(Write write) throws IOException {
        requirePower();
        current.apply(write);
        unsynced.add(write);
    }

    private void requirePower() throws IOException {
        if (callsLeft <= 0) {
            throw new IOException("the power is off");
        }
        callsLeft--;
    }
}
