package io.colonnade.storage.vector;

/** A set of longs that a vector is tested against without branches. Immutable, so threads share it. */
public interface LongTest {
    /** Writes the positions of the values that are in the set, and returns how many. NULLs are the caller's matter. */
    int select(long[] values, int count, int[] positions);

    /** Whether the set may hold any value from {@code low} to {@code high}. */
    boolean overlaps(long low, long high);

    /** Whether the set surely holds every value from {@code low} to {@code high}. */
    default boolean covers(long low, long high) {
        return false;
    }

    /** Writes the rows whose value is in the set and not NULL, and returns how many. */
    default int select(LongVector vector, int[] rows) {
        return Bits.retain(vector.validity(), rows, select(vector.values(), vector.size(), rows));
    }
}
