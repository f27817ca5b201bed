package io.colonnade.planner.types.time;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The units and fields of dates and intervals, by all of PostgreSQL's spellings. */
public enum TimeField {
    MICROSECOND,
    MILLISECOND,
    SECOND,
    MINUTE,
    HOUR,
    DAY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR,
    DECADE,
    CENTURY,
    MILLENNIUM,
    DOW,
    ISODOW,
    DOY,
    ISOYEAR,
    JULIAN,
    EPOCH,
    TIMEZONE,
    TIMEZONE_HOUR,
    TIMEZONE_MINUTE;

    public static @Nullable TimeField find(String word) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "microsecond", "microseconds", "us", "usec", "usecs", "usecond", "useconds" -> MICROSECOND;
            case "millisecond", "milliseconds", "ms", "msec", "msecs", "msecond", "mseconds" -> MILLISECOND;
            case "second", "seconds", "s", "sec", "secs" -> SECOND;
            case "minute", "minutes", "m", "min", "mins" -> MINUTE;
            case "hour", "hours", "h", "hr", "hrs" -> HOUR;
            case "day", "days", "d" -> DAY;
            case "week", "weeks", "w" -> WEEK;
            case "month", "months", "mon", "mons" -> MONTH;
            case "quarter", "qtr" -> QUARTER;
            case "year", "years", "y", "yr", "yrs" -> YEAR;
            case "decade", "decades", "dec", "decs" -> DECADE;
            case "century", "centuries", "c", "cent" -> CENTURY;
            case "millennium", "millennia", "mil", "mils" -> MILLENNIUM;
            case "dow" -> DOW;
            case "isodow" -> ISODOW;
            case "doy" -> DOY;
            case "isoyear" -> ISOYEAR;
            case "julian" -> JULIAN;
            case "epoch" -> EPOCH;
            case "timezone" -> TIMEZONE;
            case "timezone_hour" -> TIMEZONE_HOUR;
            case "timezone_minute" -> TIMEZONE_MINUTE;
            default -> null;
        };
    }
    /** The length of a unit up to a week. */
    public long micros() {
        return switch (this) {
            case MICROSECOND -> 1;
            case MILLISECOND -> 1000;
            case SECOND -> DateTimes.SECOND;
            case MINUTE -> DateTimes.MINUTE;
            case HOUR -> DateTimes.HOUR;
            case DAY -> DateTimes.DAY;
            case WEEK -> 7 * DateTimes.DAY;
            default -> throw new IllegalStateException(this + " has no fixed length");
        };
    }
    /** The length of a unit from a month up. */
    public int months() {
        return switch (this) {
            case MONTH -> 1;
            case QUARTER -> 3;
            case YEAR -> 12;
            case DECADE -> 120;
            case CENTURY -> 1200;
            case MILLENNIUM -> 12_000;
            default -> throw new IllegalStateException(this + " is not made of months");
        };
    }

    public boolean isAtMost(TimeField other) {
        return compareTo(other) <= 0;
    }
}
