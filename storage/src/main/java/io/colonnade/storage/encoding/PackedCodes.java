package io.colonnade.storage.encoding;

import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import io.colonnade.storage.vector.Bits;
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
        this(codes, 0, count, width);
    }

    /** Packs all the codes, as narrowly as they allow. */
    PackedCodes(long[] codes) {
        this(codes, codes.length, widthOfAll(codes));
    }

    /** Packs the distances of {@code values} from {@code base}. */
    PackedCodes(long[] values, long base, int count, int width) {
        this.width = width;
        this.mask = (1L << width) - 1;
        this.data = new byte[(count + 7) / 8 * width + Long.BYTES];
        long pending = 0;
        int pendingBits = 0;
        int at = 0;
        for (int i = 0; width > 0 && i < count; i++) {
            long code = values[i] - base;
            pending |= code << pendingBits;
            pendingBits += width;
            if (pendingBits >= Long.SIZE) {
                Words.put(data, at, pending);
                at += Long.BYTES;
                pendingBits -= Long.SIZE;
                pending = code >>> (width - pendingBits);
            }
        }
        Words.put(data, at, pending);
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

    static int widthOfAll(long[] codes) {
        long bitsInUse = 0;
        for (long code : codes) {
            bitsInUse |= code;
        }
        return widthOf(bitsInUse);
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
        if (width == 0) {
            Arrays.fill(out, 0, count, base);
            return;
        }
        int done = wholeGroupRows(from, count);
        if (done > 0) {
            WidthLoops.of(width, count).unpack(data, width, from >>> 3, done, step == 1 ? base : 0, out);
        }
        for (int i = 0; step != 1 && i < done; i++) {
            out[i] = base + step * out[i];
        }
        for (int i = done; i < count; i++) {
            out[i] = base + step * get(from + i);
        }
    }

    /** Writes the codes of consecutive rows; the width must be below 32. */
    void unpack(int from, int count, int[] out) {
        int done = wholeGroupRows(from, count);
        if (done > 0) {
            WidthLoops.of(width, count).unpack(data, width, from >>> 3, done, out);
        }
        for (int i = done; i < count; i++) {
            out[i] = (int) get(from + i);
        }
    }

    private int wholeGroupRows(int from, int count) {
        return (from & 7) == 0 && width <= CodeLoops.WIDEST ? count & ~7 : 0;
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
        if ((from & 7) != 0 || width > CodeLoops.WIDEST) {
            return ColumnChunk.UNTESTED;
        } else if (level && width <= CodeLoops.WIDEST_FOR_SMALL_SETS) {
            WidthLoops.of(width, count)
                    .inSmallSet(data, width, from >>> 3, groups, passingCodes(test, line, rows, scratch), flags);
        } else if (level && test instanceof LongRange range && range.low() <= most && range.high() >= least) {
            long low = -Math.floorDiv(least - Math.max(range.low(), least), line.step());
            long high = (Math.min(range.high(), most) - least) / line.step();
            if (low > high) {
                return ColumnChunk.UNTESTED;
            }
            WidthLoops.of(width, count).inRange(data, width, from >>> 3, groups, low, high, flags);
            invert = range.inverted();
        } else if ((line.step() == 1 || width == 0)
                && test instanceof LongBitmap bitmap
                && bitmap.wrapsSafely(least, most)) {
            int offset = (int) (line.base() + line.slope() * from - bitmap.low());
            if (level && !ascending) {
                WidthLoops.of(width, count).inBitmap(data, width, from >>> 3, groups, bitmap.bits(), offset, flags);
            } else {
                WidthLoops.of(width, count)
                        .inBitmapSloped(
                                data,
                                width,
                                from >>> 3,
                                groups,
                                bitmap.bits(),
                                offset,
                                (int) line.slope(),
                                ascending,
                                flags);
            }
        } else {
            return ColumnChunk.UNTESTED;
        }
        return flaggedRows(flags, count, invert, rows);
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

    /** Writes the first {@code count} rows' numbers where their flag differs from {@code invert}, and returns how many. */
    private static int flaggedRows(byte[] flags, int count, boolean invert, int[] rows) {
        int found = 0;
        for (int first = 0; first < count; first += Long.SIZE) {
            long word = Words.at(flags, first >>> 3) ^ (invert ? -1 : 0);
            found = Bits.appendRows(word & Bits.firstBits(count - first), first, rows, found);
        }
        return found;
    }
}
