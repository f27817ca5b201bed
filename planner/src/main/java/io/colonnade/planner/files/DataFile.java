package io.colonnade.planner.files;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.resource.Heap;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One version of a file. It is opened anew for each read, so a result that is abandoned holds no handle, and a read
 * fails if the file has changed since it was found.
 */
public final class DataFile {
    private static final int STREAM_BUFFER = 1 << 18;
    private static final int LARGEST_READ = 1 << 16;
    private static final long COARSEST_CLOCK_MILLIS = 2000;

    private final String name;
    private final Version version;

    private record Version(
            Path path,
            long size,
            FileTime modified,
            @Nullable Object key) {
        static Version of(Path path) throws IOException {
            BasicFileAttributes facts = Files.readAttributes(path, BasicFileAttributes.class);
            return new Version(path, facts.size(), facts.lastModifiedTime(), facts.fileKey());
        }
    }

    DataFile(String name, Path path) throws IOException {
        this.name = name;
        version = Version.of(path);
    }

    /** As SQL named it. */
    public String name() {
        return name;
    }

    public long size() {
        return version.size();
    }

    /** Equal for as long as the content is; null if the file is so new that its time might not show another write. */
    public @Nullable Object identity() {
        return System.currentTimeMillis() - version.modified().toMillis() > COARSEST_CLOCK_MILLIS ? version : null;
    }

    public byte[] read(long position, int length) {
        requireWithin(position, length);
        Heap.requireArray(length);
        byte[] bytes = new byte[length];
        read(position, bytes, 0, length);
        return bytes;
    }

    public void read(long position, byte[] into, int from, int length) {
        requireWithin(position, length);
        try (RandomAccessFile file = new RandomAccessFile(version.path().toFile(), "r")) {
            if (!Version.of(version.path()).equals(version)) {
                throw new SqlError(SqlState.IO_ERROR, "the file \"" + name + "\" changed while it was being read");
            }
            file.seek(position);
            for (int done = 0; done < length; done += LARGEST_READ) {
                file.readFully(into, from + done, Math.min(LARGEST_READ, length - done));
            }
        } catch (IOException e) {
            throw new SqlError(SqlState.IO_ERROR, "could not read file \"" + name + "\": " + e.getMessage(), e);
        }
    }

    /** Fails unless the file has these bytes, so that a damaged length allocates nothing. */
    public void requireWithin(long position, long length) {
        if (position < 0 || length < 0 || length > size() - position) {
            throw damaged(name, "it is cut short", null);
        }
    }

    /** All the bytes. It need not be closed. */
    public InputStream stream() {
        return new BufferedInputStream(new Bytes(), (int) Math.min(size() + 1, STREAM_BUFFER));
    }

    /** Does some reading, and reports whatever a library throws as damage to the file. */
    public static <T> T guarded(String name, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (SqlError e) {
            throw e;
        } catch (RuntimeException e) {
            throw damaged(name, e.getMessage() == null ? e.toString() : e.getMessage(), e);
        }
    }

    public static SqlError damaged(String name, String fault, @Nullable Throwable cause) {
        return new SqlError(SqlState.BAD_COPY_FILE_FORMAT, "\"" + name + "\" is damaged: " + fault, cause);
    }

    private final class Bytes extends InputStream {
        private long position;

        @Override
        public int read() {
            return position == size() ? -1 : DataFile.this.read(position++, 1)[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int from, int length) {
            int count = (int) Math.min(length, size() - position);
            DataFile.this.read(position, into, from, count);
            position += count;
            return count == 0 && length > 0 ? -1 : count;
        }

        // The gzip reader asks this to learn whether another member follows.
        @Override
        public int available() {
            return (int) Math.min(size() - position, Integer.MAX_VALUE);
        }
    }
}
