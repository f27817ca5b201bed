package io.colonnade.planner.execute.aggregate;

import io.colonnade.planner.execute.flow.RowScan;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.LongVector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Finds the value at a place in the ascending order of some longs, and sorts no more of them than that takes. */
final class LazyOrder {
    private static final int DIGIT_BITS = 11;
    private static final int SORTED_AT_ONCE = 256;
    private static final int MOST_BUCKETS_OPENED = 12;
    private static final int MOST_SEARCHES = 64;

    private final long[] values;
    private final int size;
    private final Map<Integer, LazyOrder> opened = new HashMap<>();
    private int searches;
    private boolean sorted;
    private long least;
    private long most;
    private int shift;
    // For each value of the top digit, how many of the values have a smaller one.
    private int[] starts = {};

    /** May reorder the first {@code size} of the values. */
    LazyOrder(long[] values, int size) {
        this.values = values;
        this.size = size;
        if (size <= SORTED_AT_ONCE) {
            sort();
        } else {
            countDigits();
        }
    }

    long get(int place) {
        if (sorted) {
            return values[place];
        } else if (place == 0 || place == size - 1) {
            return place == 0 ? least : most;
        }
        if (++searches > MOST_SEARCHES || opened.size() == MOST_BUCKETS_OPENED) {
            // The caller wants many places, as mode does.
            sort();
            return values[place];
        }
        int digit = 0;
        while (starts[digit + 1] <= place) {
            digit++;
        }
        return shift == 0
                ? least + digit
                : opened.computeIfAbsent(digit, this::bucket).get(place - starts[digit]);
    }

    /** Sorts bucket by bucket where there are buckets, so that it can be cancelled. */
    private void sort() {
        if (starts.length == 0) {
            Arrays.sort(values, 0, size);
        } else {
            long[] byDigit = new long[size];
            int[] next = starts.clone();
            for (int i = 0; i < size; i++) {
                Cancellation.pollAt(i);
                byDigit[next[digitOf(values[i])]++] = values[i];
            }
            for (int digit = 0; shift > 0 && digit + 1 < starts.length; digit++) {
                int count = starts[digit + 1] - starts[digit];
                if (count > RowScan.MORSEL_ROWS) {
                    LazyOrder crowd =
                            new LazyOrder(Arrays.copyOfRange(byDigit, starts[digit], starts[digit + 1]), count);
                    crowd.sort();
                    System.arraycopy(crowd.values, 0, byDigit, starts[digit], count);
                } else if (count > 1) {
                    Cancellation.checkCurrent();
                    Arrays.sort(byDigit, starts[digit], starts[digit + 1]);
                }
            }
            System.arraycopy(byDigit, 0, values, 0, size);
        }
        sorted = true;
    }

    private void countDigits() {
        LongVector bounds = new LongVector(values, size, null).measured();
        least = bounds.low();
        most = bounds.high();
        shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(most - least) - DIGIT_BITS);
        int[] counts = new int[digitOf(most) + 2];
        for (int i = 0; i < size; i++) {
            counts[digitOf(values[i]) + 1]++;
        }
        for (int digit = 1; digit < counts.length; digit++) {
            counts[digit] += counts[digit - 1];
        }
        starts = counts;
    }

    private int digitOf(long value) {
        return (int) ((value - least) >>> shift);
    }

    private LazyOrder bucket(int digit) {
        Cancellation.checkCurrent();
        long[] members = new long[starts[digit + 1] - starts[digit]];
        for (int i = 0, found = 0; i < size; i++) {
            if (digitOf(values[i]) == digit) {
                members[found++] = values[i];
            }
        }
        return new LazyOrder(members, members.length);
    }
}
