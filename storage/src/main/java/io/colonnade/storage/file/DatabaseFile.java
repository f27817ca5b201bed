package io.colonnade.storage.file;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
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
    private volatile Disk.File file;
    private boolean writable;
    private Header header = Header.EMPTY;
    private final boolean[] staleCopies = new boolean[Header.COPIES];
    private FreeSpace space = new FreeSpace(List.of());
    private long sizeAtOpen;
    // Absent until this process's first checkpoint: a log that a crash may have torn is never continued.
    private @Nullable Log log;
    private volatile @Nullable IOException failure;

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
                failure = e;
                throw failed("write to", e)
                        .withDetail("Whether the transaction is on disk will show when the database is opened again.");
            }
        }
    }

    /** Opens and locks a file. An empty one becomes an empty database. */
    public DatabaseFile(Disk disk, Path path, boolean writable) {
        this.disk = disk;
        this.path = path;
        this.writable = writable;
        file = lock(writable);
        try {
            header = readHeader();
            if (writable) {
                // A killed writer may have left its last commit in the operating system's cache alone.
                file.sync();
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e instanceof IOException cause ? failed("read", cause) : damaged((RuntimeException) e);
        }
    }

    /** As {@link Disk#identify}. */
    public static Object identify(Disk disk, Path path, boolean create) {
        try {
            return disk.identify(path, create);
        } catch (NoSuchFileException e) {
            throw new SqlError(
                    SqlState.INVALID_CATALOG_NAME,
                    (create ? "the folder of database file \"" : "database file \"") + path + "\" does not exist",
                    e);
        } catch (IOException e) {
            throw failed("open", path, e);
        }
    }

    public boolean isWritable() {
        return writable;
    }

    /** Trades a reader's lock for the writer's. */
    public void makeWritable() {
        close();
        try {
            file = lock(true);
            writable = true;
        } catch (SqlError e) {
            file = lock(false);
            throw e;
        } finally {
            requireUnchanged();
        }
    }

    /** The root, and then each frame of the log. */
    public List<ByteReader> records() {
        List<ByteReader> records = new ArrayList<>(List.of(new ByteReader(bytesOf(checked(header.root())))));
        records.addAll(Log.frames(unverifiedBytesOf(checked(header.log())), header.salt()));
        return records;
    }

    /** Whether the last writer ended without a closing checkpoint. */
    public boolean hasLog() {
        return header.log().length() > 0;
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
        inUse.add(header.root());
        inUse.add(header.log());
        space = new FreeSpace(inUse);
    }

    public long bytesInUse() {
        return space.used();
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

    public boolean isMostlyFree() {
        return space.end() - Header.FIRST_BLOCK > 2 * space.used();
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
        return room() <= header.log().length() / 8;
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
        Block logSpace = withLog ? spaceForLog() : Header.NOTHING;
        Header next = new Header(
                header.generation() + 1,
                root,
                logSpace,
                ThreadLocalRandom.current().nextLong() | 1);
        try {
            file.sync();
            Arrays.fill(staleCopies, true);
            writeStaleCopies(next);
            header = next;
            log = withLog ? new Log(file, next) : null;
            retain(inUse);
            if (file.size() > space.end()) {
                file.truncate(space.end());
            }
        } catch (IOException | OutOfMemoryError e) {
            failure = e instanceof IOException cause ? cause : new IOException(e);
            throw failed("write to", failure);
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

    /** The error for content that could not be read. */
    public SqlError damaged(RuntimeException cause) {
        if (cause instanceof SqlError error) {
            return error;
        }
        String what = cause instanceof ByteReader.Malformed ? cause.getMessage() : "its contents contradict each other";
        return new SqlError(SqlState.DATA_CORRUPTED, "database file \"" + path + "\" is damaged: " + what, cause)
                .withHint("Restore it from a copy.");
    }

    private Disk.File lock(boolean exclusive) {
        try {
            Disk.File opened = disk.open(path, exclusive);
            if (opened == null) {
                throw new SqlError(
                                SqlState.OBJECT_IN_USE, "database file \"" + path + "\" is in use by another process")
                        .withHint("One process may write to a file, or several may open it with the option readonly.");
            }
            return opened;
        } catch (IOException e) {
            throw failed("open", e);
        }
    }

    // Every writer starts with a checkpoint, so one that came between the two locks shows in the header.
    private void requireUnchanged() {
        try {
            if (!readHeader().equals(header)) {
                throw new IOException("another process has changed it");
            }
        } catch (IOException e) {
            failure = e;
            throw failed("open", e);
        }
    }

    private Header readHeader() throws IOException {
        sizeAtOpen = file.size();
        byte[][] copies = new byte[Header.COPIES][];
        Header newest = null;
        for (int i = 0; i < copies.length; i++) {
            long offset = (long) i * Header.COPY_SPACING;
            byte[] present = new byte[(int) Math.max(0, Math.min(Header.BYTES, sizeAtOpen - offset))];
            file.read(offset, present);
            copies[i] = Arrays.copyOf(present, Header.BYTES);
            if (Header.isWhole(copies[i])) {
                requireKnownFormat(copies[i]);
                Header copy = Header.of(copies[i]);
                newest = newest == null || copy.generation() > newest.generation() ? copy : newest;
            }
        }
        if (newest == null && !isUnfinishedCreation(copies[0])) {
            if (!Header.hasMagic(copies[0]) && !Header.hasMagic(copies[1])) {
                throw new SqlError(SqlState.CONNECTION_REJECTED, "\"" + path + "\" is not a Colonnade database file");
            }
            requireKnownFormat(copies[Header.hasMagic(copies[0]) ? 0 : 1]);
            throw new ByteReader.Malformed("its header fails its checksum");
        }
        newest = newest == null ? Header.EMPTY : newest;
        for (int i = 0; i < copies.length; i++) {
            staleCopies[i] = !Arrays.equals(copies[i], newest.toBytes());
        }
        return newest;
    }

    private void requireKnownFormat(byte[] copy) {
        if (Header.formatOf(copy) != Header.FORMAT) {
            throw new SqlError(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "database file \"" + path + "\" has format " + Header.formatOf(copy)
                                    + ", and this version of Colonnade reads format " + Header.FORMAT)
                    .withHint("Open it with a newer version.");
        }
    }

    /** Whether the file holds nothing but parts of an empty database's first header. */
    private boolean isUnfinishedCreation(byte[] first) {
        byte[] intended = Header.EMPTY.toBytes();
        for (int i = 0; i < first.length; i++) {
            if (first[i] != 0 && first[i] != intended[i]) {
                return false;
            }
        }
        return sizeAtOpen <= Header.BYTES;
    }

    private void writeStaleCopies(Header current) throws IOException {
        for (int i = 0; i < staleCopies.length; i++) {
            if (staleCopies[i]) {
                file.write((long) i * Header.COPY_SPACING, current.toBytes(), Header.BYTES);
                file.sync();
                staleCopies[i] = false;
            }
        }
    }

    /** A busy log doubles, as far as the size of the database warrants. */
    private Block spaceForLog() {
        int length = header.log().length();
        if (log == null || (isLogNearlyFull() && length < Math.min(LARGEST_LOG, space.used() / 2))) {
            // Writing zeros now reserves the space, and spares each commit's sync the file system's own records.
            length = log == null ? SMALLEST_LOG : 2 * length;
            return new Block(place(new byte[length], length), length, 0);
        }
        return header.log();
    }

    private long place(byte[] bytes, int length) {
        requireSound();
        long offset = space.take(length);
        try {
            // An outdated copy of the header may lead to the space that is free now.
            writeStaleCopies(header);
            file.write(offset, bytes, length);
            return offset;
        } catch (IOException e) {
            space.giveBack(offset, length);
            throw failed("write to", e);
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
        byte[] bytes = new byte[block.length()];
        try {
            file.read(block.offset(), bytes);
        } catch (IOException e) {
            throw failed("read", e);
        }
        return bytes;
    }

    // After a failed sync nobody knows what the disk holds, and a second one may falsely succeed.
    private void requireSound() {
        IOException earlier = failure;
        if (earlier != null) {
            throw failed("write to", earlier)
                    .withHint("An earlier write failed. Close every connection to the database, and open it again.");
        }
    }

    private SqlError failed(String verb, IOException cause) {
        return failed(verb, path, cause);
    }

    private static SqlError failed(String verb, Path path, IOException cause) {
        String reason =
                cause instanceof AccessDeniedException ? "Permission denied" : String.valueOf(cause.getMessage());
        boolean full = reason.contains("No space left") || reason.contains("not enough space");
        return new SqlError(
                full ? SqlState.DISK_FULL : SqlState.IO_ERROR,
                "could not " + verb + " database file \"" + path + "\": " + reason,
                cause);
    }
}
