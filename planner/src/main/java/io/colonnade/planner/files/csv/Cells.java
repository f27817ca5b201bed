package io.colonnade.planner.files.csv;

import io.colonnade.error.SqlError;
import io.colonnade.planner.files.StoredText;
import io.colonnade.resource.Heap;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Where each field of a chunk lies. A field is known by a number: it stands between that bound and the next. Lines
 * without a quote need only be split, and {@link QuotedRecords} rewrites the others to look the same.
 */
final class Cells {
    private static final int BOUNDS_AT_ONCE = 4;

    byte[] text = {};
    /** Whether the whole chunk is known to be {@link StoredText#isPlain}. */
    boolean plain;

    int recordCount;
    /** What is wrong with the last record, if anything is. The chunk's remaining ones are then missing. */
    @Nullable
    SqlError fault;

    private final EndMarks marks;
    private final QuotedRecords quotedRecords;
    private final BitSet quoted = new BitSet();
    private int[] bounds = {};
    private int boundCount;
    /** Each record's first field, and the one after its last. */
    private int[] records = new int[2];

    Cells(Dialect dialect) {
        marks = new EndMarks(dialect.delimiter());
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
        for (int start = from; start < to; start += EndMarks.MOST_BYTES) {
            marks.mark(text, start, Math.min(EndMarks.MOST_BYTES, to - start));
            first = addRecords(first, start, from);
            addBounds(start);
        }
        if (from(first) < to) {
            addRecord(first, addBound(to));
        }
    }

    /** Adds the records that end in the marked stretch, and returns the first field of the next. */
    private int addRecords(int firstField, int start, int textStart) {
        int first = firstField;
        int fieldsBefore = boundCount;
        for (int block = 0; block < marks.blocks; block++) {
            for (long ends = marks.lineEnds[block]; ends != 0; ends &= ends - 1) {
                int at = start + block * Long.SIZE + Long.numberOfTrailingZeros(ends);
                int last = fieldsBefore + Long.bitCount(marks.fieldEnds[block] & ~ends & (ends - 1));
                if (at == textStart || text[at] != '\n' || text[at - 1] != '\r') {
                    addRecord(first, last);
                }
                first = last;
            }
            fieldsBefore += Long.bitCount(marks.fieldEnds[block]);
        }
        return first;
    }

    private void addBounds(int start) {
        reserve(marks.blocks * Long.SIZE + BOUNDS_AT_ONCE);
        int[] all = bounds;
        int count = boundCount;
        for (int block = 0; block < marks.blocks; block++) {
            int origin = start + block * Long.SIZE;
            long ends = marks.fieldEnds[block];
            int at = count;
            count += Long.bitCount(ends);
            // Several at a time, so that the loop's end is mispredicted less often. Any too many are overwritten.
            do {
                for (int i = 0; i < BOUNDS_AT_ONCE; i++, ends &= ends - 1) {
                    all[at + i] = origin + Long.numberOfTrailingZeros(ends);
                }
                at += BOUNDS_AT_ONCE;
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
}
