package io.colonnade.planner.keyed;

import java.util.Arrays;

/** Pairs of a row at hand and the position of a stored row that goes with it. */
final class Matches {
    int[] knownRows = new int[1];
    long[] positions = new long[1];
    int count;

    void add(int knownRow, long position) {
        if (count == positions.length) {
            knownRows = Arrays.copyOf(knownRows, Math.max(32, 2 * count));
            positions = Arrays.copyOf(positions, knownRows.length);
        }
        knownRows[count] = knownRow;
        positions[count++] = position;
    }
}
