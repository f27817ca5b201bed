package io.colonnade.planner.write;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TimeContext;
import io.colonnade.planner.types.TypeId;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.VectorBuilder;
import java.time.LocalDate;

/** Turns one column's fields into values. The usual spellings are read in place; any other goes to the type's parser. */
final class FieldReader {
    private static final long UNUSUAL = Long.MIN_VALUE;
    private static final int ISO_DATE_LENGTH = 10;

    final VectorBuilder values;

    private final SqlType type;
    private final TimeContext time;
    private byte[] ascii = {};

    FieldReader(SqlType type, TimeContext time) {
        this.type = type;
        this.time = time;
        values = VectorBuilder.of(type.kind(), Batch.CAPACITY);
    }

    void read(char[] text, int from, int length) {
        boolean done = switch (type.id()) {
            case SMALLINT, INTEGER, BIGINT -> appendIfUsual(decimal(text, from, from + length, 0));
            case NUMERIC ->
                type instanceof NumericType numeric
                        && numeric.declaredScale() >= 0
                        && appendIfUsual(decimal(text, from, from + length, type.scale()));
            case DATE -> length == ISO_DATE_LENGTH && appendIfUsual(isoDate(text, from));
            case TEXT, VARCHAR, CHAR -> appendIfAscii(text, from, length);
            default -> false;
        };
        if (!done) {
            String field = new String(text, from, length);
            if (field.indexOf(0) >= 0) {
                throw new SqlError(
                        SqlState.CHARACTER_NOT_IN_REPERTOIRE, "invalid byte sequence for encoding \"UTF8\": 0x00");
            }
            type.append(values, type.parse(field, time));
        }
    }

    private boolean appendIfUsual(long physical) {
        if (physical == UNUSUAL || physical < type.minimum() || physical > type.maximum()) {
            return false;
        }
        ((LongBuilder) values).appendLong(physical);
        return true;
    }

    private boolean appendIfAscii(char[] text, int from, int length) {
        boolean padded = type.id() == TypeId.CHAR && length > 0 && text[from + length - 1] == ' ';
        if (padded || (type.length() != SqlType.NONE && length > type.length())) {
            return false;
        }
        if (ascii.length < length) {
            ascii = new byte[2 * length];
        }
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

    /** Digits with an optional minus and at most {@code scale} decimals, unscaled. */
    private static long decimal(char[] text, int from, int to, int scale) {
        int start = from < to && text[from] == '-' ? from + 1 : from;
        if (start == to || to - start + scale > NumericType.LONG_DIGITS) {
            return UNUSUAL;
        }
        long value = 0;
        int decimals = 0;
        for (int at = start; at < to; at++) {
            char next = text[at];
            if (next >= '0' && next <= '9') {
                value = 10 * value + (next - '0');
            } else if (next == '.' && decimals == 0 && at + 1 < to && to - at - 1 <= scale) {
                decimals = to - at - 1;
            } else {
                return UNUSUAL;
            }
        }
        value *= NumericType.powerOfTen(scale - decimals);
        return start == from ? value : -value;
    }

    private static long isoDate(char[] text, int at) {
        long year = decimal(text, at, at + 4, 0);
        long month = decimal(text, at + 5, at + 7, 0);
        long day = decimal(text, at + 8, at + 10, 0);
        if (text[at + 4] != '-'
                || text[at + 7] != '-'
                || year < 1
                || month < 1
                || month > 12
                || day < 1
                || day > java.time.Month.of((int) month).minLength()) {
            return UNUSUAL;
        }
        return LocalDate.of((int) year, (int) month, (int) day).toEpochDay();
    }
}
