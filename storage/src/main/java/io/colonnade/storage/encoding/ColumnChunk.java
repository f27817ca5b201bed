package io.colonnade.storage.encoding;

import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongTest;
import io.colonnade.storage.vector.PrefixRange;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column of one segment. Immutable, and safe to read from any thread. */
public abstract class ColumnChunk {
    /** What {@link #selectPacked} returns when it has no shortcut. */
    public static final int UNTESTED = -1;

    final int rowCount;
    final long @Nullable [] validity;

    ColumnChunk(int rowCount, long @Nullable [] validity) {
        this.rowCount = rowCount;
        this.validity = validity;
    }

    /** A chunk that reads straight from a flat or constant vector, which must not be borrowed. */
    public static ColumnChunk plain(Vector values) {
        return new PlainChunk(values);
    }

    public final boolean isPlain() {
        return this instanceof PlainChunk;
    }

    /** The numbers from {@code first} on, one for each row. */
    public static ColumnChunk counting(long first, int rowCount) {
        return new CountingChunk(first, rowCount);
    }

    public final int rowCount() {
        return rowCount;
    }

    public final long @Nullable [] validity() {
        return validity;
    }

    public final boolean isNull(int row) {
        return !Bits.isValid(validity, row);
    }

    public final int nullCount() {
        return validity == null ? 0 : rowCount - Bits.count(validity, rowCount);
    }

    /** The kind of the vectors that reading gives. */
    public abstract Kind kind();

    /** For {@link Kind#LONG}: no value is below this. */
    public long minimum() {
        return Long.MIN_VALUE;
    }

    /** For {@link Kind#LONG}: no value is above this. */
    public long maximum() {
        return Long.MAX_VALUE;
    }

    /** Whether {@link #minimum} and {@link #maximum} are values that some rows hold, unless all are NULL. */
    public boolean hasExactBounds() {
        return false;
    }

    public RowOrder order() {
        return RowOrder.NONE;
    }

    /** Consecutive rows, borrowed from {@code scratch}. One call site for all encodings keeps their loops from being inlined. */
    public final Vector read(int from, int count, Scratch scratch) {
        return readRange(from, count, scratch);
    }

    /** The given rows, borrowed from {@code scratch}. */
    public final Vector gather(int[] rows, int count, Scratch scratch) {
        return readRows(rows, count, scratch);
    }

    abstract Vector readRange(int from, int count, Scratch scratch);

    abstract Vector readRows(int[] rows, int count, Scratch scratch);

    /** The dictionary, if rows are stored as codes into one. */
    public @Nullable BytesVector symbols() {
        return null;
    }

    /**
     * Tests consecutive rows in their packed form: their longs, or their codes if there are {@link #symbols}. Writes
     * those that pass, counted from {@code from}, and returns how many they are, or {@link #UNTESTED}.
     */
    public final int selectPacked(LongTest test, int from, int count, int[] rows, Scratch scratch) {
        int found = selectIgnoringNulls(test, from, count, rows, scratch);
        return found <= 0 ? found : Bits.retain(Bits.range(validity, from, count, scratch), rows, found);
    }

    int selectIgnoringNulls(LongTest test, int from, int count, int[] rows, Scratch scratch) {
        return UNTESTED;
    }

    /** As {@link Batch#selectByPrefix}, for consecutive rows, counted from {@code from}. */
    public int selectByPrefix(PrefixRange range, int from, int count, int[] rows, Scratch scratch) {
        return UNTESTED;
    }

    /** Whether rows of this chunk and the other can be {@link #joined}. */
    boolean isPackedLike(ColumnChunk other) {
        return false;
    }

    /** The {@code count} rows of some chunks that are packed like this one, in the same form. */
    ColumnChunk joined(List<Excerpt> parts, int count, long @Nullable [] present) {
        return Excerpt.plain(parts, kind());
    }

    /** One row's physical value. */
    public abstract @Nullable Object get(int row);

    /** The encoding's name, as users see it. */
    public abstract String encoding();

    /** The bits that a row takes, validity and symbols aside. */
    public abstract int bitsPerRow();

    /** The bytes that the chunk holds, a shared symbol table aside. */
    public abstract long footprint();

    final long validityFootprint() {
        return validity == null ? 0 : 8L * validity.length;
    }
}
