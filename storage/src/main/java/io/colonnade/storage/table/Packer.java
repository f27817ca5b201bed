package io.colonnade.storage.table;

import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.encoding.ColumnEncoder;
import io.colonnade.storage.encoding.Excerpt;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.CodesBuilder;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Packs a table's closed segments. The work is done outside the latch, by the writer that filled them. */
public final class Packer {
    /** Fewer rows than this are not worth a packed segment of their own. */
    public static final int FEWEST_ROWS = 1000;

    private static final int FEWEST_ROWS_TO_SHARE = 1 << 14;
    // A smaller table has little memory to save, and is mostly read by key.
    private static final int FEWEST_ROWS_TO_COMPRESS = 1 << 14;
    private static final long MOST_TAIL_BYTES = 1L << 28;
    private static final int TAILS_PER_HEAP = 16;
    private static final int ROWS_BETWEEN_WEIGHINGS = 64;

    private final Table table;
    private final Deque<Closed> unpacked = new ArrayDeque<>(1);
    private volatile boolean hasWork;
    private ColumnEncoder[] encoders = {};
    private long rowsEncoded;
    private int rowsWeighed;
    private int threads = 1;
    private long bulkTime = Long.MIN_VALUE;

    /** {@code values} has gaps for the columns that are packed already. */
    private record Closed(Segment segment, @Nullable Vector[] values) {}

    Packer(Table table, @Nullable Packer origin) {
        this.table = table;
        if (origin != null) {
            rowsEncoded = origin.rowsEncoded;
            encoders = new ColumnEncoder[origin.encoders.length];
            for (int column = 0; column < encoders.length; column++) {
                encoders[column] = origin.encoders[column].fork();
            }
        }
    }

    /** The rows for each segment of a new table: fewer than {@code wanted} if so wide a tail would crowd the heap. */
    static int segmentRowsFor(int columns, int wanted) {
        long fitting = Runtime.getRuntime().maxMemory() / TAILS_PER_HEAP / Long.BYTES / Math.max(1, columns);
        return (int) Math.min(wanted, Math.max(Batch.CAPACITY, Long.highestOneBit(fitting)));
    }

    /** How many threads may pack, as the latest writer allows. */
    public void setThreads(int count) {
        threads = count;
    }

    /** Packs the segments that have filled up. Takes the latch itself. */
    public void packClosed() {
        while (hasWork) {
            Closed closed;
            ColumnEncoder[] current;
            ColumnChunk[] chunks;
            synchronized (table.coordinator) {
                closed = unpacked.poll();
                hasWork = !unpacked.isEmpty();
                if (closed == null) {
                    return;
                }
                current = encodersFor(closed.values, closed.segment.rowCount);
                chunks = closed.segment.chunks().clone();
            }
            encode(current, closed.values, chunks, closed.segment.rowCount);
            synchronized (table.coordinator) {
                closed.segment.replaceChunks(chunks);
                table.memory.notePacked(closed.segment);
            }
        }
    }

    /** Ends a bulk load: packs the tail as well, unless it is short. Takes the latch itself. */
    public void packAll() {
        synchronized (table.coordinator) {
            bulkTime = table.coordinator.clock();
            Segment tail = table.openTail();
            if (tail != null && tail.rowCount >= fewestRows()) {
                close(tail);
            }
        }
        packClosed();
    }

    /** {@link #FEWEST_ROWS}, unless the table's segments are smaller. */
    public int fewestRows() {
        return Math.min(FEWEST_ROWS, table.segmentRows);
    }

    /** For a new table that will share all of another's columns but those {@code changed}: keeps their symbols and counts. */
    public void continueFrom(Packer origin, int[] changed) {
        if (origin.encoders.length > 0) {
            ColumnEncoder[] kept = Arrays.copyOf(origin.encoders, table.kinds.length);
            for (int column : changed) {
                kept[column] = new ColumnEncoder();
            }
            Arrays.setAll(kept, column -> kept[column].fork());
            resume(kept, Math.min(origin.rowsEncoded, origin.table.estimatedRows()));
        }
    }

    /** One encoder for each column, or none if nothing has been packed. */
    public ColumnEncoder[] encoders() {
        return encoders;
    }

    /** Whether at most one commit, its own, has followed a bulk statement. */
    boolean wasLastWrittenInBulk() {
        return table.coordinator.clock() <= bulkTime + 1;
    }

    boolean isFull(Segment tail) {
        if (tail.rowCount >= table.segmentRows) {
            return true;
        }
        if (Math.abs(tail.rowCount - rowsWeighed) < ROWS_BETWEEN_WEIGHINGS) {
            return false;
        }
        rowsWeighed = tail.rowCount;
        // A column's bytes must fit in one array.
        for (VectorBuilder builder : tail.builders()) {
            if ((builder instanceof BytesBuilder || builder instanceof CodesBuilder)
                    && bytesOf(builder.view().entries()) > MOST_TAIL_BYTES) {
                return true;
            }
        }
        return false;
    }

    private static int bytesOf(BytesVector text) {
        return text.offsets()[text.size()];
    }

    void close(Segment tail) {
        Vector[] values = tail.close();
        if (tail.rowCount > 0) {
            enqueue(tail, values);
        }
    }

    void enqueue(Segment segment, @Nullable Vector[] values) {
        unpacked.add(new Closed(segment, values));
        hasWork = true;
    }

    /** Whether most of what the symbol tables and distinct counts were made from has gone. */
    boolean isOutdated() {
        return rowsEncoded > 3 * table.estimatedRows();
    }

    long rowsEncoded() {
        return rowsEncoded;
    }

    /** Goes on with the encoders that a file kept. */
    void resume(ColumnEncoder[] kept, long rows) {
        encoders = kept;
        rowsEncoded = rows;
    }

    void startGeneration() {
        encoders = new ColumnEncoder[0];
        rowsEncoded = 0;
    }

    /** Some rows of a segment, in ascending order. */
    record Part(Segment segment, int[] rows) {
        /** About how many bytes the rows take as they are stored. */
        long footprint() {
            return segment.footprint() * rows.length / segment.rowCount;
        }

        static List<Excerpt> column(List<Part> parts, int ordinal) {
            return parts.stream()
                    .map(part -> new Excerpt(part.segment.chunks()[ordinal], part.rows))
                    .toList();
        }
    }

    /**
     * The parts' rows as one segment's columns, of which some may be plain.
     *
     * @param given the values of the columns that are not to be taken from the parts
     * @param keepsForms whether a column that the parts have packed alike stays packed so
     */
    ColumnChunk[] join(List<Part> parts, @Nullable Vector[] given, int rows, boolean keepsForms) {
        List<List<Excerpt>> columns = new ArrayList<>();
        for (int ordinal = 0; ordinal < given.length; ordinal++) {
            columns.add(Part.column(parts, ordinal));
        }
        ColumnChunk[] chunks = new ColumnChunk[given.length];
        forEachColumn(rows, column -> {
            Vector values = given[column];
            chunks[column] = values != null
                    ? ColumnChunk.plain(values)
                    : keepsForms
                            ? Excerpt.join(columns.get(column), table.kinds[column])
                            : Excerpt.plain(columns.get(column), table.kinds[column]);
        });
        return chunks;
    }

    /** Packs those of a segment's chunks that are plain, in place. */
    ColumnChunk[] pack(ColumnChunk[] chunks, int rows) {
        @Nullable Vector[] values = plainValues(chunks);
        encode(encodersFor(values, rows), values, chunks, rows);
        return chunks;
    }

    /** The values of the plain chunks, with gaps for the others. */
    static @Nullable Vector[] plainValues(ColumnChunk[] chunks) {
        @Nullable Vector[] values = new Vector[chunks.length];
        for (int column = 0; column < values.length; column++) {
            ColumnChunk chunk = chunks[column];
            values[column] = chunk.isPlain() ? chunk.read(0, chunk.rowCount(), new Scratch()) : null;
        }
        return values;
    }

    private ColumnEncoder[] encodersFor(@Nullable Vector[] values, int rows) {
        if (encoders.length == 0) {
            ColumnEncoder[] fresh = new ColumnEncoder[table.kinds.length];
            for (int column = 0; column < fresh.length; column++) {
                fresh[column] = new ColumnEncoder();
            }
            encoders = fresh;
        }
        int columns = 0;
        for (Vector column : values) {
            columns += column == null ? 0 : 1;
        }
        rowsEncoded += columns == values.length ? rows : (long) rows * columns / values.length;
        return encoders;
    }

    private void encode(ColumnEncoder[] current, @Nullable Vector[] values, ColumnChunk[] chunks, int rows) {
        forEachColumn(rows, column -> {
            Vector plain = values[column];
            if (plain != null) {
                chunks[column] = current[column].seal(plain, rowsEncoded >= FEWEST_ROWS_TO_COMPRESS);
            }
        });
    }

    // From the last column back, since long text, the slowest, tends to stand there.
    private void forEachColumn(int rows, IntConsumer work) {
        AtomicInteger left = new AtomicInteger(table.kinds.length);
        IntConsumer worker = number -> {
            for (int column = left.decrementAndGet(); column >= 0; column = left.decrementAndGet()) {
                work.accept(column);
            }
        };
        int workers = Math.min(threads, table.kinds.length);
        if (workers > 1 && rows >= FEWEST_ROWS_TO_SHARE) {
            IntStream.range(0, workers).parallel().forEach(worker);
        } else {
            worker.accept(0);
        }
    }
}
