package io.colonnade.storage.vector;

import org.jspecify.annotations.Nullable;

/**
 * Some rows, as a vector for each column. A batch and its vectors are borrowed: they hold until its producer is asked
 * for the next one. Columns may be worked out only when they are asked for.
 */
public abstract class Batch {
    /** The most rows that an operator puts in one batch. */
    public static final int CAPACITY = 1024;

    public static Batch of(int size, Vector... columns) {
        return new Batch() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public Vector column(int index) {
                return columns[index];
            }
        };
    }

    public abstract int size();

    public abstract Vector column(int index);

    /** Which rows of a column are not NULL. A batch that has not worked the column out yet may know without doing so. */
    public long @Nullable [] validity(int index) {
        return column(index).validity();
    }

    /** Some rows of a column. A batch that has not worked the column out yet does so for these rows only. */
    public Vector gather(int index, int[] rows, int count, Scratch scratch) {
        return column(index).gather(rows, count, scratch);
    }

    /**
     * Writes some rows among which are all whose text in a column lies in a range, and returns how many they are; or -1
     * if there is no quicker way to tell than to read the column.
     */
    public int selectByPrefix(int index, PrefixRange range, int[] rows) {
        return -1;
    }
}
