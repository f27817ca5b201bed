package io.colonnade.planner.execute.flow;

import io.colonnade.planner.evaluate.RowLists;
import io.colonnade.planner.evaluate.SelectedBatch;
import io.colonnade.storage.vector.Batch;
import org.jspecify.annotations.Nullable;

/** Reads rows that are in memory already, in batches of the rows that a picker names. */
public final class RowScan implements Source {
    public static final int MORSEL_ROWS = 16 * Batch.CAPACITY;
    public static final Picker ALL = new Picker() {
        @Override
        public int pick(int first, int count, int[] rows) {
            RowLists.fill(rows, first, count);
            return count;
        }
    };

    private final Batch all;
    private final int length;
    private final Execution execution;
    private final Picker picker;

    public interface Picker {
        /** Writes the rows to give for {@code count} places from {@code first}, and returns how many they are. */
        int pick(int first, int count, int[] rows);
    }

    /** {@code all} must allow gathering from several threads. */
    public RowScan(Batch all, int length, Execution execution, Picker picker) {
        this.all = all;
        this.length = length;
        this.execution = execution;
        this.picker = picker;
    }

    /** Gives rows in the order of a list. */
    public static Picker inOrder(int[] order) {
        return new Picker() {
            @Override
            public int pick(int first, int count, int[] rows) {
                System.arraycopy(order, first, rows, 0, count);
                return count;
            }
        };
    }

    /** Gives the rows whose flag, 0 or 1, is {@code wanted}. */
    public static Picker flagged(byte[] flags, int wanted) {
        return new Picker() {
            @Override
            public int pick(int first, int count, int[] rows) {
                return RowLists.flagged(flags, wanted, first, count, rows);
            }
        };
    }

    @Override
    public int morselCount() {
        return (length + MORSEL_ROWS - 1) / MORSEL_ROWS;
    }

    @Override
    public Cursor cursor() {
        return new Cursor() {
            private final SelectedBatch selected = new SelectedBatch();
            private final int[] rows = new int[Math.min(length, Batch.CAPACITY)];
            private int position;
            private int end;

            @Override
            public void seek(int morsel) {
                position = morsel * MORSEL_ROWS;
                end = Math.min(length, position + MORSEL_ROWS);
            }

            @Override
            public @Nullable Batch next() {
                while (position < end) {
                    execution.checkCancelled();
                    int span = Math.min(end - position, Batch.CAPACITY);
                    int count = picker.pick(position, span, rows);
                    position += span;
                    if (count > 0) {
                        return selected.of(all, rows, count);
                    }
                }
                return null;
            }
        };
    }
}
