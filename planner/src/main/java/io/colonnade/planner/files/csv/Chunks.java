package io.colonnade.planner.files.csv;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.resource.Heap;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a text in chunks of whole records. Finding a chunk's end needs its start, so that much is serial; it is
 * many times quicker than parsing. Text that cannot be read from the middle is one piece of many chunks.
 */
final class Chunks {
    /** Spare bytes after a chunk, so that it can be read in whole blocks. */
    static final int SLACK = 64;

    private static final int SIZE = 1 << 19;

    final CsvText text;
    final Dialect dialect;
    /** Where the first record starts. */
    final long start;

    private final RecordEnds ends;
    private final long[] starts;
    private int known;
    private long searchedInVain;

    /** One thread's buffer. */
    static final class Chunk {
        byte[] bytes = {};
        int length;
        long offset;
        /** Whether the text is known to be {@link StoredText#isPlain} and to have no quote. */
        boolean bare;

        private @Nullable InputStream stream;
        private int filled;
        private boolean last;
    }

    Chunks(CsvText text, Dialect dialect, long start) {
        this.text = text;
        this.dialect = dialect;
        this.start = start;
        ends = new RecordEnds(dialect);
        starts = new long[text.isSeekable() ? Math.toIntExact((text.file.size() - start) / SIZE + 2) : 2];
        starts[0] = start;
    }

    int count() {
        return starts.length - 1;
    }

    /** Reads the first chunk of a piece, which may be empty. */
    void seek(int piece, Chunk chunk) {
        if (!text.isSeekable()) {
            try {
                chunk.stream = text.from(start);
            } catch (IOException e) {
                throw text.unreadable(e);
            }
            chunk.offset = start;
            chunk.length = 0;
            chunk.filled = 0;
            chunk.last = false;
            return;
        }
        chunk.last = true;
        synchronized (this) {
            while (known <= piece) {
                long end = Math.min(text.file.size(), start + (known + 1L) * SIZE);
                // A record that has outgrown its chunk is looked at again only when twice as much can be read.
                boolean tooSoon = end < text.file.size() && end - starts[known] < 2 * searchedInVain;
                load(chunk, starts[known], tooSoon ? starts[known] : end);
                if (!tooSoon) {
                    cut(chunk, end == text.file.size());
                    searchedInVain = chunk.length == 0 ? end - starts[known] : 0;
                }
                starts[++known] = chunk.offset + chunk.length;
                if (known > piece) {
                    return;
                }
            }
        }
        load(chunk, starts[piece], starts[piece + 1]);
    }

    /** Reads the piece's next chunk, if it has one. */
    boolean advance(Chunk chunk) {
        if (chunk.last) {
            return false;
        }
        int carried = chunk.filled - chunk.length;
        System.arraycopy(chunk.bytes, chunk.length, chunk.bytes, 0, carried);
        chunk.offset += chunk.length;
        int wanted = Math.max(SIZE, carried);
        reserve(chunk, carried + wanted);
        try {
            chunk.filled = carried + requireNonNull(chunk.stream).readNBytes(chunk.bytes, carried, wanted);
        } catch (IOException e) {
            throw text.unreadable(e);
        }
        chunk.length = chunk.filled;
        chunk.last = chunk.filled < carried + wanted;
        chunk.bare = ends.isBare(chunk.bytes, chunk.length);
        cut(chunk, chunk.last);
        return true;
    }

    private void load(Chunk chunk, long from, long to) {
        chunk.offset = from;
        chunk.length = (int) (to - from);
        reserve(chunk, chunk.length);
        text.file.read(from, chunk.bytes, 0, chunk.length);
        chunk.bare = ends.isBare(chunk.bytes, chunk.length);
    }

    private void reserve(Chunk chunk, int size) {
        if (chunk.bytes.length < size + SLACK) {
            try {
                Heap.requireArray(size);
            } catch (SqlError e) {
                throw size <= 2 * SIZE
                        ? e
                        : placed(e, chunk.offset)
                                .withHint(
                                        "The record that starts here is very long. A quote in it may never be closed.");
            }
            chunk.bytes = Arrays.copyOf(chunk.bytes, size + size / 8 + SLACK);
        }
    }

    /** Shortens a chunk to its whole records. */
    private void cut(Chunk chunk, boolean endOfText) {
        RecordEnds.Last last = ends.last(chunk.bytes, chunk.length, chunk.bare);
        int end = last.end();
        boolean tooLong = chunk.length - end > Dialect.LONGEST_RECORD;
        if (last.openQuote() != RecordEnds.NONE && (endOfText || tooLong)) {
            throw placed(
                            new SqlError(SqlState.BAD_COPY_FILE_FORMAT, "unterminated CSV quoted field"),
                            chunk.offset + last.openQuote())
                    .withHint(
                            "A quote that starts a field must be closed. The option quote names another character for it.");
        } else if (tooLong) {
            throw placed(Dialect.recordTooLong(), chunk.offset + end);
        }
        chunk.length = endOfText ? chunk.length : end;
    }

    private SqlError placed(SqlError error, long offset) {
        return error.withDetail("File \"" + text.file.name() + "\", line " + text.lineAt(offset));
    }
}
