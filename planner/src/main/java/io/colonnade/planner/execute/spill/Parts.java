package io.colonnade.planner.execute.spill;

import io.colonnade.planner.execute.flow.Cursor;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.OrderedReader;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of several parts, a morsel each. A part holds memory only while it is read; few enough are read at once. */
final class Parts implements Source {
    /** The weight of a part that is read only after all before it, and before all that follow. */
    static final long ALONE = Long.MAX_VALUE / 4;

    /** @param weight about how much memory it takes while open */
    record Part(long weight, Function<Execution, Source> opener) {}

    private final List<Part> parts;
    private final int columnCount;
    private final Execution execution;
    private final int[] phaseEnds;

    Parts(List<Part> parts, int columnCount, SpillFile file, Execution execution) {
        this.parts = parts;
        this.columnCount = columnCount;
        this.execution = execution;
        phaseEnds = new int[parts.size()];
        long allowance = file.allowance();
        for (int start = 0, end; start < parts.size(); start = end) {
            long weight = parts.get(start).weight;
            for (end = start + 1; end < parts.size() && weight + parts.get(end).weight <= allowance; end++) {
                weight += parts.get(end).weight;
            }
            Arrays.fill(phaseEnds, start, end, end);
        }
    }

    /** A batch's columns, such that whoever keeps a copy does not keep all the text of the part that gave them. */
    static Batch detached(Batch batch) {
        return new Batch() {
            @Override
            public int size() {
                return batch.size();
            }

            @Override
            public Vector column(int index) {
                Vector values = batch.column(index);
                return values instanceof DictionaryVector coded && coded.isLasting()
                        ? new DictionaryVector(coded.entries(), false, coded.codes(), coded.size(), coded.validity())
                        : values;
            }
        };
    }

    @Override
    public int morselCount() {
        return parts.size();
    }

    @Override
    public int phaseEnd(int morsel) {
        return phaseEnds[morsel];
    }

    @Override
    public Cursor cursor() {
        Execution own = execution.nested();
        return new Cursor() {
            private @Nullable OrderedReader reader;

            @Override
            public void seek(int morsel) {
                reader = new OrderedReader(parts.get(morsel).opener.apply(own), columnCount, own);
            }

            @Override
            public @Nullable Batch next() {
                Batch batch = reader == null ? null : reader.next();
                if (batch == null) {
                    reader = null;
                    own.memory().close();
                }
                return batch == null ? null : detached(batch);
            }
        };
    }
}
