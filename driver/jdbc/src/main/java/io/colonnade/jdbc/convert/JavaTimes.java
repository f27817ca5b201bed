package io.colonnade.jdbc.convert;

import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.planner.types.time.TimeZones;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Converts between the engine's dates and times and those of {@code java.time} and {@code java.sql}. */
@SuppressWarnings({"JavaUtilDate", "JavaLocalDateTimeGetNano"})
public final class JavaTimes {
    // The milliseconds by which PostgreSQL's driver stands for the infinities.
    private static final long FUTURE_MILLIS = 9_223_372_036_825_200_000L;
    private static final long PAST_MILLIS = -9_223_372_036_832_400_000L;

    /** Before 1901, the old classes have another calendar and other zone offsets than {@code java.time}. */
    private static final long MODERN_TIMES = -25_202 * DateTimes.DAY;

    private JavaTimes() {}

    static long roundedMicros(long nanos) {
        return (nanos + 500) / 1000;
    }

    static long day(LocalDate date) {
        return date.equals(LocalDate.MAX)
                ? Long.MAX_VALUE
                : date.equals(LocalDate.MIN) ? Long.MIN_VALUE : DateTimes.checkedDate(date.toEpochDay());
    }

    static long timestamp(LocalDateTime time) {
        long day = day(time.toLocalDate());
        return DateTimes.isFinite(day)
                ? DateTimes.startOf(day) + roundedMicros(time.toLocalTime().toNanoOfDay())
                : day;
    }

    static long instant(OffsetDateTime time) {
        long local = timestamp(time.toLocalDateTime());
        return DateTimes.isFinite(local) ? local - time.getOffset().getTotalSeconds() * DateTimes.SECOND : local;
    }

    public static LocalDate localDate(long day) {
        return DateTimes.isFinite(day) ? LocalDate.ofEpochDay(day) : day < 0 ? LocalDate.MIN : LocalDate.MAX;
    }

    static LocalTime localTime(long micros) {
        return micros == DateTimes.DAY ? LocalTime.MAX : LocalTime.ofNanoOfDay(micros * 1000);
    }

    static LocalDateTime localDateTime(long micros) {
        return DateTimes.isFinite(micros)
                ? DateTimes.local(micros)
                : micros < 0 ? LocalDateTime.MIN : LocalDateTime.MAX;
    }

    static OffsetDateTime offsetDateTime(long micros) {
        return DateTimes.isFinite(micros)
                ? DateTimes.local(micros).atOffset(ZoneOffset.UTC)
                : micros < 0 ? OffsetDateTime.MIN : OffsetDateTime.MAX;
    }

    static TimeZone zoneOf(@Nullable Calendar calendar) {
        return calendar == null ? TimeZone.getDefault() : calendar.getTimeZone();
    }
    /** The fields that the calendar shows, with their offset: whichever type reads this text takes what it needs. */
    public static String text(java.util.Date value, @Nullable Calendar calendar) {
        long millis = value.getTime();
        if (millis == FUTURE_MILLIS || millis == PAST_MILLIS) {
            return millis < 0 ? "-infinity" : "infinity";
        }
        TimeZone zone = zoneOf(calendar);
        long local = local(millis, zone);
        if (value instanceof Timestamp precise) {
            local += roundedMicros(precise.getNanos() % 1_000_000);
        }
        String fields = value instanceof Date
                ? Types.DATE.format(DateTimes.dayOf(local), TimeContext.UTC) + " "
                : value instanceof Time
                        ? Types.TIME.format(DateTimes.timeOf(local), TimeContext.UTC)
                        : Types.TIMESTAMP.format(local, TimeContext.UTC);
        return fields + TimeZones.offsetText(zone.getOffset(millis) / 1000);
    }
    /** What the old calendar shows at a moment, as a timestamp. */
    static long local(long millis, TimeZone zone) {
        long wall = millis + zone.getOffset(millis);
        long day = Math.floorDiv(wall, DateTimes.DAY / 1000);
        if (wall < MODERN_TIMES / 1000) {
            Calendar old = new GregorianCalendar(zone);
            old.setTimeInMillis(millis);
            int year =
                    old.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - old.get(Calendar.YEAR) : old.get(Calendar.YEAR);
            day = DateTimes.day(year, old.get(Calendar.MONTH) + 1L, 1) + old.get(Calendar.DAY_OF_MONTH) - 1;
        }
        return DateTimes.startOf(day) + Math.floorMod(wall, DateTimes.DAY / 1000) * 1000;
    }
    /** When the old calendar shows a timestamp. */
    public static long millis(long local, TimeZone zone) {
        if (!DateTimes.isFinite(local)) {
            return local < 0 ? PAST_MILLIS : FUTURE_MILLIS;
        }
        long wall = Math.floorDiv(local, 1000);
        int offset = zone.getOffset(wall - DateTimes.DAY / 1000);
        if (local >= MODERN_TIMES && offset == zone.getOffset(wall + DateTimes.DAY / 1000)) {
            return wall - offset;
        }
        LocalDateTime fields = DateTimes.local(local);
        Calendar old = new GregorianCalendar(zone);
        old.clear();
        old.set(
                fields.getYear(),
                fields.getMonthValue() - 1,
                fields.getDayOfMonth(),
                fields.getHour(),
                fields.getMinute(),
                fields.getSecond());
        return old.getTimeInMillis() + Math.floorMod(wall, 1000);
    }
    /** A {@code java.sql} timestamp from a timestamp of the given zone. */
    static Timestamp sqlTimestamp(long local, TimeZone zone) {
        Timestamp result = new Timestamp(millis(local, zone));
        if (DateTimes.isFinite(local)) {
            result.setNanos((int) Math.floorMod(local, DateTimes.SECOND) * 1000);
        }
        return result;
    }
}
