package io.colonnade.planner.files.csv;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Writes one column's values as CSV fields in UTF-8. Several threads may use it. */
final class FieldWriter {
    /** Besides ASCII's letters and digits, what numbers, dates, times and booleans are written with. */
    private static final String MARKS_IN_VALUES = "+-.: ";

    /** A line of just this ends the data for PostgreSQL. */
    private static final byte[] END_MARK = {'\\', '.'};

    private final SqlType type;
    private final byte quote;
    private final byte[] nullText;
    private final boolean alwaysQuoted;
    private final TimeContext time;
    private final boolean[] needsQuotes = new boolean[1 << Byte.SIZE];
    private final boolean isText;
    private final boolean neverQuoted;

    FieldWriter(SqlType type, Dialect dialect, String nullText, boolean alwaysQuoted, TimeContext time) {
        this.type = type;
        this.nullText = nullText.getBytes(StandardCharsets.UTF_8);
        this.alwaysQuoted = alwaysQuoted;
        this.time = time;
        quote = (byte) dialect.quote();
        for (char special : new char[] {dialect.delimiter(), dialect.quote(), '\n', '\r'}) {
            needsQuotes[special] = true;
        }
        isText = type.id() == TypeId.TEXT || type.id() == TypeId.VARCHAR;
        neverQuoted = !alwaysQuoted
                && (type.id().isNumber() || type.category() == TypeId.Category.DATETIME || type.id() == TypeId.BOOLEAN)
                && !mayBeInValue(dialect.delimiter())
                && !mayBeInValue(dialect.quote())
                && !nullText.matches("(?i).*[0-9].*|[tf]|true|false|nan|-?infinity");
    }

    private static boolean mayBeInValue(char character) {
        return Character.isLetterOrDigit(character) || MARKS_IN_VALUES.indexOf(character) >= 0;
    }

    void write(Vector values, int row, ByteSink out) {
        if (values.isNull(row)) {
            out.put(nullText);
        } else if (isText) {
            BytesVector entries = values.entries();
            int entry = values.entryOf(row);
            putField(entries.data(), entries.offsets()[entry], entries.offsets()[entry + 1], out);
        } else if (neverQuoted && values.kind() == Kind.LONG) {
            type.write(values.getLong(row), time, out);
        } else {
            putFormatted(requireNonNull(values.get(row)), out);
        }
    }

    private void putFormatted(Object physical, ByteSink out) {
        byte[] text = type.format(type.decode(physical), time).getBytes(StandardCharsets.UTF_8);
        putField(text, 0, text.length, out);
    }

    // Spaces at either end are quoted too, since lenient readers drop bare ones.
    private void putField(byte[] text, int from, int to, ByteSink out) {
        boolean quoted = alwaysQuoted
                || is(nullText, text, from, to)
                || is(END_MARK, text, from, to)
                || (from < to && (LooseRecords.isSpace(text[from]) || LooseRecords.isSpace(text[to - 1])));
        for (int at = from; at < to; at++) {
            quoted |= needsQuotes[text[at] & 0xFF];
        }
        if (!quoted) {
            out.put(text, from, to);
            return;
        }
        out.put(quote, 1);
        int start = from;
        for (int at = from; at < to; at++) {
            if (text[at] == quote) {
                out.put(text, start, at + 1);
                start = at;
            }
        }
        out.put(text, start, to).put(quote, 1);
    }

    private static boolean is(byte[] word, byte[] text, int from, int to) {
        return to - from == word.length && Arrays.equals(text, from, to, word, 0, word.length);
    }
}
