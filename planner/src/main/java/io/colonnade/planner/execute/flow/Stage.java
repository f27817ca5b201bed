package io.colonnade.planner.execute.flow;

import io.colonnade.planner.plan.Column;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.vector.Batch;
import org.jspecify.annotations.Nullable;

/** A streaming step: it keeps its input's morsels, and turns each input batch into any number of batches. */
public abstract class Stage implements Source {
    private final Source input;

    protected Stage(Source input) {
        this.input = input;
    }

    /** One thread's state. */
    public interface Step {
        /** The first batch for this input batch, or null if it gives none. */
        @Nullable
        Batch start(Batch input);

        /** A further batch for the same input, or null. */
        default @Nullable Batch more() {
            return null;
        }
    }

    protected abstract Step step();

    @Override
    public final int morselCount() {
        return input.morselCount();
    }

    @Override
    public @Nullable ColumnChunk storedChunk(int morsel, Column column) {
        return input.storedChunk(morsel, column);
    }

    @Override
    public final int phaseEnd(int morsel) {
        return input.phaseEnd(morsel);
    }

    @Override
    public final Cursor cursor() {
        Cursor upstream = input.cursor();
        Step step = step();
        return new Cursor() {
            private boolean started;

            @Override
            public void seek(int morsel) {
                upstream.seek(morsel);
                started = false;
            }

            @Override
            public @Nullable Batch next() {
                Batch out = started ? step.more() : null;
                while (out == null) {
                    Batch in = upstream.next();
                    started = in != null;
                    if (in == null) {
                        return null;
                    }
                    out = step.start(in);
                }
                return out;
            }
        };
    }
}
