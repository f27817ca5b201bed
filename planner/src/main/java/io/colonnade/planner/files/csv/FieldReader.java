package io.colonnade.planner.files.csv;

import io.colonnade.planner.files.StoredText;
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

    private final int scale;
    private final int longest;

    FieldReader(SqlType type, CsvText source, TimeContext time) {
        this.type = type;
        this.source = source;
        this.time = time;
        id = type.id();
        minimum = type.minimum();
        maximum = type.maximum();
        scale = usualScale(type);
        longest = type.length() == SqlType.NONE ? Integer.MAX_VALUE : type.length();
        values = VectorBuilder.of(type.kind(), Batch.CAPACITY);
    }

    /** The scale of an exact number whose digits can be taken as they are, or -1. */
    static int usualScale(SqlType type) {
        return type.id().isInteger()
                ? 0
                : type instanceof NumericType numeric && numeric.declaredScale() >= 0 ? type.scale() : -1;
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

    /**
     * Reads PostgreSQL's text form.
     *
     * @param plain true if the field is known to be {@link StoredText#isPlain}
     */
    void read(byte[] text, int from, int to, boolean plain) {
        boolean done;
        if (scale >= 0) {
            done = appendIfFits(UsualForms.decimal(text, from, to, scale));
        } else if (id == TypeId.TEXT || id == TypeId.VARCHAR || id == TypeId.CHAR) {
            done = (plain || StoredText.isPlain(text, from, to)) && appendAscii(text, from, to);
        } else {
            done = appendIfFits(UsualForms.moment(text, from, to, type));
        }
        if (!done) {
            parse(StoredText.decode(text, from, to, source.charset));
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

    /** Returns false for text that the type would cut or refuse. */
    private boolean appendAscii(byte[] text, int from, int to) {
        int length = to - from;
        if (length > longest || (id == TypeId.CHAR && length > 0 && text[to - 1] == ' ')) {
            return false;
        }
        ((BytesBuilder) values).appendBytes(text, from, to);
        return true;
    }
}
