package io.colonnade.planner.files.csv;

import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns one column's fields into values. The usual spellings are read in place; any other goes to the type's parser. */
final class FieldReader {
    final VectorBuilder values;
    final SqlType type;

    private final CsvText source;
    private final TimeContext time;
    private final TypeId id;
    private final long minimum;
    private final long maximum;
    // The scale of an exact number whose digits can be taken as they are, or -1.
    private final int scale;
    private final int longest;
    private byte[] bytes = {};

    FieldReader(SqlType type, CsvText source, TimeContext time) {
        this.type = type;
        this.source = source;
        this.time = time;
        id = type.id();
        minimum = type.minimum();
        maximum = type.maximum();
        scale = id.isInteger()
                ? 0
                : type instanceof NumericType numeric && numeric.declaredScale() >= 0 ? type.scale() : -1;
        longest = type.length() == SqlType.NONE ? Integer.MAX_VALUE : type.length();
        values = VectorBuilder.of(type.kind(), Batch.CAPACITY);
    }

    /** Empties the readers, lets {@code records} fill them, and returns what they then hold. */
    static @Nullable Batch nextBatch(List<FieldReader> readers, Records records) {
        for (FieldReader reader : readers) {
            reader.values.clear();
        }
        int count = records.readRows(Batch.CAPACITY);
        Vector[] vectors = new Vector[readers.size()];
        Arrays.setAll(vectors, i -> readers.get(i).values.view());
        return count == 0 ? null : Batch.of(count, vectors);
    }

    /** Reads PostgreSQL's text form. */
    void read(char[] text, int from, int to) {
        boolean done;
        if (scale >= 0) {
            done = appendIfFits(UsualForms.decimal(text, from, to, scale));
        } else if (id == TypeId.TEXT || id == TypeId.VARCHAR || id == TypeId.CHAR) {
            done = appendIfAscii(text, from, to);
        } else {
            done = appendIfFits(UsualForms.moment(text, from, to, type));
        }
        if (!done) {
            parse(source.decode(new String(text, from, to - from)));
        }
    }

    void parse(String text) {
        type.append(values, type.parse(text, time));
    }

    /** Appends a physical value, unless it is {@link UsualForms#UNUSUAL} or beyond the type's range. */
    boolean appendIfFits(long physical) {
        if (physical == UsualForms.UNUSUAL || physical < minimum || physical > maximum) {
            return false;
        }
        ((LongBuilder) values).appendLong(physical);
        return true;
    }

    private boolean appendIfAscii(char[] text, int from, int to) {
        int length = to - from;
        if (length > longest || (id == TypeId.CHAR && length > 0 && text[to - 1] == ' ')) {
            return false;
        }
        if (bytes.length < length) {
            bytes = new byte[2 * length];
        }
        byte[] ascii = bytes;
        int unusual = 0;
        for (int i = 0; i < length; i++) {
            char next = text[from + i];
            unusual |= next | (next - 1);
            ascii[i] = (byte) next;
        }
        if (unusual >>> 7 != 0) {
            return false;
        }
        ((BytesBuilder) values).appendBytes(ascii, 0, length);
        return true;
    }
}
