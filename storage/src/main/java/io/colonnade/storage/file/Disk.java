package io.colonnade.storage.file;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where database files are kept. Tests stand in one that loses power or fills up. */
public interface Disk {
    /** An open file. Any thread may use it, and an interrupt neither stops nor closes it. */
    interface File {
        long size() throws IOException;

        void read(long offset, byte[] into) throws IOException;

        void write(long offset, byte[] bytes, int length) throws IOException;

        /** Returns once all that was written before the call would survive a loss of power. */
        void sync() throws IOException;

        void truncate(long size) throws IOException;

        void close() throws IOException;
    }

    /** Something that is equal for all names of one file. A file that is absent is created, if that is asked for. */
    Object identify(Path path, boolean create) throws IOException;

    /** Opens and locks a file, for one writer or for many readers; null if someone else's lock is in the way. */
    @Nullable
    File open(Path path, boolean writable) throws IOException;
}
