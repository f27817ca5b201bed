package io.colonnade.storage.encoding;

import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import io.colonnade.storage.vector.LongBitmap;
import io.colonnade.storage.vector.LongRange;
import io.colonnade.storage.vector.LongTest;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Words;
import java.util.Arrays;

/**
 * Unsigned codes of one width, end to end. Eight codes fill a whole number of bytes, so each group of eight starts on
 * a byte, and one load serves as many of its codes as fit in a word.
 */
final class PackedCodes {
    /** The widest code that one unaligned load always covers. */
    static final int WIDEST = 56;

    private final byte[] data;
    private final int width;
    private final long mask;

    /** Packs {@code codes[0..count)}, which must each fit in {@code width} bits. */
    PackedCodes(long[] codes, int count, int width) {
        this.width = width;
        this.mask = (1L << width) - 1;
        this.data = new byte[(count + 7) / 8 * width + Long.BYTES];
        long pending = 0;
        int pendingBits = 0;
        int at = 0;
        for (int i = 0; i < count; i++) {
            pending |= codes[i] << pendingBits;
            pendingBits += width;
            Words.put(data, at, pending);
            at += pendingBits >>> 3;
            pending >>>= pendingBits & ~7;
            pendingBits &= 7;
        }
    }

    private PackedCodes(byte[] data, int width) {
        this.data = data;
        this.width = width;
        this.mask = (1L << width) - 1;
    }

    static PackedCodes read(ByteReader in, int count) {
        int width = in.upTo(WIDEST);
        return new PackedCodes(in.raw((count + 7) / 8 * width, Long.BYTES), width);
    }

    void write(ByteWriter out) {
        out.number(width).raw(data, 0, data.length - Long.BYTES);
    }

    /** For codes from a file: requires that the first {@code count} are below a limit. */
    PackedCodes below(int limit, int count) {
        ByteReader.require(width < Integer.SIZE, "a code has no value");
        for (int row = 0; mask >= limit && row < count; row++) {
            ByteReader.require(get(row) < limit, "a code has no value");
        }
        return this;
    }

    /** The fewest bits that hold every code up to {@code largest}, read as unsigned. */
    static int widthOf(long largest) {
        return Long.SIZE - Long.numberOfLeadingZeros(largest);
    }

    int width() {
        return width;
    }

    long footprint() {
        return data.length;
    }

    long get(int row) {
        int bit = row * width;
        return Words.at(data, bit >>> 3) >>> (bit & 7) & mask;
    }

    /** Writes {@code base + step * code} for consecutive rows. */
    void unpack(int from, int count, long base, long step, long[] out) {
        int done = 0;
        if (width == 0) {
            Arrays.fill(out, 0, count, base);
            return;
        } else if ((from & 7) == 0 && width <= 28) {
            done = count & ~7;
            if (width <= 14) {
                unpackByFours(from / 8 * width, done, base, step, out);
            } else {
                unpackByTwos(from / 8 * width, done, base, step, out);
            }
        }
        for (int i = done; i < count; i++) {
            out[i] = base + step * get(from + i);
        }
    }

    /** Writes the codes of consecutive rows; the width must be below 32. */
    void unpack(int from, int count, int[] out) {
        int done = (from & 7) == 0 && width <= 8 ? count & ~7 : 0;
        byte[] bytes = data;
        int bits = width;
        int low = (int) mask;
        for (int i = 0, at = from / 8 * bits; i < done; i += 8, at += bits) {
            long word = Words.at(bytes, at);
            out[i] = (int) word & low;
            out[i + 1] = (int) (word >>> bits) & low;
            out[i + 2] = (int) (word >>> (2 * bits)) & low;
            out[i + 3] = (int) (word >>> (3 * bits)) & low;
            out[i + 4] = (int) (word >>> (4 * bits)) & low;
            out[i + 5] = (int) (word >>> (5 * bits)) & low;
            out[i + 6] = (int) (word >>> (6 * bits)) & low;
            out[i + 7] = (int) (word >>> (7 * bits)) & low;
        }
        for (int i = done; i < count; i++) {
            out[i] = (int) get(from + i);
        }
    }

    /** Writes {@code base + step * code} for the given rows. */
    void gather(int[] rows, int count, long base, long step, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = base + step * get(rows[i]);
        }
    }

    void gather(int[] rows, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = (int) get(rows[i]);
        }
    }

    /**
     * Writes which of some consecutive rows have {@code base + slope * row + step * code} in the set, where no value lies
     * outside {@code least..most}. Returns how many, or {@link ColumnChunk#UNTESTED} if the codes must be unpacked first.
     */
    int select(
            LongTest test,
            LinearChunk.Line line,
            long least,
            long most,
            boolean ascending,
            int from,
            int count,
            int[] rows,
            Scratch scratch) {
        int groups = (count + 7) >>> 3;
        byte[] flags = scratch.bytes(groups + Long.BYTES);
        boolean level = line.slope() == 0;
        boolean invert = false;
        if ((from & 7) != 0 || width > CodeScanner.WIDEST_FOR_BITMAPS) {
            return ColumnChunk.UNTESTED;
        } else if (level && width <= CodeScanner.WIDEST_FOR_SMALL_SETS) {
            CodeScanner.inSmallSet(data, width, from >>> 3, groups, passingCodes(test, line, rows, scratch), flags);
        } else if (level
                && width <= CodeScanner.WIDEST_FOR_RANGES
                && test instanceof LongRange range
                && range.low() <= most
                && range.high() >= least) {
            long low = -Math.floorDiv(least - Math.max(range.low(), least), line.step());
            long high = (Math.min(range.high(), most) - least) / line.step();
            if (low > high) {
                return ColumnChunk.UNTESTED;
            }
            CodeScanner.inRange(data, width, from >>> 3, groups, low, high, flags);
            invert = range.inverted();
        } else if ((line.step() == 1 || width == 0)
                && test instanceof LongBitmap bitmap
                && bitmap.wrapsSafely(least, most)) {
            int offset = (int) (line.base() + line.slope() * from - bitmap.low());
            if (level && !ascending) {
                CodeScanner.inBitmap(data, width, from >>> 3, groups, bitmap.bits(), offset, flags);
            } else {
                CodeScanner.inBitmapSloped(
                        data, width, from >>> 3, groups, bitmap.bits(), offset, (int) line.slope(), ascending, flags);
            }
        } else {
            return ColumnChunk.UNTESTED;
        }
        return CodeScanner.flaggedRows(flags, count, invert, rows);
    }

    private long passingCodes(LongTest test, LinearChunk.Line line, int[] spare, Scratch scratch) {
        long[] values = scratch.longs(1 << width);
        for (int code = 0; code < 1 << width; code++) {
            values[code] = line.base() + line.step() * code;
        }
        int[] passing = spare.length >= 1 << width ? spare : new int[1 << width];
        long members = 0;
        for (int i = test.select(values, 1 << width, passing) - 1; i >= 0; i--) {
            members |= 1L << passing[i];
        }
        return members;
    }

    private void unpackByFours(int start, int count, long base, long step, long[] out) {
        byte[] bytes = data;
        int bits = width;
        long low = mask;
        for (int i = 0, at = start; i < count; i += 8, at += bits) {
            long first = Words.at(bytes, at);
            long second = Words.at(bytes, at + (bits >>> 1)) >>> (4 * bits & 7);
            out[i] = base + step * (first & low);
            out[i + 1] = base + step * (first >>> bits & low);
            out[i + 2] = base + step * (first >>> (2 * bits) & low);
            out[i + 3] = base + step * (first >>> (3 * bits) & low);
            out[i + 4] = base + step * (second & low);
            out[i + 5] = base + step * (second >>> bits & low);
            out[i + 6] = base + step * (second >>> (2 * bits) & low);
            out[i + 7] = base + step * (second >>> (3 * bits) & low);
        }
    }

    private void unpackByTwos(int start, int count, long base, long step, long[] out) {
        byte[] bytes = data;
        int bits = width;
        long low = mask;
        for (int i = 0, bit = start * 8; i < count; i += 2, bit += 2 * bits) {
            long pair = Words.at(bytes, bit >>> 3) >>> (bit & 7);
            out[i] = base + step * (pair & low);
            out[i + 1] = base + step * (pair >>> bits & low);
        }
    }
}
