package io.colonnade.storage.encoding;

import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import io.colonnade.storage.vector.LongTest;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import org.jspecify.annotations.Nullable;

/** Longs as {@code base + slope * row + step * code}. All of it wraps around, so extreme values come back too. */
final class LinearChunk extends NumberChunk {
    private final Line line;
    private final PackedCodes codes;

    /** The terms that fit some values, and the width of the codes that remain. */
    record Line(long base, long slope, long step, int width) {
        private static final int SAMPLED_ROWS = 64;

        /** The better of a level line and the one through the first and last rows. The vector's bounds are tight. */
        static Line fit(LongVector vector) {
            Line level = fit(vector, 0);
            int last = vector.size() - 1;
            if (level.width == 0 || vector.isNull(0) || vector.isNull(last)) {
                return level;
            }
            long rise = vector.getLong(last) - vector.getLong(0);
            long slope = rise % last == 0 ? rise / last : Math.round((double) rise / last);
            Line sloped = slope == 0 || isScatteredAround(slope, vector) ? level : fit(vector, slope);
            return sloped.width < level.width ? sloped : level;
        }

        /** Whether a few rows show already that the slope leaves the values as far apart as they are. */
        private static boolean isScatteredAround(long slope, LongVector vector) {
            double least = Double.POSITIVE_INFINITY;
            double most = Double.NEGATIVE_INFINITY;
            for (int row = 0; row < vector.size(); row += vector.size() / SAMPLED_ROWS + 1) {
                if (!vector.isNull(row)) {
                    least = Math.min(least, vector.getLong(row) - (double) slope * row);
                    most = Math.max(most, vector.getLong(row) - (double) slope * row);
                }
            }
            return most - least > 0.75 * ((double) vector.high() - vector.low());
        }

        private static Line fit(LongVector vector, long slope) {
            long[] values = vector.values();
            long least = slope == 0 ? vector.low() : Long.MAX_VALUE;
            long most = slope == 0 ? vector.high() : Long.MIN_VALUE;
            for (int row = 0; slope != 0 && row < vector.size(); row++) {
                if (!vector.isNull(row)) {
                    least = Math.min(least, values[row] - slope * row);
                    most = Math.max(most, values[row] - slope * row);
                }
            }
            if (least >= most) {
                return new Line(least == most ? least : 0, slope, 1, 0);
            }
            ExactDivisor divisor = new ExactDivisor(most - least < 0 ? 1 : most - least);
            for (int row = 0; row < vector.size() && divisor.value != 1; row++) {
                long distance = values[row] - slope * row - least;
                if (!divisor.divides(distance) && !vector.isNull(row)) {
                    divisor = new ExactDivisor(greatestCommonDivisor(distance, divisor.value));
                }
            }
            long step = divisor.value;
            return new Line(least, slope, step, PackedCodes.widthOf(Long.divideUnsigned(most - least, step)));
        }

        private static long greatestCommonDivisor(long left, long right) {
            return right == 0 ? left : greatestCommonDivisor(right, left % right);
        }
    }

    LinearChunk(LongVector vector, Line line) {
        super(vector);
        this.line = line;
        if (line.width == 0 || (line.slope == 0 && line.step == 1 && validity == null)) {
            this.codes = new PackedCodes(vector.values(), line.base, rowCount, line.width);
            return;
        }
        long[] remainders = new long[rowCount];
        ExactDivisor step = new ExactDivisor(line.step);
        for (int row = 0; row < rowCount; row++) {
            long remainder = vector.isNull(row) ? 0 : vector.getLong(row) - line.slope * row - line.base;
            remainders[row] = step.quotientOf(remainder);
        }
        this.codes = new PackedCodes(remainders, rowCount, line.width);
    }

    LinearChunk(ByteReader in, int rowCount, long @Nullable [] validity) {
        super(in, rowCount, validity);
        codes = PackedCodes.read(in, rowCount);
        line = new Line(in.number(), in.number(), in.number(), codes.width());
    }

    void write(ByteWriter out) {
        codes.write(writeStatistics(out));
        out.number(line.base).number(line.slope).number(line.step);
    }

    @Override
    void decode(int from, int count, long[] out) {
        long slope = line.slope;
        codes.unpack(from, count, line.base + slope * from, line.step, out);
        if (slope != 0) {
            for (int i = 0; i < count; i++) {
                out[i] += slope * i;
            }
        }
    }

    @Override
    void decode(int[] rows, int count, long[] out) {
        long slope = line.slope;
        codes.gather(rows, count, line.base, line.step, out);
        if (slope != 0) {
            for (int i = 0; i < count; i++) {
                out[i] += slope * rows[i];
            }
        }
    }

    @Override
    long decode(int row) {
        return line.base + line.slope * row + line.step * codes.get(row);
    }

    @Override
    int selectIgnoringNulls(LongTest test, int from, int count, int[] rows, Scratch scratch) {
        if (order() != RowOrder.NONE && !test.overlaps(decode(from), decode(from + count - 1))) {
            return 0;
        }
        return maximum() - minimum() < 0
                ? UNTESTED
                : codes.select(test, line, minimum(), maximum(), order() != RowOrder.NONE, from, count, rows, scratch);
    }

    @Override
    public String encoding() {
        return line.slope == 0 ? "base and step" : "base, slope and step";
    }

    @Override
    public int bitsPerRow() {
        return line.width;
    }

    @Override
    public long footprint() {
        return codes.footprint() + validityFootprint();
    }
}
