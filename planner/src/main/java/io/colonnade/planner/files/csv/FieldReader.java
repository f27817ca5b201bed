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
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.Arrays;

/** Turns one column's fields into values. It reads the usual spellings in place, and a subclass reads the others. */
abstract class FieldReader {
    final int column;
    final SqlType type;
    final VectorBuilder values;

    private final Usual usual;
    private final CsvText source;
    private final TimeContext time;
    private final long minimum;
    private final long maximum;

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
        if ((usualScale(type) >= 0 || type == Types.NUMERIC) && usual.plainNumbers()) {
            readNumbers(rows, count, usualScale(type));
        } else if (type.id() == TypeId.TEXT || type.id() == TypeId.VARCHAR || type.id() == TypeId.CHAR) {
            readTexts(rows, count);
        } else {
            readOthers(rows, count);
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
        if (physical == UsualForms.UNUSUAL || physical < minimum || physical > maximum) {
            return false;
        }
        ((LongBuilder) values).appendLong(physical);
        return true;
    }

    final boolean isNullText(byte[] text, int from, int to) {
        return to - from == usual.nullText().length && Arrays.equals(text, from, to, usual.nullText(), 0, to - from);
    }

    private void readNumbers(Records rows, int count, int scale) {
        Cells cells = rows.cells;
        byte[] text = cells.text;
        for (int row = 0; row < count; row++) {
            int field = rows.field(row, column);
            int from = field == Records.MISSING ? 0 : cells.from(field);
            int to = field == Records.MISSING ? 0 : cells.to(field);
            if (isNullText(text, from, to)
                    || (!usual.leadingZeros() && hasLeadingZero(text, from, to))
                    || !appendIfFits(
                            scale < 0
                                    ? UsualForms.ofOwnScale(text, from, to)
                                    : UsualForms.decimal(text, from, to, scale))) {
                readUnusual(cells, field);
            }
        }
    }

    private void readTexts(Records rows, int count) {
        Cells cells = rows.cells;
        byte[] text = cells.text;
        int longest = type.length() == SqlType.NONE ? Integer.MAX_VALUE : type.length();
        boolean spacesMatter = usual.trims() || type.id() == TypeId.CHAR;
        for (int row = 0; row < count; row++) {
            int field = rows.field(row, column);
            int from = field == Records.MISSING ? 0 : cells.from(field);
            int to = field == Records.MISSING ? 0 : cells.to(field);
            if (from == to
                    || to - from > longest
                    || isNullText(text, from, to)
                    || !(cells.plain || StoredText.isPlain(text, from, to))
                    || (spacesMatter && (LooseRecords.isSpace(text[from]) || LooseRecords.isSpace(text[to - 1])))) {
                readUnusual(cells, field);
            } else {
                ((BytesBuilder) values).appendBytes(text, from, to);
            }
        }
    }

    private void readOthers(Records rows, int count) {
        Cells cells = rows.cells;
        for (int row = 0; row < count; row++) {
            int field = rows.field(row, column);
            if (field == Records.MISSING
                    || isNullText(cells.text, cells.from(field), cells.to(field))
                    || !appendIfFits(UsualForms.moment(cells.text, cells.from(field), cells.to(field), type))) {
                readUnusual(cells, field);
            }
        }
    }

    private static boolean hasLeadingZero(byte[] text, int from, int to) {
        int first = text[from] == '-' ? from + 1 : from;
        return first + 1 < to && text[first] == '0' && text[first + 1] != '.';
    }
}
