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
    private static final long HIGH_BITS = LOW_BITS << 7;
    /** Multiplying by this gathers the high bit of each byte in the highest byte. */
    private static final long GATHER = 0x0002040810204081L;

    private static final int BLOCKS_AT_ONCE = 64;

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
    // For some blocks of 64 bytes, a bit for each byte: those that end a field, and those that end a line too.
    private final long[] fieldEnds = new long[BLOCKS_AT_ONCE];
    private final long[] lineEnds = new long[BLOCKS_AT_ONCE];
    private int[] bounds = {};
    private int boundCount;
    /** Each record's first field, and the one after its last. */
    private int[] records = new int[2];

    Cells(Dialect dialect) {
        delimiters = dialect.delimiter() * LOW_BITS;
        quotedRecords = new QuotedRecords(this, dialect);
    }

    void index(Chunks.Chunk chunk) {
        int length = chunk.length;
        text = chunk.bytes;
        plain = chunk.bare || StoredText.isPlain(text, 0, length);
        recordCount = 0;
        boundCount = 0;
        fault = null;
        quoted.clear();
        quotedRecords.gather(text, chunk.bare ? 0 : length);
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

    private void split(int from, int to) {
        if (from == to) {
            return;
        }
        int first = addBound(from - 1);
        for (int start = from; start < to; start += BLOCKS_AT_ONCE * Long.SIZE) {
            int blocks = Math.min(BLOCKS_AT_ONCE, Bits.words(to - start));
            for (int block = 0; block < blocks; block++) {
                markEnds(block, start + block * Long.SIZE);
            }
            long within = Bits.firstBits(to - start - (blocks - 1) * Long.SIZE);
            fieldEnds[blocks - 1] &= within;
            lineEnds[blocks - 1] &= within;
            first = addRecords(first, start, blocks, from);
            addBounds(start, blocks);
        }
        if (from(first) < to) {
            addRecord(first, addBound(to));
        }
    }

    private void markEnds(int block, int start) {
        long fields = 0;
        long lines = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            long word = Words.at(text, start + i * Long.BYTES);
            long ascii = word & ~HIGH_BITS;
            long withinLine = (differing(ascii, '\n' * LOW_BITS) & differing(ascii, '\r' * LOW_BITS)) | word;
            lines = lines >>> Byte.SIZE | gatherClear(withinLine);
            fields = fields >>> Byte.SIZE | gatherClear(withinLine & (differing(ascii, delimiters) | word));
        }
        fieldEnds[block] = fields;
        lineEnds[block] = lines;
    }

    /** Adds the records that end in the marked blocks, and returns the first field of the next. */
    private int addRecords(int firstField, int start, int blocks, int textStart) {
        int first = firstField;
        int fieldsBefore = boundCount;
        for (int block = 0; block < blocks; block++) {
            for (long ends = lineEnds[block]; ends != 0; ends &= ends - 1) {
                int at = start + block * Long.SIZE + Long.numberOfTrailingZeros(ends);
                int last = fieldsBefore + Long.bitCount(fieldEnds[block] & ~ends & (ends - 1));
                if (at == textStart || text[at] != '\n' || text[at - 1] != '\r') {
                    addRecord(first, last);
                }
                first = last;
            }
            fieldsBefore += Long.bitCount(fieldEnds[block]);
        }
        return first;
    }

    private void addBounds(int start, int blocks) {
        reserve(blocks * Long.SIZE + Integer.BYTES);
        int[] all = bounds;
        int count = boundCount;
        for (int block = 0; block < blocks; block++) {
            int origin = start + block * Long.SIZE;
            long ends = fieldEnds[block];
            int at = count;
            count += Long.bitCount(ends);
            // Four at a time, so that the loop's end is mispredicted less often. Any too many are overwritten.
            do {
                all[at] = origin + Long.numberOfTrailingZeros(ends);
                all[at + 1] = origin + Long.numberOfTrailingZeros(ends &= ends - 1);
                all[at + 2] = origin + Long.numberOfTrailingZeros(ends &= ends - 1);
                all[at + 3] = origin + Long.numberOfTrailingZeros(ends &= ends - 1);
                ends &= ends - 1;
                at += 4;
            } while (ends != 0);
        }
        boundCount = count;
    }

    private int addBound(int offset) {
        reserve(1);
        bounds[boundCount] = offset;
        return boundCount++;
    }

    private void reserve(int more) {
        while (bounds.length - boundCount < more) {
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

    /** Sets the high bit of each byte in which two words of ASCII differ. */
    private static long differing(long ascii, long other) {
        return (ascii ^ other) + ~HIGH_BITS;
    }

    /** In the highest byte, one bit for each byte whose high bit is clear. */
    private static long gatherClear(long word) {
        return (~word & HIGH_BITS) * GATHER & 0xFFL << 56;
    }
}
