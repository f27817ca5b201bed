package io.colonnade.planner.types;

import com.fasterxml.jackson.core.io.NumberInput;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.storage.vector.Words;
import java.time.LocalDate;
import java.util.stream.IntStream;

/** Reads the commonest spellings of numbers and dates without making an object, eight digits at a time. */
public final class UsualForms {
    /** The answer for any other spelling, valid or not. */
    public static final long UNUSUAL = Long.MIN_VALUE;

    public static final int DATE_LENGTH = "2024-01-31".length();
    private static final int TIMESTAMP_LENGTH = "2024-01-31 12:00:00".length();
    private static final long ZEROS = 0x3030303030303030L;
    private static final long EIGHT_DIGITS = 100_000_000;
    private static final int LARGEST_OFFSET_HOURS = 14;
    private static final int LAST_YEAR = 2199;
    private static final int FIRST_YEAR = 1900;
    /** The day on which each month of those years starts, and the one after them. */
    private static final int[] MONTH_STARTS = IntStream.rangeClosed(0, 12 * (LAST_YEAR + 1 - FIRST_YEAR))
            .map(month -> (int)
                    LocalDate.of(FIRST_YEAR + month / 12, month % 12 + 1, 1).toEpochDay())
            .toArray();

    private UsualForms() {}

    /** Digits with an optional minus and at most {@code scale} decimals, unscaled. */
    public static long decimal(byte[] text, int from, int to, int scale) {
        if (from < to && to - from <= Long.BYTES && scale <= NumericType.LONG_DIGITS - Long.BYTES) {
            // Most numbers have no sign, and fit in one word with their point.
            long word = lastInWord(text, from, to);
            long others = notDigits(word);
            if (others == 0) {
                return valueOf(word) * NumericType.powerOfTen(scale);
            }
            int decimals = Long.numberOfLeadingZeros(others) / Byte.SIZE;
            long point = others >>> 7;
            if ((others & (others - 1)) == 0 && decimals > 0 && decimals <= scale && text[to - decimals - 1] == '.') {
                return valueOf((word & -(point << Byte.SIZE)) | (word & (point - 1)) << Byte.SIZE)
                        * NumericType.powerOfTen(scale - decimals);
            }
        }
        return anyDecimal(text, from, to, scale);
    }

    private static long anyDecimal(byte[] text, int from, int to, int scale) {
        int start = from < to && text[from] == '-' ? from + 1 : from;
        if (start == to || scale > NumericType.LONG_DIGITS) {
            return UNUSUAL;
        }
        int decimals = Math.min(scale, to - start - 1);
        while (decimals > 0 && text[to - decimals - 1] != '.') {
            decimals--;
        }
        int point = decimals == 0 ? to : to - decimals - 1;
        long whole = point - start + scale > NumericType.LONG_DIGITS ? -1 : digits(text, start, point);
        long fraction = digits(text, to - decimals, to);
        if ((whole | fraction) < 0) {
            return UNUSUAL;
        }
        long value = whole * NumericType.powerOfTen(scale) + fraction * NumericType.powerOfTen(scale - decimals);
        return start == from ? value : -value;
    }

    /** The physical value of a numeric that has the scale that it is written with. */
    public static long ofOwnScale(byte[] text, int from, int to) {
        int point = to - 1;
        while (point >= from && text[point] != '.') {
            point--;
        }
        int scale = point < from ? 0 : to - 1 - point;
        long unscaled = decimal(text, from, to, scale);
        return unscaled != UNUSUAL && NumericType.canTag(unscaled, scale) ? NumericType.tag(unscaled, scale) : UNUSUAL;
    }

    /** The physical value of a double that is neither zero nor out of range, by a parser much quicker than the JDK's. */
    public static long ofDouble(String text) {
        double value = NumericType.isDecimal(text) ? NumberInput.parseDouble(text, true) : 0;
        return value != 0 && Double.isFinite(value) ? FloatType.toPhysical(value) : UNUSUAL;
    }

    /** The physical value of a date or timestamp in ISO 8601, which has an offset if and only if the type has a zone. */
    public static long moment(byte[] text, int from, int to, SqlType type) {
        if (type == Types.DATE) {
            return date(text, from, to);
        } else if (to - from < TIMESTAMP_LENGTH) {
            return UNUSUAL;
        }
        return type == Types.TIMESTAMP
                ? timestamp(text, from, to)
                : type == Types.TIMESTAMPTZ ? instant(text, from, to) : UNUSUAL;
    }

    /** Ends in Z, +hh or +hh:mm. */
    private static long instant(byte[] text, int from, int to) {
        int sign = text[to - 1] == 'Z' ? to - 1 : text[to - 3] == ':' ? to - "+00:00".length() : to - "+00".length();
        long hours =
                sign == to - 1 ? 0 : text[sign] == '+' || text[sign] == '-' ? digits(text, sign + 1, sign + 3) : -1;
        long minutes = sign + 3 < to ? digits(text, sign + 4, to) : 0;
        long local = sign - from < TIMESTAMP_LENGTH ? UNUSUAL : timestamp(text, from, sign);
        if (local == UNUSUAL || (hours | minutes) < 0 || hours > LARGEST_OFFSET_HOURS || minutes > 59) {
            return UNUSUAL;
        }
        return local + (text[sign] == '-' ? 1 : -1) * (hours * DateTimes.HOUR + minutes * DateTimes.MINUTE);
    }

    public static long date(byte[] text, int from, int to) {
        if (to - from != DATE_LENGTH) {
            return UNUSUAL;
        }
        long start = Words.at(text, from);
        // The eight digits without their dashes.
        long word = ((start & 0xFFFF_FFFFL)
                        | (start >>> 8 & 0xFFFF_0000_0000L)
                        | (Words.at(text, from + 2) & 0xFFFFL << 48))
                ^ ZEROS;
        long pairs = pairsOf(word);
        int year = 100 * (char) pairs + (char) (pairs >>> 16);
        int month = (char) (pairs >>> 32);
        int day = (int) (pairs >>> 48);
        boolean dashed = (start & (0xFFL << 56 | 0xFFL << 32)) == ((long) '-' << 56 | (long) '-' << 32);
        if (!dashed
                || (notDigits(word) != 0)
                || ((year - FIRST_YEAR) | (LAST_YEAR - year) | (month - 1) | (12 - month) | (day - 1)) < 0) {
            return UNUSUAL;
        }
        int place = 12 * (year - FIRST_YEAR) + month - 1;
        return MONTH_STARTS[place] + day <= MONTH_STARTS[place + 1] ? MONTH_STARTS[place] + day - 1L : UNUSUAL;
    }

    private static long timestamp(byte[] text, int from, int to) {
        int at = from + DATE_LENGTH;
        long day = date(text, from, at);
        long hour = digits(text, at + 1, at + 3);
        long minute = digits(text, at + 4, at + 6);
        long second = digits(text, at + 7, at + 9);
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

    /** The value of up to eighteen digits, or -1 if there is anything else. */
    private static long digits(byte[] text, int from, int to) {
        if (to - from > Long.BYTES) {
            return manyDigits(text, from, to);
        }
        long word = from == to ? 0 : lastInWord(text, from, to);
        return notDigits(word) == 0 ? valueOf(word) : -1;
    }

    private static long manyDigits(byte[] text, int from, int to) {
        long high = digits(text, from, to - Long.BYTES);
        long low = digits(text, to - Long.BYTES, to);
        return (high | low) < 0 ? -1 : high * EIGHT_DIGITS + low;
    }

    /** One to eight characters as the values of digits, after as many zeros as fill the word. */
    private static long lastInWord(byte[] text, int from, int to) {
        long word = from <= text.length - Long.BYTES ? Words.at(text, from) : Words.prefix(text, from, to);
        return (word ^ ZEROS) << (Byte.SIZE * (from - to));
    }

    /** Has the high bit of each byte that is above nine, and perhaps of the one after a byte that is not ASCII. */
    private static long notDigits(long word) {
        return ((word + 0x7676_7676_7676_7676L) | word) & Words.HIGH_BITS;
    }

    /** The number whose digits are a word's bytes, the lowest first. */
    private static long valueOf(long word) {
        long pairs = pairsOf(word);
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000_FFFF_0000_FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFF_FFFFL;
    }

    private static long pairsOf(long word) {
        return (word * 10 + (word >>> 8)) & 0x00FF_00FF_00FF_00FFL;
    }
}
