package io.colonnade.planner.execute.flow;

import static java.util.Objects.requireNonNull;

import io.colonnade.storage.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The morsels of several sources, one source after another. */
public final class Concatenation implements Source {
    private final List<Source> sources;
    private final int[] starts;
    private final boolean inPhases;

    /** With {@code inPhases}, a source is read only when those before it are finished. */
    public Concatenation(List<Source> sources, boolean inPhases) {
        this.sources = sources;
        this.inPhases = inPhases;
        this.starts = new int[sources.size() + 1];
        for (int i = 0; i < sources.size(); i++) {
            starts[i + 1] = starts[i] + sources.get(i).morselCount();
        }
    }

    public static Source empty() {
        return new Concatenation(List.of(), false);
    }

    @Override
    public int morselCount() {
        return starts[sources.size()];
    }

    @Override
    public int phaseEnd(int morsel) {
        for (int i = sourceOf(morsel); i < sources.size(); i++) {
            Source source = sources.get(i);
            int end = source.morselCount() == 0 ? 0 : source.phaseEnd(Math.max(0, morsel - starts[i]));
            if (inPhases || end < source.morselCount()) {
                return starts[i] + end;
            }
        }
        return morselCount();
    }

    @Override
    public Cursor cursor() {
        return new Cursor() {
            private int current = -1;
            private @Nullable Cursor cursor;

            @Override
            public void seek(int morsel) {
                int source = sourceOf(morsel);
                if (cursor == null || source != current) {
                    cursor = sources.get(source).cursor();
                    current = source;
                }
                cursor.seek(morsel - starts[source]);
            }

            @Override
            public @Nullable Batch next() {
                return requireNonNull(cursor).next();
            }
        };
    }

    private int sourceOf(int morsel) {
        int source = 0;
        while (starts[source + 1] <= morsel) {
            source++;
        }
        return source;
    }
}
