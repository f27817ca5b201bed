package io.colonnade.planner.files.csv;

import io.colonnade.error.SqlError;
import io.colonnade.planner.files.StoredText;
import io.colonnade.resource.Heap;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Words;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Where each field of a chunk lies. A field is known by a number: it stands between that bound and the next. Lines
 * without a quote need only be split, and {@link QuotedRecords} rewrites the others to look the same.
 */
final class Cells {
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long SEVEN_BITS = 0x7F * LOW_BITS;
    /** Multiplying by this gathers the lowest bit of each byte in the highest byte. */
    private static final long GATHER = 0x0102040810204080L;

    byte[] text = {};
    /** Whether the whole chunk is known to be {@link StoredText#isPlain}. */
    boolean plain;

    int recordCount;
    /** What is wrong with the last record, if anything is. The chunk's remaining ones are then missing. */
    @Nullable
    SqlError fault;

    private final long delimiters;
    private final QuotedRecords quotedRecords;
    private final BitSet quoted = new BitSet();
    private int[] bounds = {};
    private int boundCount;
    /** Each record's first field, and the one after its last. */
    private int[] records = new int[2];

    Cells(Dialect dialect) {
        delimiters = dialect.delimiter() * LOW_BITS;
        quotedRecords = new QuotedRecords(this, dialect);
    }

    /** The array must have {@link Chunks#SLACK} after the text. */
    void index(byte[] chunk, int length) {
        text = chunk;
        plain = StoredText.isPlain(chunk, 0, length);
        recordCount = 0;
        boundCount = 0;
        fault = null;
        quoted.clear();
        quotedRecords.gather(chunk, length);
        for (int at = 0; at < length && fault == null; ) {
            int start = quotedRecords.nextStart(length);
            split(at, start);
            at = start == length ? length : readQuoted(start);
        }
    }

    int firstField(int record) {
        return records[2 * record];
    }

    int width(int record) {
        return records[2 * record + 1] - records[2 * record];
    }

    int from(int field) {
        return bounds[field] + 1;
    }

    int to(int field) {
        return bounds[field + 1];
    }

    boolean isQuoted(int field) {
        return quoted.get(field);
    }

    /** Where the next field of a quoted record is to be written. */
    int nextFrom() {
        return bounds[boundCount - 1] + 1;
    }

    void endField(int to, boolean wasQuoted) {
        if (wasQuoted) {
            quoted.set(boundCount - 1);
        }
        addBound(to);
    }

    private int readQuoted(int start) {
        int first = addBound(start - 1);
        int end = start;
        try {
            end = quotedRecords.readNext();
        } catch (SqlError e) {
            fault = e;
        }
        addRecord(first, boundCount - 1);
        return end;
    }

    // Sixty-four bytes make one mask, so that the loops over its bits mispredict seldom.
    private void split(int from, int to) {
        if (from == to) {
            return;
        }
        byte[] bytes = text;
        int first = addBound(from - 1);
        for (int block = from; block < to; block += Long.SIZE) {
            long lineEnds = 0;
            long all = 0;
            for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
                long word = Words.at(bytes, block + i);
                long withinLine = nonZero(word ^ ('\n' * LOW_BITS)) & nonZero(word ^ ('\r' * LOW_BITS));
                lineEnds |= clearHighBits(withinLine) << i;
                all |= clearHighBits(withinLine & nonZero(word ^ delimiters)) << i;
            }
            all &= Bits.firstBits(to - block);
            for (lineEnds &= all; lineEnds != 0; lineEnds &= lineEnds - 1) {
                int bit = Long.numberOfTrailingZeros(lineEnds);
                int last = boundCount + Long.bitCount(all & ((1L << bit) - 1));
                if (block + bit == from || bytes[block + bit] != '\n' || bytes[block + bit - 1] != '\r') {
                    addRecord(first, last);
                }
                first = last;
            }
            reserve();
            boundCount = Bits.appendRows(all, block, bounds, boundCount);
        }
        if (from(first) < to) {
            addRecord(first, addBound(to));
        }
    }

    private int addBound(int offset) {
        reserve();
        bounds[boundCount] = offset;
        return boundCount++;
    }

    private void reserve() {
        if (bounds.length - boundCount < Long.SIZE) {
            bounds = grown(bounds);
        }
    }

    private void addRecord(int first, int end) {
        records = 2 * recordCount == records.length ? grown(records) : records;
        records[2 * recordCount] = first;
        records[2 * recordCount++ + 1] = end;
    }

    private static int[] grown(int[] array) {
        Heap.requireArray(2L * Integer.BYTES * array.length);
        return Arrays.copyOf(array, 2 * Math.max(Long.SIZE, array.length));
    }

    /** Sets the high bit of each byte that is not zero. */
    private static long nonZero(long word) {
        return ((word & SEVEN_BITS) + SEVEN_BITS) | word;
    }

    /** One bit for each byte whose high bit is clear. */
    private static long clearHighBits(long word) {
        return (((~word >>> 7) & LOW_BITS) * GATHER) >>> 56;
    }
}
