package io.colonnade.planner.functions.format;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.format.TimeTemplate.Part;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.Interval;
import io.colonnade.planner.types.time.TimeZones;
import io.colonnade.storage.vector.ByteSink;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** {@code to_char} of one timestamp or interval. */
final class TimeWriter {
    private final @Nullable LocalDate date;
    private final long year;
    private final long month;
    private final long day;
    private final long micros;
    private final @Nullable ZoneId zone;
    private final long instant;
    private final ByteSink out;
    /** With a zone, the value is a moment. */
    TimeWriter(long timestamp, @Nullable ZoneId zone, ByteSink out) {
        this.out = out;
        long local = zone == null ? timestamp : DateTimes.toLocal(timestamp, zone);
        date = LocalDate.ofEpochDay(DateTimes.dayOf(local));
        year = date.getYear() > 0 ? date.getYear() : 1 - date.getYear();
        month = date.getMonthValue();
        day = date.getDayOfMonth();
        micros = DateTimes.timeOf(local);
        this.zone = zone;
        instant = timestamp;
    }

    TimeWriter(Interval span, ByteSink out) {
        this.out = out;
        date = null;
        year = span.months() / 12;
        month = span.months() % 12;
        day = span.days();
        micros = span.micros();
        zone = null;
        instant = 0;
    }

    ByteSink write(List<Part> template) {
        for (Part part : template) {
            write(part);
        }
        return out;
    }

    private ByteSink write(Part part) {
        String pattern = part.pattern();
        long hours = micros / DateTimes.HOUR;
        long fraction = micros % DateTimes.SECOND;
        return switch (pattern) {
            case "" -> out.put(part.text());
            case "HH24" -> number(part, hours, 2);
            case "HH", "HH12" -> number(part, hours % 12 == 0 ? 12 : hours % 12, 2);
            case "MI" -> number(part, micros / DateTimes.MINUTE % 60, 2);
            case "SS" -> number(part, micros / DateTimes.SECOND % 60, 2);
            case "SSSS", "SSSSS" -> number(part, micros / DateTimes.SECOND, 1);
            case "MS" -> padded(fraction / 1000, 3);
            case "US" -> padded(fraction, 6);
            case "FF1", "FF2", "FF3", "FF4", "FF5", "FF6" ->
                out.putDigits(NumericType.withoutDigits(fraction, '6' - pattern.charAt(2)), pattern.charAt(2) - '0');
            case "AM", "PM", "A.M.", "P.M." -> name(part, (hours % 24 < 12 ? "A" : "P") + pattern.substring(1), 0);
            case "BC", "AD" -> name(part, date().getYear() > 0 ? "AD" : "BC", 0);
            case "B.C.", "A.D." -> name(part, date().getYear() > 0 ? "A.D." : "B.C.", 0);
            case "Y,YYY" -> {
                padded(year / 1000, 1).put(",");
                yield padded(year % 1000, 3).put(TimeTemplate.ordinalSuffix(year, part.ordinal()));
            }
            case "YYYY", "YYY", "YY", "Y" -> lastDigits(part, year);

            case "MM" -> number(part, month, 2);
            case "DD" -> number(part, day, 2);
            case "TZ", "OF", "TZH", "TZM" -> zoneText(part);
            case "DDD", "IDDD", "W", "WW", "IW", "CC", "J", "Q", "RM", "IYYY", "IYY", "IY", "I" -> {
                if (date == null) {
                    throw SqlError.unsupported("the pattern \"" + part.text() + "\" for an interval");
                }
                yield calendarText(part, date);
            }
            default -> calendarText(part, date());
        };
    }

    private ByteSink calendarText(Part part, LocalDate known) {
        int weekday = known.getDayOfWeek().getValue();
        int week = known.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
        return switch (part.pattern()) {
            case "MONTH" -> name(part, known.getMonth().name(), 9);
            case "MON" -> name(part, known.getMonth().name().substring(0, 3), 0);
            case "DAY" -> name(part, known.getDayOfWeek().name(), 9);
            case "DY" -> name(part, known.getDayOfWeek().name().substring(0, 3), 0);
            case "RM" -> name(part, TimeTemplate.ROMAN_MONTHS.get(known.getMonthValue() - 1), 4);
            case "IYYY", "IYY", "IY", "I" -> lastDigits(part, known.get(IsoFields.WEEK_BASED_YEAR));
            case "DDD" -> number(part, known.getDayOfYear(), 3);
            case "IDDD" -> number(part, (week - 1) * 7L + weekday, 3);
            case "D" -> number(part, weekday % 7 + 1L, 1);
            case "ID" -> number(part, weekday, 1);
            case "W" -> number(part, (day + 6) / 7, 1);
            case "WW" -> number(part, (known.getDayOfYear() + 6) / 7, 2);
            case "IW" -> number(part, week, 2);
            case "CC" -> number(part, (year + 99) / 100 * (known.getYear() > 0 ? 1 : -1), 2);
            case "J" -> number(part, known.toEpochDay() - DateTimes.FIRST_DAY, 1);
            default -> number(part, (month + 2) / 3, 1);
        };
    }

    private ByteSink zoneText(Part part) {
        int offset = zone == null ? 0 : DateTimes.offset(instant, zone);
        return switch (part.pattern()) {
            case "OF" -> out.put(TimeZones.offsetText(offset / 60 * 60));
            case "TZH" -> out.put(TimeZones.offsetText(offset).substring(0, 3));
            case "TZM" -> padded(Math.abs(offset) / 60 % 60, 2);
            default ->
                zone == null
                        ? out
                        : name(
                                part,
                                zone.equals(ZoneOffset.UTC)
                                        ? "UTC"
                                        : zone instanceof ZoneOffset
                                                ? TimeZones.offsetText(offset)
                                                : TimeZone.getTimeZone(zone)
                                                        .getDisplayName(
                                                                zone.getRules()
                                                                        .isDaylightSavings(DateTimes.instant(instant)),
                                                                TimeZone.SHORT,
                                                                Locale.US),
                                0);
        };
    }

    private LocalDate date() {
        if (date == null) {
            throw new SqlError(SqlState.INVALID_DATETIME_FORMAT, "invalid format specification for an interval value");
        }
        return date;
    }

    private ByteSink lastDigits(Part part, long value) {
        int digits = part.pattern().length();
        return number(part, digits == 4 ? value : value % NumericType.powerOfTen(digits), digits);
    }

    private ByteSink number(Part part, long value, int width) {
        padded(value, part.compact() ? 1 : width);
        return part.ordinal().isEmpty() ? out : out.put(TimeTemplate.ordinalSuffix(value, part.ordinal()));
    }

    private ByteSink padded(long value, int width) {
        return out.put('-', value < 0 ? 1 : 0).putDigits(value, width);
    }

    private ByteSink name(Part part, String capitals, int width) {
        int kept = part.text().equals(part.pattern())
                ? capitals.length()
                : Character.isUpperCase(part.text().charAt(0)) ? 1 : 0;
        return out.put(capitals.substring(0, kept))
                .put(capitals.substring(kept).toLowerCase(Locale.ROOT))
                .put(" ".repeat(part.compact() ? 0 : Math.max(0, width - capitals.length())));
    }
}
