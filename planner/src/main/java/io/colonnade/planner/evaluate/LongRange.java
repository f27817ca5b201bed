package io.colonnade.planner.evaluate;

import io.colonnade.planner.plan.Comparison;

/** The longs from {@code low} to {@code high}, both included, or else all the others. */
public record LongRange(long low, long high, boolean inverted) implements LongTest {
    public static final LongRange NONE = new LongRange(Long.MIN_VALUE, Long.MAX_VALUE, true);

    public static LongRange between(long low, long high) {
        return low > high ? NONE : new LongRange(low, high, false);
    }

    /** The values that stand in relation {@code operator} to a constant that equals {@code first} to {@code last}. */
    public static LongRange of(Comparison operator, long first, long last) {
        return switch (operator) {
            case EQUAL, NOT_DISTINCT -> between(first, last);
            case NOT_EQUAL, DISTINCT -> new LongRange(first, last, true);
            case LESS -> first == Long.MIN_VALUE ? NONE : between(Long.MIN_VALUE, first - 1);
            case LESS_OR_EQUAL -> between(Long.MIN_VALUE, last);
            case GREATER -> last == Long.MAX_VALUE ? NONE : between(last + 1, Long.MAX_VALUE);
            case GREATER_OR_EQUAL -> between(first, Long.MAX_VALUE);
        };
    }

    @Override
    public int select(long[] values, int count, int[] positions) {
        // The sign test below needs a span under 2^63; a wider range is tested through its complement.
        boolean wide = high - low < 0;
        if (wide && high - low == -1) {
            RowLists.fill(positions, 0, count);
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
    public boolean overlaps(long least, long most) {
        return inverted ? least < low || most > high : least <= high && most >= low;
    }

    @Override
    public boolean covers(long least, long most) {
        return inverted ? most < low || least > high : least >= low && most <= high;
    }
}
