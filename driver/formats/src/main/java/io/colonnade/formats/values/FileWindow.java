package io.colonnade.formats.values;

import io.colonnade.planner.files.DataFile;
import io.colonnade.resource.Heap;
import java.nio.ByteBuffer;
import java.util.Objects;

/** A stretch of a file, read in large steps by someone who mostly moves forward. */
public final class FileWindow {
    /** Spare bytes after every slice, so that a reader may load a whole long at its end. */
    public static final int SLACK = Long.BYTES;

    private static final int STEP = 1 << 17;

    private final DataFile file;
    private final long start;
    private final long length;
    private byte[] bytes = new byte[SLACK];
    private long loadedFrom;
    private long loadedTo;
    private long expectedEnd;

    public FileWindow(DataFile file, long start, long length) {
        file.requireWithin(start, length);
        this.file = file;
        this.start = start;
        this.length = length;
    }

    /** Reads no further ahead than this, where the stretch's own end is only a bound. */
    public void expect(long end) {
        expectedEnd = end;
    }

    /** Some of the stretch's bytes, which hold until the next call. */
    public ByteBuffer slice(long from, int count) {
        Objects.checkFromIndexSize(from, count, length);
        if (from < loadedFrom || from + count > loadedTo) {
            long step = from < expectedEnd ? Math.min(STEP, expectedEnd - from) : STEP;
            int size = (int) Math.min(Math.max(count, step), length - from);
            if (bytes.length - SLACK < size) {
                Heap.requireArray(size);
                bytes = new byte[size + SLACK];
            }
            file.read(start + from, bytes, 0, size);
            loadedFrom = from;
            loadedTo = from + size;
        }
        return ByteBuffer.wrap(bytes).slice((int) (from - loadedFrom), count);
    }
}
