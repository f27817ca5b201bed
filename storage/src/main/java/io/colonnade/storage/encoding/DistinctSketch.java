package io.colonnade.storage.encoding;

import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Hashing;
import io.colonnade.storage.vector.LongVector;

/** Estimates how many distinct hashes it has seen, to about 3%: HyperLogLog (Flajolet and others, 2007). */
final class DistinctSketch {
    private static final int INDEX_BITS = 10;
    private static final int REGISTERS = 1 << INDEX_BITS;

    private final byte[] longestRuns;

    DistinctSketch() {
        longestRuns = new byte[REGISTERS];
    }

    DistinctSketch(DistinctSketch original) {
        longestRuns = original.longestRuns.clone();
    }

    DistinctSketch(ByteReader in) {
        longestRuns = in.raw(REGISTERS, 0);
    }

    void write(ByteWriter out) {
        out.raw(longestRuns, 0, REGISTERS);
    }

    /** Adds longs whose bounds are tight, and returns a number of distinct values that they have at least. */
    int addAll(LongVector values) {
        long span = values.high() - values.low();
        long[] longs = values.values();
        long[] validity = values.validity();
        if (span < 0 || span >= values.size() / 2) {
            // Soon few hashes start with enough zeros to change any register.
            long tooShort = ~(-1L >>> shortestRun());
            for (int row = 0; row < values.size(); row++) {
                long hash = Hashing.of(longs[row]);
                if ((hash & tooShort) == 0 && Bits.isValid(validity, row)) {
                    add(hash);
                }
            }
            return 1;
        }
        boolean[] seen = new boolean[(int) span + 1];
        for (int row = 0; row < values.size(); row++) {
            if (Bits.isValid(validity, row)) {
                seen[(int) (longs[row] - values.low())] = true;
            }
        }
        int count = 0;
        for (int offset = 0; offset < seen.length; offset++) {
            if (seen[offset]) {
                add(Hashing.of(values.low() + offset));
                count++;
            }
        }
        return Math.max(1, count);
    }

    private int shortestRun() {
        int shortest = Long.SIZE;
        for (byte run : longestRuns) {
            shortest = Math.min(shortest, run);
        }
        return shortest;
    }

    void add(long hash) {
        int register = (int) hash & REGISTERS - 1;
        int run = Long.numberOfLeadingZeros(hash | REGISTERS) + 1;
        if (run > longestRuns[register]) {
            longestRuns[register] = (byte) run;
        }
    }

    long estimate() {
        double harmonicSum = 0;
        int empty = 0;
        for (byte run : longestRuns) {
            harmonicSum += 1.0 / (1L << run);
            empty += run == 0 ? 1 : 0;
        }
        double raw = 0.7213 / (1 + 1.079 / REGISTERS) * REGISTERS * REGISTERS / harmonicSum;
        // While registers are still empty, counting them is the more exact.
        return Math.round(raw <= 2.5 * REGISTERS && empty > 0 ? REGISTERS * Math.log((double) REGISTERS / empty) : raw);
    }
}
