package io.colonnade.planner.execute.flow;

import io.colonnade.error.SqlError;
import io.colonnade.storage.vector.Batch;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a source in morsel order for one consumer. While morsels give few rows, so that finding them is the work, it
 * reads a wave of them ahead on all threads; otherwise it reads one at a time and copies nothing.
 */
public final class OrderedReader {
    private static final int FEW_ROWS = 4 * Batch.CAPACITY;
    private static final int LONGEST_WAVE_PER_THREAD = 32;

    private final Source source;
    private final int columnCount;
    private final Execution execution;
    private final Deque<Morsel> wave = new ArrayDeque<>(2);
    private final Deque<Cursor> idleCursors = new ArrayDeque<>(2);
    private int nextMorsel;
    private int waveLength = 1;
    private long rowsInWave;

    public OrderedReader(Source source, int columnCount, Execution execution) {
        this.source = source;
        this.columnCount = columnCount;
        this.execution = execution;
    }

    public @Nullable Batch next() {
        while (!wave.isEmpty() || startWave()) {
            Batch batch = wave.getFirst().next();
            if (batch != null) {
                rowsInWave += batch.size();
                return batch;
            }
            wave.removeFirst();
        }
        return null;
    }

    private boolean startWave() {
        if (nextMorsel == source.morselCount()) {
            return false;
        }
        boolean sparse = nextMorsel > 0
                && execution.threads() > 1
                && !source.readsAhead()
                && rowsInWave < (long) FEW_ROWS * waveLength;
        waveLength = sparse
                ? Math.min(2 * Math.max(waveLength, execution.threads()), LONGEST_WAVE_PER_THREAD * execution.threads())
                : 1;
        rowsInWave = 0;
        for (int end = Math.min(nextMorsel + waveLength, source.phaseEnd(nextMorsel)); nextMorsel < end; nextMorsel++) {
            wave.add(new Morsel(nextMorsel));
        }
        if (wave.size() > 1) {
            List<Morsel> morsels = List.copyOf(wave);
            execution.inParallel(morsels.size(), index -> morsels.get(index).readAhead());
        }
        return true;
    }

    private final class Morsel {
        private final int number;
        private final Deque<Batch> ready = new ArrayDeque<>(0);
        private @Nullable Cursor cursor;
        private boolean exhausted;
        // Kept until the consumer gets this far, since a LIMIT may stop it earlier.
        private @Nullable SqlError failure;

        Morsel(int number) {
            this.number = number;
        }

        void readAhead() {
            try {
                for (int rows = 0; rows < FEW_ROWS; ) {
                    Batch batch = read();
                    if (batch == null) {
                        return;
                    }
                    ready.add(Batch.of(batch.size(), Copies.of(batch, columnCount)));
                    rows += batch.size();
                }
            } catch (SqlError e) {
                failure = e;
            }
        }

        @Nullable
        Batch next() {
            if (!ready.isEmpty()) {
                return ready.removeFirst();
            } else if (failure != null) {
                throw failure;
            }
            return exhausted ? null : read();
        }

        private @Nullable Batch read() {
            if (cursor == null) {
                synchronized (idleCursors) {
                    cursor = idleCursors.isEmpty() ? source.cursor() : idleCursors.pop();
                }
                cursor.seek(number);
            }
            Batch batch = cursor.next();
            if (batch == null) {
                exhausted = true;
                synchronized (idleCursors) {
                    idleCursors.push(cursor);
                }
            }
            return batch;
        }
    }
}
