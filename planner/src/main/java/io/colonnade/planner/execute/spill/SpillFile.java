package io.colonnade.planner.execute.spill;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.resource.Cancellation;
import io.colonnade.resource.Heap;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One operator's temporary file, in a folder that only this user can enter. It goes when the execution's memory does. */
final class SpillFile {
    /** What an operator holds for its rows: a copy in pieces, a whole one and the text of keys; and a table or an order. */
    private static final int HELD_PER_BYTE = 3;

    private static final int HELD_PER_ROW = 48;
    private static final long LEAST_ALLOWANCE = 1 << 18;
    private static final int PARTS_WHEN_FORCED = 4;

    private final Execution execution;
    private final AtomicLong length = new AtomicLong();
    private final AtomicLong rowsWritten = new AtomicLong();
    private @Nullable FileChannel channel;
    private @Nullable Path folder;
    private long mostBytes;

    SpillFile(Execution execution) {
        this.execution = execution;
        execution.memory().onClose(this::close);
    }

    /** About how much memory an operator takes for rows of so many bytes. */
    static long workingBytes(long bytes, long rows) {
        return HELD_PER_BYTE * bytes + HELD_PER_ROW * rows;
    }

    /** The most {@link #workingBytes} that the operator should take on at a time. */
    long allowance() {
        return execution.context().forcesSpilling()
                ? 1 + workingBytes(length.get(), rowsWritten.get()) / PARTS_WHEN_FORCED
                : Math.max(LEAST_ALLOWANCE, execution.memory().free() / 2);
    }

    long length() {
        return length.get();
    }

    /** Several threads may write at once. */
    Block write(Batch batch, int columnCount) {
        execution.checkCancelled();
        ByteBuffer bytes = BlockFormat.write(batch, columnCount);
        long start = length.getAndAdd(bytes.limit());
        rowsWritten.addAndGet(batch.size());
        try {
            FileChannel file = channel(start + bytes.limit());
            while (bytes.hasRemaining()) {
                file.write(bytes, start + bytes.position());
            }
            return new Stored(file, start, bytes.limit(), batch.size(), columnCount);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private synchronized FileChannel channel(long end) throws IOException {
        if (channel == null) {
            Path made = Files.createTempDirectory("colonnade-");
            folder = made;
            mostBytes = made.toFile().getUsableSpace() / 2;
            channel = FileChannel.open(
                    made.resolve("rows"),
                    StandardOpenOption.CREATE_NEW,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            // Where an open file needs no name, as on Unix, not even a crash leaves anything behind.
            folder = made.toFile().delete() ? null : made;
        }
        if (end > mostBytes) {
            throw new SqlError(SqlState.DISK_FULL, "temporary file would take over half of the free disk space")
                    .withHint("The system property java.io.tmpdir chooses the disk.");
        }
        return channel;
    }

    private synchronized void close() {
        try {
            if (channel != null) {
                channel.close();
            }
            if (folder != null) {
                Files.deleteIfExists(folder);
            }
        } catch (IOException e) {
            // The statement's outcome stands, and all that can be left is an empty folder.
        }
    }

    private static SqlError failure(IOException cause) {
        return cause instanceof ClosedChannelException
                ? Cancellation.interrupted(cause)
                : new SqlError(SqlState.IO_ERROR, "could not use a temporary file: " + cause, cause);
    }

    private final class Stored extends Block {
        private final FileChannel file;
        private final long start;
        private final int columnCount;

        Stored(FileChannel file, long start, int bytes, int rows, int columnCount) {
            super(rows, bytes);
            this.file = file;
            this.start = start;
            this.columnCount = columnCount;
        }

        @Override
        Vector[] read() {
            execution.checkCancelled();
            Heap.requireArray(bytes);
            ByteBuffer in = ByteBuffer.allocate((int) bytes);
            try {
                while (in.hasRemaining()) {
                    if (file.read(in, start + in.position()) < 0) {
                        throw new IOException("it ends too early");
                    }
                }
            } catch (IOException e) {
                throw failure(e);
            }
            return BlockFormat.read(in.flip(), columnCount, rows);
        }
    }
}
