package io.colonnade.planner.evaluate;

import io.colonnade.storage.vector.Scratch;

/** Ascending lists of row numbers, which say what part of a batch is meant. */
public final class RowLists {
    private RowLists() {}

    public static int[] all(int count, Scratch scratch) {
        return fill(scratch.ints(count), 0, count);
    }

    public static int[] fill(int[] rows, int first, int count) {
        for (int i = 0; i < count; i++) {
            rows[i] = first + i;
        }
        return rows;
    }

    /** Writes each of some rows plus {@code distance} to {@code moved}, which may be {@code rows}. */
    public static void shift(int[] rows, int count, int distance, int[] moved) {
        for (int i = 0; i < count; i++) {
            moved[i] = rows[i] + distance;
        }
    }

    /** The entries at some positions, in a list borrowed from {@code scratch}. */
    public static int[] at(int[] entries, int[] positions, int count, Scratch scratch) {
        return at(entries, positions, count, scratch.ints(count));
    }

    /** The same, written to {@code chosen}, which may be {@code positions}. */
    public static int[] at(int[] entries, int[] positions, int count, int[] chosen) {
        for (int i = 0; i < count; i++) {
            chosen[i] = entries[positions[i]];
        }
        return chosen;
    }

    /** Writes those of {@code count} rows from {@code first} whose flag, 0 or 1, is {@code wanted}, and returns how many. */
    public static int flagged(byte[] flags, int wanted, int first, int count, int[] rows) {
        int found = 0;
        for (int row = first; row < first + count; row++) {
            rows[found] = row;
            found += flags[row] ^ wanted ^ 1;
        }
        return found;
    }

    /** Keeps, in place, the entries at the ascending {@code positions}. */
    public static void keep(int[] rows, int[] positions, int count) {
        for (int i = 0; i < count; i++) {
            rows[i] = rows[positions[i]];
        }
    }

    /** Drops, in place, the entries at the ascending {@code positions}, and returns how many remain. */
    public static int drop(int[] rows, int count, int[] positions, int positionCount) {
        if (positionCount == 0) {
            return count;
        }
        for (int i = 0; i < positionCount; i++) {
            rows[positions[i]] = -1;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += ~row >>> 31;
        }
        return kept;
    }
}
