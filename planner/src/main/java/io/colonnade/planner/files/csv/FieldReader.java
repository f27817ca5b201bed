package io.colonnade.planner.files.csv;

import io.colonnade.planner.files.StoredText;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.UsualForms;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.Arrays;

/**
 * Turns one column's fields into values. It reads the usual spellings in place, and a subclass reads the others. Each
 * step is a small loop over a batch, which runs faster and compiles sooner than one loop with every case in it.
 */
abstract class FieldReader {
    final int column;
    final SqlType type;
    final VectorBuilder values;

    private final Usual usual;
    private final CsvText source;
    private final TimeContext time;
    private final long minimum;
    private final long maximum;
    // Where the current rows' fields lie, and for a type that is held in longs, their values if they are usual.
    private final int[] starts = new int[Batch.CAPACITY];
    private final int[] ends = new int[Batch.CAPACITY];
    private final long[] physicals;

    /**
     * What keeps a field from being read in place.
     *
     * @param trims whether spaces around text may not count
     * @param plainNumbers whether numbers are spelled PostgreSQL's way
     * @param leadingZeros whether 007 is a number
     */
    record Usual(byte[] nullText, boolean trims, boolean plainNumbers, boolean leadingZeros) {}

    FieldReader(int column, SqlType type, Usual usual, CsvText source, TimeContext time) {
        this.column = column;
        this.type = type;
        this.usual = usual;
        this.source = source;
        this.time = time;
        minimum = type.minimum();
        maximum = type.maximum();
        values = VectorBuilder.of(type.kind(), Batch.CAPACITY);
        physicals = new long[type.kind() == Kind.LONG ? Batch.CAPACITY : 0];
    }

    /** Appends the value of any field, which may be {@link Records#MISSING}. */
    abstract void readUnusual(Cells cells, int field);

    /** The scale of an exact number whose digits can be taken as they are, or -1. */
    static int usualScale(SqlType type) {
        return type.id().isInteger()
                ? 0
                : type instanceof NumericType numeric && numeric.declaredScale() >= 0 ? type.scale() : -1;
    }

    /** The column of the first rows. After an error, {@link #values} has those before the row at fault. */
    final Vector read(Records rows, int count) {
        values.clear();
        rows.locate(column, count, starts, ends);
        if (type.id() == TypeId.TEXT || type.id() == TypeId.VARCHAR || type.id() == TypeId.CHAR) {
            readTexts(rows, count);
        } else if (readInPlace(rows.cells.text, count)) {
            LongVector all = new LongVector(physicals, count, null).measured();
            if (fits(all.low()) && fits(all.high())) {
                return all;
            }
            for (int row = 0; row < count; row++) {
                if (!appendIfFits(physicals[row])) {
                    readUnusual(rows.cells, rows.field(row, column));
                }
            }
        } else {
            for (int row = 0; row < count; row++) {
                readUnusual(rows.cells, rows.field(row, column));
            }
        }
        return values.view();
    }

    /** Appends a value in PostgreSQL's text form. */
    final void parse(byte[] text, int from, int to) {
        parse(StoredText.decode(text, from, to, source.charset));
    }

    final void parse(String text) {
        if (type != Types.DOUBLE || !appendIfFits(UsualForms.ofDouble(text))) {
            type.append(values, type.parse(text, time));
        }
    }

    /** Appends a physical value, unless it is {@link UsualForms#UNUSUAL} or beyond the type's range. */
    final boolean appendIfFits(long physical) {
        if (!fits(physical)) {
            return false;
        }
        ((LongBuilder) values).appendLong(physical);
        return true;
    }

    final boolean isNullText(byte[] text, int from, int to) {
        return to - from == usual.nullText().length && Arrays.equals(text, from, to, usual.nullText(), 0, to - from);
    }

    private boolean fits(long physical) {
        return physical != UsualForms.UNUSUAL && physical >= minimum && physical <= maximum;
    }

    /** Fills {@link #physicals}, or returns false if the column has no usual spelling. */
    private boolean readInPlace(byte[] text, int count) {
        boolean number = usualScale(type) >= 0 || type == Types.NUMERIC;
        if (type == Types.DATE) {
            readDates(text, count);
        } else if (type == Types.TIMESTAMP || type == Types.TIMESTAMPTZ) {
            readTimestamps(text, count);
        } else if (!number || !usual.plainNumbers() || type.kind() != Kind.LONG) {
            return false;
        } else if (type == Types.NUMERIC) {
            readOfOwnScale(text, count);
        } else {
            readDecimals(text, count, usualScale(type));
        }
        if (number && !usual.leadingZeros()) {
            refuseLeadingZeros(text, count);
        }
        if (usual.nullText().length > 0) {
            refuseNullTexts(text, count);
        }
        return true;
    }

    private void readDates(byte[] text, int count) {
        for (int row = 0; row < count; row++) {
            physicals[row] = UsualForms.date(text, starts[row], ends[row]);
        }
    }

    private void readTimestamps(byte[] text, int count) {
        for (int row = 0; row < count; row++) {
            physicals[row] = UsualForms.moment(text, starts[row], ends[row], type);
        }
    }

    private void readOfOwnScale(byte[] text, int count) {
        for (int row = 0; row < count; row++) {
            physicals[row] = UsualForms.ofOwnScale(text, starts[row], ends[row]);
        }
    }

    private void readDecimals(byte[] text, int count, int scale) {
        for (int row = 0; row < count; row++) {
            physicals[row] = UsualForms.decimal(text, starts[row], ends[row], scale);
        }
    }

    private void refuseLeadingZeros(byte[] text, int count) {
        for (int row = 0; row < count; row++) {
            if (hasLeadingZero(text, starts[row], ends[row])) {
                physicals[row] = UsualForms.UNUSUAL;
            }
        }
    }

    private void refuseNullTexts(byte[] text, int count) {
        for (int row = 0; row < count; row++) {
            if (isNullText(text, starts[row], ends[row])) {
                physicals[row] = UsualForms.UNUSUAL;
            }
        }
    }

    private void readTexts(Records rows, int count) {
        for (int row = 0; row < count; row++) {
            int unusual = nextUnusualText(rows.cells, row, count);
            ((BytesBuilder) values).appendRanges(rows.cells.text, starts, ends, row, unusual);
            if (unusual < count) {
                readUnusual(rows.cells, rows.field(unusual, column));
            }
            row = unusual;
        }
    }

    private int nextUnusualText(Cells cells, int first, int count) {
        byte[] text = cells.text;
        int longest = type.length() == SqlType.NONE ? Integer.MAX_VALUE : type.length();
        boolean spacesMatter = usual.trims() || type.id() == TypeId.CHAR;
        for (int row = first; row < count; row++) {
            int from = starts[row];
            int to = ends[row];
            if (from == to
                    || to - from > longest
                    || isNullText(text, from, to)
                    || !(cells.plain || StoredText.isPlain(text, from, to))
                    || (spacesMatter && (LooseRecords.isSpace(text[from]) || LooseRecords.isSpace(text[to - 1])))) {
                return row;
            }
        }
        return count;
    }

    private static boolean hasLeadingZero(byte[] text, int from, int to) {
        int first = text[from] == '-' ? from + 1 : from;
        return first + 1 < to && text[first] == '0' && text[first + 1] != '.';
    }
}
