package io.colonnade.storage.file;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The write-ahead log between two checkpoints, in space that is already allotted. Records that wait together go into
 * one frame and share its sync. A frame is written only after the one before it is on disk, so a crash can tear none
 * but the last.
 */
final class Log {
    // The salt, then the checksum and the length in one word.
    private static final int FRAME_HEADER = 2 * Long.BYTES;

    private final Disk.File file;
    private final Header header;
    private ByteWriter waiting = new ByteWriter();
    private boolean waitsForBlocks;
    private int room;
    private int written;
    private long appended;
    private volatile long durable;
    private boolean flushing;
    private @Nullable IOException failure;

    Log(Disk.File file, Header header) {
        this.file = file;
        this.header = header;
        room = header.log().length();
    }

    /** The contents of the whole frames in a log's space. */
    static List<ByteReader> frames(byte[] space, long salt) {
        List<ByteReader> frames = new ArrayList<>();
        int at = 0;
        for (int length = frameLength(space, at, salt); length >= 0; length = frameLength(space, at, salt)) {
            frames.add(new ByteReader(space, at + FRAME_HEADER, length));
            at += FRAME_HEADER + length;
        }
        for (int later = at + 1; later < space.length; later++) {
            ByteReader.require(
                    space[later] != (byte) salt || frameLength(space, later, salt) < 0,
                    "a record in the middle of its log fails its checksum");
        }
        return frames;
    }

    private static int frameLength(byte[] space, int at, long salt) {
        if (space.length - at < FRAME_HEADER) {
            return -1;
        }
        ByteReader in = new ByteReader(space, at, FRAME_HEADER);
        boolean salted = in.word() == salt;
        long word = in.word();
        int length = (int) (word >>> Integer.SIZE);
        return salted
                        && length > 0
                        && length <= space.length - at - FRAME_HEADER
                        && (int) word == Block.checksumOf(space, at + FRAME_HEADER, length)
                ? length
                : -1;
    }

    /** The size of the largest record that still fits. */
    synchronized int room() {
        return room - FRAME_HEADER;
    }

    /** Returns the record's number. If it refers to new blocks, they reach the disk before it does. */
    synchronized long append(ByteWriter record, boolean afterBlocks) {
        waiting.append(record);
        room -= FRAME_HEADER + record.size();
        waitsForBlocks |= afterBlocks;
        return ++appended;
    }

    /** The number of the last record that is on disk. */
    long durable() {
        return durable;
    }

    /** Returns once a record is on disk. An interrupt is kept for later, since the commit can no longer be undone. */
    void sync(long record) throws IOException {
        ByteWriter records;
        boolean blocksFirst;
        long last;
        synchronized (this) {
            awaitTurn(record);
            if (durable >= record) {
                return;
            } else if (failure != null) {
                throw failure;
            }
            records = waiting;
            waiting = new ByteWriter();
            blocksFirst = waitsForBlocks;
            waitsForBlocks = false;
            last = appended;
            flushing = true;
        }
        try {
            writeFrame(records, blocksFirst);
            finishFlush(last, null);
        } catch (IOException | RuntimeException | Error e) {
            IOException cause = e instanceof IOException known ? known : new IOException(e);
            finishFlush(durable, cause);
            throw cause;
        }
    }

    private void awaitTurn(long record) {
        boolean interrupted = false;
        while (flushing && durable < record) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void writeFrame(ByteWriter records, boolean blocksFirst) throws IOException {
        if (blocksFirst) {
            file.sync();
        }
        long checksum = Integer.toUnsignedLong(Block.checksumOf(records.array(), 0, records.size()));
        ByteWriter frame = new ByteWriter()
                .word(header.salt())
                .word((long) records.size() << Integer.SIZE | checksum)
                .append(records);
        file.write(header.log().offset() + written, frame.array(), frame.size());
        written += frame.size();
        file.sync();
    }

    private synchronized void finishFlush(long last, @Nullable IOException cause) {
        durable = last;
        failure = cause;
        flushing = false;
        notifyAll();
    }
}
