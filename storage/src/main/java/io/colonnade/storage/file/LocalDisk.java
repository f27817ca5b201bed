package io.colonnade.storage.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The real file system. A {@code FileChannel} would be closed by an interrupt, so bytes go through a
 * {@link RandomAccessFile}, and locks and syncs through an asynchronous channel, which does both on the calling thread.
 */
public final class LocalDisk implements Disk {
    public static final LocalDisk INSTANCE = new LocalDisk();

    // Windows enforces locks, so the locked byte lies where no data does.
    private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;
    // RandomAccessFile copies each call's bytes to native memory.
    private static final int MOST_BYTES_PER_CALL = 1 << 20;

    // On POSIX systems, closing one of these would release the lock that another class loader holds on its file.
    private final Map<Path, AsynchronousFileChannel> unclosable = new HashMap<>();

    private final Set<Object> held = ConcurrentHashMap.newKeySet();

    private LocalDisk() {}

    /** Whether a database has this file open. Closing any other handle on it would release that database's lock. */
    public boolean isOpen(Path path) throws IOException {
        return !held.isEmpty() && Files.isRegularFile(path) && held.contains(identify(path, false));
    }

    @Override
    public Object identify(Path path, boolean create) throws IOException {
        if (create && !Files.exists(path)) {
            try {
                syncFolder(Files.createFile(path).toRealPath());
            } catch (FileAlreadyExistsException e) {
                // Another process was quicker, and the lock decides between us.
            }
        }
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw new IOException("it is not a regular file");
        }
        return attributes.fileKey() == null ? path.toRealPath() : attributes.fileKey();
    }

    @Override
    public synchronized @Nullable File open(Path path, boolean writable) throws IOException {
        AsynchronousFileChannel earlier = unclosable.remove(path);
        if (earlier != null && lock(path, earlier, false)) {
            earlier.close();
        } else if (earlier != null) {
            return null;
        }
        AsynchronousFileChannel channel = writable
                ? AsynchronousFileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)
                : AsynchronousFileChannel.open(path, StandardOpenOption.READ);
        try {
            return lock(path, channel, writable)
                    ? new LocalFile(
                            identify(path, false), new RandomAccessFile(path.toFile(), writable ? "rw" : "r"), channel)
                    : null;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** A channel that does not get the lock is disposed of. */
    private boolean lock(Path path, AsynchronousFileChannel channel, boolean exclusive) throws IOException {
        try {
            if (channel.tryLock(LOCKED_BYTE, 1, !exclusive) != null) {
                return true;
            }
            channel.close();
        } catch (OverlappingFileLockException e) {
            unclosable.put(path, channel);
        }
        return false;
    }

    private static void syncFolder(Path file) {
        try (AsynchronousFileChannel folder = AsynchronousFileChannel.open(requireNonNull(file.getParent()))) {
            folder.force(true);
        } catch (IOException e) {
            // Windows cannot open a folder, and has no need to.
        }
    }

    private final class LocalFile implements File {
        private final Object identity;
        private final RandomAccessFile content;
        private final AsynchronousFileChannel channel;

        LocalFile(Object identity, RandomAccessFile content, AsynchronousFileChannel channel) {
            this.identity = identity;
            this.content = content;
            this.channel = channel;
            held.add(identity);
        }

        @Override
        public synchronized long size() throws IOException {
            return content.length();
        }

        @Override
        public synchronized void read(long offset, byte[] into) throws IOException {
            content.seek(offset);
            for (int done = 0, step; done < into.length; done += step) {
                step = Math.min(MOST_BYTES_PER_CALL, into.length - done);
                content.readFully(into, done, step);
            }
        }

        @Override
        public synchronized void write(long offset, byte[] bytes, int length) throws IOException {
            content.seek(offset);
            for (int done = 0, step; done < length; done += step) {
                step = Math.min(MOST_BYTES_PER_CALL, length - done);
                content.write(bytes, done, step);
            }
        }

        @Override
        public void sync() throws IOException {
            channel.force(false);
        }

        @Override
        public synchronized void truncate(long size) throws IOException {
            content.setLength(size);
        }

        @Override
        public synchronized void close() throws IOException {
            try (channel) {
                content.close();
            } finally {
                held.remove(identity);
            }
        }
    }
}
