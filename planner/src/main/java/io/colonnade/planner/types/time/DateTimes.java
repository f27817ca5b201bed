package io.colonnade.planner.types.time;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.storage.vector.ByteSink;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Dates as days and timestamps as microseconds from 1970, with the extreme longs as the infinities. */
public final class DateTimes {
    public static final int SECOND_DIGITS = 6;
    public static final long SECOND = 1_000_000;
    public static final long MINUTE = 60 * SECOND;
    public static final long HOUR = 60 * MINUTE;
    public static final long DAY = 24 * HOUR;
    /** Julian day zero, in 4714 BC, where PostgreSQL's calendar starts. */
    public static final long FIRST_DAY = -2_440_588;

    private static final long EARLY_ERAS = 1 << 20;
    private static final long LAST_DAY = 2_145_042_905;
    private static final long LAST_TIMESTAMP = (Long.MAX_VALUE / DAY - 2) * DAY;

    private DateTimes() {}

    public static boolean isFinite(long value) {
        return value != Long.MIN_VALUE && value != Long.MAX_VALUE;
    }

    public static long checkedDate(long day) {
        if (day < FIRST_DAY || day > LAST_DAY) {
            throw outOfRange("date");
        }
        return day;
    }

    public static long checkedTimestamp(long micros) {
        if (micros < FIRST_DAY * DAY || micros > LAST_TIMESTAMP) {
            throw outOfRange("timestamp");
        }
        return micros;
    }

    public static SqlError outOfRange(String what) {
        return new SqlError(SqlState.DATETIME_FIELD_OVERFLOW, what + " out of range");
    }
    /** The timestamp of a date's midnight. */
    public static long startOf(long day) {
        if (!isFinite(day)) {
            return day;
        }
        if (day < FIRST_DAY || day > LAST_TIMESTAMP / DAY) {
            throw outOfRange("timestamp");
        }
        return day * DAY;
    }

    public static long dayOf(long timestamp) {
        return isFinite(timestamp) ? Math.floorDiv(timestamp, DAY) : timestamp;
    }

    public static long timeOf(long timestamp) {
        return Math.floorMod(timestamp, DAY);
    }
    /** The year of a day, in which 1 BC is zero. */
    public static long yearOf(long day) {
        return calendarOf(day) >> 9;
    }

    public static int monthOf(long day) {
        return (int) calendarOf(day) >> 5 & 15;
    }

    public static int dayOfMonth(long day) {
        return (int) calendarOf(day) & 31;
    }

    /**
     * The year above four bits of month and five of day, in a calendar that starts on a first of March long before any
     * date (Neri and Schneider, "Euclidean affine functions and their application to calendar algorithms", 2022).
     */
    private static long calendarOf(long day) {
        long quarterDays = 4 * (day + 719_468 + 146_097 * EARLY_ERAS) + 3;
        long century = quarterDays / 146_097;
        long inCentury = 2_939_745 * ((quarterDays - century * 146_097) | 3);
        long dayOfYear = (inCentury & 0xFFFF_FFFFL) / (4 * 2_939_745);
        long monthAndDay = 2141 * dayOfYear + 197_913;
        long nextYear = (305 - dayOfYear) >>> 63;
        long year = 100 * century + (inCentury >>> 32) + nextYear - 400 * EARLY_ERAS;
        return year << 9 | ((monthAndDay >> 16) - 12 * nextYear) << 5 | ((monthAndDay & 0xFFFF) / 2141 + 1);
    }
    /** The day of a year, month and day of the month. */
    public static long day(long year, long month, long day) {
        try {
            return checkedDate(LocalDate.of(Math.toIntExact(year), Math.toIntExact(month), Math.toIntExact(day))
                    .toEpochDay());
        } catch (DateTimeException | ArithmeticException e) {
            throw new SqlError(
                    SqlState.DATETIME_FIELD_OVERFLOW,
                    "date field value out of range: " + year + "-" + month + "-" + day,
                    e);
        }
    }

    public static long micros(Instant instant) {
        return instant.getEpochSecond() * SECOND + instant.getNano() / 1000;
    }

    public static long micros(LocalDateTime time) {
        return startOf(time.toLocalDate().toEpochDay()) + time.toLocalTime().toNanoOfDay() / 1000;
    }

    public static Instant instant(long micros) {
        return Instant.ofEpochSecond(Math.floorDiv(micros, SECOND), Math.floorMod(micros, SECOND) * 1000);
    }

    public static LocalDateTime local(long micros) {
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(micros, SECOND), (int) Math.floorMod(micros, SECOND) * 1000, ZoneOffset.UTC);
    }
    /** The zone's seconds east of Greenwich at a moment. */
    public static int offset(long instant, ZoneId zone) {
        return (zone instanceof ZoneOffset fixed ? fixed : zone.getRules().getOffset(instant(instant)))
                .getTotalSeconds();
    }
    /** What the zone's clocks show at a moment. */
    public static long toLocal(long instant, ZoneId zone) {
        return isFinite(instant) ? instant + offset(instant, zone) * SECOND : instant;
    }
    /** When the zone's clocks show a time. If they show it twice, PostgreSQL takes the later. */
    public static long toInstant(long local, ZoneId zone) {
        if (!isFinite(local)) {
            return local;
        }
        return checkedTimestamp(
                zone instanceof ZoneOffset fixed
                        ? local - fixed.getTotalSeconds() * SECOND
                        : micros(local(local)
                                .atZone(zone)
                                .withLaterOffsetAtOverlap()
                                .toInstant()));
    }
    /** Writes hours, minutes, seconds and any fraction, of microseconds that are not negative. */
    public static ByteSink writeClock(long micros, ByteSink out) {
        long seconds = micros / SECOND;
        writeField(':', seconds % 60, writeField(':', seconds / 60 % 60, out.putDigits(seconds / 3600, 2)));
        long fraction = micros % SECOND;
        if (fraction == 0) {
            return out;
        }
        int digits = SECOND_DIGITS;
        for (; fraction % 10 == 0; fraction /= 10) {
            digits--;
        }
        return out.put('.', 1).putDigits(fraction, digits);
    }

    /** Writes a separator and then a number below 100, in two digits. */
    public static ByteSink writeField(char separator, long number, ByteSink out) {
        return out.put(separator | ('0' + number / 10) << 8 | ('0' + number % 10) << 16, 3);
    }
}
