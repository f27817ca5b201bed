package io.colonnade.planner.execute.file;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.execute.flow.Copies;
import io.colonnade.planner.execute.flow.Cursor;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.files.FileTable;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file's pieces as morsels. Decoding is the larger part of most work on a file, so while a single consumer takes the
 * pieces in order, as a load does, the statement's other threads decode the next few.
 */
final class ReadAhead implements Source {
    private static final long MOST_BYTES =
            Math.min(48 << 20, Runtime.getRuntime().maxMemory() / 32);

    private final FileTable.Pieces pieces;
    private final int columnCount;
    private final Execution execution;
    private final EarlyBytes held;
    // Guarded by this.
    private final Map<Integer, Piece> early = new HashMap<>();
    private final Deque<FileTable.Reader> idleReaders = new ArrayDeque<>();
    private int firstUnclaimed;
    private int cursors;
    private int helpers;

    ReadAhead(FileTable.Pieces pieces, int columnCount, Execution execution) {
        this.pieces = pieces;
        this.columnCount = columnCount;
        this.execution = execution;
        held = new EarlyBytes(execution.memory());
    }

    @Override
    public boolean readsAhead() {
        return true;
    }

    @Override
    public int morselCount() {
        return pieces.count();
    }

    @Override
    public synchronized Cursor cursor() {
        cursors++;
        return new Cursor() {
            private @Nullable Piece piece;

            @Override
            public void seek(int morsel) {
                Piece wanted = claim(morsel);
                // Rather than wait for the helper that has this piece, decode a later one.
                boolean busy = true;
                while (busy && wanted.filling) {
                    busy = fillNext();
                }
                piece = wanted;
            }

            @Override
            public @Nullable Batch next() {
                return requireNonNull(piece).next();
            }
        };
    }

    private synchronized Piece claim(int number) {
        firstUnclaimed = Math.max(firstUnclaimed, number + 1);
        // Not for the first piece, which is all that a small LIMIT reads.
        for (; number > 0 && hasWorkAhead() && helpers < execution.threads() - 1; helpers++) {
            Execution.inBackground(this::help);
        }
        Piece piece = early.remove(number);
        return piece == null ? new Piece(number) : piece;
    }

    private boolean hasWorkAhead() {
        return cursors == 1 && firstUnclaimed < pieces.count() && held.areFewerThan(MOST_BYTES);
    }

    private void help() {
        boolean busy = true;
        while (busy) {
            busy = fillNext();
        }
        synchronized (this) {
            helpers--;
        }
    }

    private boolean fillNext() {
        Piece piece;
        synchronized (this) {
            if (!hasWorkAhead()) {
                return false;
            }
            piece = new Piece(firstUnclaimed++);
            piece.filling = true;
            early.put(piece.number, piece);
        }
        return piece.fill();
    }

    private final class Piece {
        /** What holding a batch costs besides its values, so that batches without columns count too. */
        private static final int BATCH_BYTES = 1024;

        final int number;
        volatile boolean filling;

        private final Deque<Batch> ready = new ArrayDeque<>();
        private final Deque<Long> sizes = new ArrayDeque<>();
        private FileTable.@Nullable Reader reader;
        private boolean begun;
        private boolean exhausted;
        // Kept until the consumer gets this far, so that the first error in the file is the one reported.
        private @Nullable Throwable failure;

        Piece(int number) {
            this.number = number;
        }

        /** Returns false if the piece has failed. */
        synchronized boolean fill() {
            try {
                boolean mine = !begun;
                while (mine && !exhausted && held.areFewerThan(2 * MOST_BYTES)) {
                    Batch batch = read();
                    if (batch != null) {
                        Vector[] copies = Copies.of(batch, columnCount);
                        ready.add(Batch.of(batch.size(), copies));
                        sizes.add(Copies.footprint(copies) + BATCH_BYTES);
                        held.add(sizes.getLast());
                    }
                }
            } catch (RuntimeException | Error e) {
                failure = e;
            }
            filling = false;
            return failure == null;
        }

        synchronized @Nullable Batch next() {
            // Helpers do not check: their work is bounded, and the session may have moved on to another statement.
            execution.checkCancelled();
            if (!ready.isEmpty()) {
                held.add(-sizes.removeFirst());
                return ready.removeFirst();
            } else if (failure instanceof Error error) {
                throw error;
            } else if (failure != null) {
                throw (RuntimeException) failure;
            }
            return exhausted ? null : read();
        }

        private @Nullable Batch read() {
            if (reader == null) {
                begun = true;
                synchronized (ReadAhead.this) {
                    reader = idleReaders.isEmpty() ? pieces.reader() : idleReaders.pop();
                }
                reader.seek(number);
            }
            Batch batch = reader.next();
            if (batch == null) {
                exhausted = true;
                synchronized (ReadAhead.this) {
                    idleReaders.push(reader);
                }
            }
            return batch;
        }
    }
}
