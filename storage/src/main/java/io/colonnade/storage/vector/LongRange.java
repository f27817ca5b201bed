package io.colonnade.storage.vector;

import java.util.Arrays;

/** The longs from {@code low} to {@code high}, both included, or else all the others. */
public record LongRange(long low, long high, boolean inverted) implements LongTest {
    public static final LongRange NONE = new LongRange(Long.MIN_VALUE, Long.MAX_VALUE, true);

    public static LongRange between(long low, long high) {
        return low > high ? NONE : new LongRange(low, high, false);
    }

    @Override
    public int select(long[] values, int count, int[] positions) {
        // The sign test below needs a span under 2^63; a wider range is tested through its complement.
        boolean wide = high - low < 0;
        if (wide && high - low == -1) {
            Arrays.setAll(positions, position -> position);
            return inverted ? 0 : count;
        }
        long start = wide ? high + 1 : low;
        long span = wide ? low - 1 - start : high - low;
        int insideCounts = wide == inverted ? 1 : 0;
        int found = 0;
        for (int i = 0; i < count; i++) {
            long offset = values[i] - start;
            positions[found] = i;
            found += (int) ((offset | span - offset) >>> 63) ^ insideCounts;
        }
        return found;
    }

    @Override
    public int select(LongVector vector, int[] rows) {
        return Bits.retain(vector.validity(), rows, selectWithin(vector, rows));
    }

    /** Like {@link #select(long[], int, int[])}, but skips the tests that the vector's bounds settle. */
    public int selectWithin(LongVector vector, int[] rows) {
        boolean onlyHigh = low <= vector.low();
        if (!overlaps(vector.low(), vector.high())) {
            return 0;
        } else if (inverted || onlyHigh == high >= vector.high() || vector.magnitude() >= 0x1p61) {
            return select(vector.values(), vector.size(), rows);
        }
        long[] values = vector.values();
        int found = 0;
        if (onlyHigh) {
            for (int row = 0, count = vector.size(); row < count; row++) {
                rows[found] = row;
                found += (int) ((values[row] - (high + 1)) >>> 63);
            }
        } else {
            for (int row = 0, count = vector.size(); row < count; row++) {
                rows[found] = row;
                found += (int) (((low - 1) - values[row]) >>> 63);
            }
        }
        return found;
    }

    @Override
    public boolean overlaps(long least, long most) {
        return inverted ? least < low || most > high : least <= high && most >= low;
    }

    @Override
    public boolean covers(long least, long most) {
        return inverted ? most < low || least > high : least >= low && most <= high;
    }
}
