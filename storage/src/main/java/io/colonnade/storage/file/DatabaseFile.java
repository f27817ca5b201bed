package io.colonnade.storage.file;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.resource.Heap;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An open database file: a checkpoint's root, a log of the records since, and the blocks that both refer to. Nothing
 * that the header leads to is overwritten. Any thread may read blocks and await records; the other calls take turns.
 */
public final class DatabaseFile {
    private static final int SMALLEST_LOG = 1 << 18;
    private static final int LARGEST_LOG = 1 << 23;

    private final Disk disk;
    private final Path path;
    private final FileErrors errors;
    private final HeaderCopies header;
    private final long sizeAtOpen;
    private volatile Disk.File file;
    private boolean writable;
    private FreeSpace space = new FreeSpace(List.of());
    // Absent until this process's first checkpoint: a log that a crash may have torn is never continued.
    private @Nullable Log log;
    // Ends all writing: after a failed sync nobody knows what the disk holds, and a damaged file is best left alone.
    private volatile @Nullable SqlError failure;

    /** A record in the log, which may not be on disk yet. */
    public final class Ticket {
        private final Log owner;
        private final long number;

        private Ticket(Log owner, long number) {
            this.owner = owner;
            this.number = number;
        }

        public boolean isDurable() {
            return owner.durable() >= number;
        }

        public void await() {
            try {
                owner.sync(number);
            } catch (IOException e) {
                throw fatal(errors.failed("write to", e))
                        .withDetail("Whether the transaction is on disk will show when the database is opened again.");
            }
        }
    }

    /** Opens and locks a file. */
    public DatabaseFile(Disk disk, Path path, boolean writable) {
        this.disk = disk;
        this.path = path;
        this.writable = writable;
        errors = new FileErrors(path);
        file = lock(writable);
        try {
            header = new HeaderCopies(file, errors);
            sizeAtOpen = file.size();
            if (writable) {
                // A killed writer may have left its last commit in the operating system's cache alone.
                file.sync();
            }
        } catch (IOException | SqlError e) {
            close();
            throw e instanceof IOException cause ? errors.failed("read", cause) : (SqlError) e;
        }
    }

    /** As {@link Disk#identify}. */
    public static Object identify(Disk disk, Path path, boolean create) {
        try {
            return disk.identify(path, create);
        } catch (IOException e) {
            FileErrors errors = new FileErrors(path);
            throw e instanceof NoSuchFileException ? errors.absent(create) : errors.failed("open", e);
        }
    }

    /** Tells of damage that opening met and that does no harm. */
    public @Nullable SqlError warning() {
        return header.hadDamagedCopy() ? errors.damagedHeaderCopy() : null;
    }

    public boolean isWritable() {
        return writable;
    }

    /** Trades a reader's lock for the writer's, or else keeps it. */
    public synchronized void makeWritable() {
        close();
        try {
            file = lock(true);
            writable = true;
        } catch (SqlError e) {
            file = lock(false);
            throw e;
        }
        try {
            // Every writer starts with a checkpoint, so one that came between the two locks shows in the header.
            if (!new HeaderCopies(file, errors).current().equals(header.current())) {
                throw new IOException("another process has changed it");
            }
            file.sync();
        } catch (IOException e) {
            throw fatal(errors.failed("open", e));
        }
    }

    /** The root, and then each frame of the log. */
    public List<ByteReader> records() {
        Header current = header.current();
        List<ByteReader> records = new ArrayList<>(List.of(new ByteReader(bytesOf(checked(current.root())))));
        records.addAll(Log.frames(unverifiedBytesOf(checked(current.log())), current.salt()));
        return records;
    }

    /** False for a file that was closed in good order and has not changed since. */
    public boolean hasLog() {
        return logSpace().length() > 0;
    }

    /** The block, if the file as it was opened holds it. */
    public Block checked(Block block) {
        ByteReader.require(
                block.offset() >= Header.FIRST_BLOCK
                        && block.length() >= 0
                        && (block.length() == 0 || block.offset() <= sizeAtOpen - block.length()),
                "it is shorter than its contents");
        return block;
    }

    /** Frees all but these blocks, the root and the log. */
    public void retain(Collection<Block> blocks) {
        List<Block> inUse = new ArrayList<>(blocks);
        inUse.add(header.current().root());
        inUse.add(logSpace());
        space = new FreeSpace(inUse);
    }

    public long bytesInUse() {
        return space.used();
    }

    public boolean isMostlyFree() {
        return space.end() - Header.FIRST_BLOCK > 2 * space.used();
    }

    public <T> T read(Block block, Function<ByteReader, T> reader) {
        try {
            return reader.apply(new ByteReader(bytesOf(block)));
        } catch (RuntimeException e) {
            throw damaged(e);
        }
    }

    public Block write(ByteWriter content) {
        int length = content.size();
        return new Block(place(content.array(), length), length, Block.checksumOf(content.array(), 0, length));
    }

    /** For a block that would not lie in a file of so many bytes of blocks: a copy in an earlier gap, if there is one. */
    public Block movedWithin(long bytes, Block block) {
        if (block.end() <= Header.FIRST_BLOCK + bytes || !space.hasGapBefore(block)) {
            return block;
        }
        return new Block(place(unverifiedBytesOf(block), block.length()), block.length(), block.checksum());
    }

    /** Frees a block that no record refers to. */
    public void discard(Block block) {
        space.giveBack(block.offset(), block.length());
    }

    /** The size of the largest record that the log can take. */
    public int room() {
        return log == null ? 0 : log.room();
    }

    public boolean isLogNearlyFull() {
        return room() <= logSpace().length() / 8;
    }

    /** Adds a record, for which there is {@link #room}. */
    public Ticket append(ByteWriter record, boolean refersToNewBlocks) {
        requireSound();
        Log current = requireNonNull(log);
        return new Ticket(current, current.append(record, refersToNewBlocks));
    }

    /**
     * Makes {@code root} the whole truth, and frees every block that is not in use. All records must be on disk.
     *
     * @param withLog false for a file that is closing
     */
    public void checkpoint(Block root, Collection<Block> inUse, boolean withLog) {
        long salt = ThreadLocalRandom.current().nextLong() | 1;
        Header next =
                new Header(header.current().generation() + 1, root, withLog ? nextLogSpace() : Header.NOTHING, salt);
        try {
            file.sync();
            header.replace(next, file);
            log = withLog ? new Log(file, next) : null;
            retain(inUse);
            if (file.size() > space.end()) {
                file.truncate(space.end());
            }
        } catch (IOException | OutOfMemoryError e) {
            throw fatal(errors.failed("write to", e instanceof IOException cause ? cause : new IOException(e)));
        }
    }

    /** Releases the lock. */
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            // All that was acknowledged has been synced.
        }
    }

    /** The error for a failure to make sense of the file's content. */
    public SqlError damaged(RuntimeException cause) {
        return cause instanceof SqlError error ? error : fatal(errors.damaged(cause));
    }

    private Disk.File lock(boolean exclusive) {
        try {
            Disk.File opened = disk.open(path, exclusive);
            if (opened == null) {
                throw errors.inUse();
            }
            return opened;
        } catch (IOException e) {
            throw errors.failed("open", e);
        }
    }

    private Block logSpace() {
        return header.current().log();
    }

    /** A busy log doubles, as far as the size of the database warrants. */
    private Block nextLogSpace() {
        int length = logSpace().length();
        if (log == null || (isLogNearlyFull() && length < Math.min(LARGEST_LOG, space.used() / 2))) {
            // Writing zeros now reserves the space, and spares each commit's sync the file system's own records.
            length = log == null ? SMALLEST_LOG : 2 * length;
            return new Block(place(new byte[length], length), length, 0);
        }
        return logSpace();
    }

    private long place(byte[] bytes, int length) {
        requireSound();
        long offset = space.take(length);
        try {
            header.bringUpToDate(file);
            file.write(offset, bytes, length);
            return offset;
        } catch (IOException e) {
            space.giveBack(offset, length);
            throw errors.failed("write to", e);
        }
    }

    private byte[] bytesOf(Block block) {
        byte[] bytes = unverifiedBytesOf(block);
        if (Block.checksumOf(bytes, 0, bytes.length) != block.checksum()) {
            throw new ByteReader.Malformed("the block at byte " + block.offset() + " fails its checksum");
        }
        return bytes;
    }

    private byte[] unverifiedBytesOf(Block block) {
        Heap.requireArray(block.length());
        byte[] bytes = new byte[block.length()];
        try {
            synchronized (this) {
                file.read(block.offset(), bytes);
            }
        } catch (IOException e) {
            throw errors.failed("read", e);
        }
        return bytes;
    }

    private SqlError fatal(SqlError error) {
        failure = error;
        return error;
    }

    private void requireSound() {
        SqlError earlier = failure;
        if (earlier != null) {
            throw new SqlError(
                            earlier.state(), "nothing more is written, since earlier: " + earlier.getMessage(), earlier)
                    .withHint("Close every connection to the database, and open it again.");
        }
    }
}
