package io.colonnade.planner.files.csv;

import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.DateTimes;
import java.time.LocalDate;

/** Reads the commonest spellings of numbers and dates without making an object. */
final class UsualForms {
    /** The answer for any other spelling, valid or not. */
    static final long UNUSUAL = Long.MIN_VALUE;

    static final int DATE_LENGTH = "2024-01-31".length();
    private static final int TIMESTAMP_LENGTH = "2024-01-31 12:00:00".length();

    private UsualForms() {}

    /** Digits with an optional minus and at most {@code scale} decimals, unscaled. */
    static long decimal(char[] text, int from, int to, int scale) {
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

    /** The physical value of a date or timestamp in ISO 8601 without a zone. */
    static long moment(char[] text, int from, int to, SqlType type) {
        if (type == Types.DATE) {
            return to - from == DATE_LENGTH ? date(text, from) : UNUSUAL;
        }
        return type == Types.TIMESTAMP && to - from >= TIMESTAMP_LENGTH ? timestamp(text, from, to) : UNUSUAL;
    }

    private static long date(char[] text, int at) {
        int century = pair(text, at);
        int year = pair(text, at + 2);
        int month = pair(text, at + 5);
        int day = pair(text, at + 8);
        if (text[at + 4] != '-'
                || text[at + 7] != '-'
                || century < 1
                || year < 0
                || month < 1
                || month > 12
                || day < 1
                || day > java.time.Month.of(month).minLength()) {
            return UNUSUAL;
        }
        return LocalDate.of(100 * century + year, month, day).toEpochDay();
    }

    private static long timestamp(char[] text, int from, int to) {
        long day = date(text, from);
        int at = from + DATE_LENGTH;
        int hour = pair(text, at + 1);
        int minute = pair(text, at + 4);
        int second = pair(text, at + 7);
        int fractionStart = from + TIMESTAMP_LENGTH;
        long micros = fractionStart == to
                ? 0
                : text[fractionStart] == '.' ? decimal(text, fractionStart, to, DateTimes.SECOND_DIGITS) : UNUSUAL;
        if (day == UNUSUAL
                || micros == UNUSUAL
                || (text[at] != ' ' && text[at] != 'T')
                || text[at + 3] != ':'
                || text[at + 6] != ':'
                || (hour | minute | second) < 0
                || hour > 23
                || minute > 59
                || second > 59) {
            return UNUSUAL;
        }
        return day * DateTimes.DAY
                + hour * DateTimes.HOUR
                + minute * DateTimes.MINUTE
                + second * DateTimes.SECOND
                + micros;
    }

    /** Two digits, or -1. */
    private static int pair(char[] text, int at) {
        int tens = text[at] - '0';
        int ones = text[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : 10 * tens + ones;
    }
}
