package io.colonnade.planner.types;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.planner.types.time.TimeZones;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads dates and times as PostgreSQL does with its default date style, in which 1/8/1999 is in January. */
final class DateTimeReader {
    private static final long ABSENT = -1;

    private final String original;
    private final String text;
    private final TypeId target;
    private final TimeContext context;
    private int at;
    private long year = ABSENT;
    private long month = ABSENT;
    private long day = ABSENT;
    private long time = ABSENT;
    private boolean shortYear;
    private boolean namedMonth;
    private boolean beforeChrist;
    private @Nullable ZoneId zone;

    private DateTimeReader(String original, TypeId target, TimeContext context) {
        this.original = original;
        this.text = original.trim().toLowerCase(Locale.ROOT);
        this.target = target;
        this.context = context;
    }

    static long read(String text, TypeId target, TimeContext context) {
        return new DateTimeReader(text, target, context).read();
    }

    private long read() {
        if (target != TypeId.TIME && (text.equals("infinity") || text.equals("-infinity"))) {
            return text.startsWith("-") ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        while (at < text.length()) {
            char next = peek();
            if (isDigit(next)) {
                readNumber();
            } else if (next >= 'a' && next <= 'z') {
                readWord();
            } else if (next == '+' || (next == '-' && (time != ABSENT || hasDate()))) {
                readOffset();
            } else {
                require(next <= ' ' || ",-/.".indexOf(next) >= 0);
                at++;
            }
        }
        if (target == TypeId.TIME) {
            require(time != ABSENT);
            return time;
        }
        long date = date();
        if (target == TypeId.DATE) {
            return date;
        }
        long local = DateTimes.checkedTimestamp(DateTimes.startOf(date) + Math.max(0, time));
        return target == TypeId.TIMESTAMP
                ? local
                : DateTimes.toInstant(local, zone == null ? context.timeZone() : zone);
    }

    private boolean hasDate() {
        return year != ABSENT && month != ABSENT && day != ABSENT;
    }

    private long date() {
        require(hasDate());
        long full = shortYear && !beforeChrist ? year + (year < 70 ? 2000 : 1900) : year;
        inRange(full > 0);
        try {
            return DateTimes.day(beforeChrist ? 1 - full : full, month, day);
        } catch (SqlError e) {
            throw outOfRange();
        }
    }

    private void readNumber() {
        int start = at;
        long number = digits();
        int width = at - start;
        boolean empty = year == ABSENT && month == ABSENT && day == ABSENT;
        if (peek() == ':') {
            readClock(number);
        } else if ((width == 6 || width == 4) && (hasDate() || (target == TypeId.TIME && peek() != '-'))) {
            long clock = width == 4 ? number * 100 : number;
            setTime(clock / 10_000, clock / 100 % 100, clock % 100, fraction());
        } else if (width >= 6 && empty && peek() != '-') {
            setYear(number / 10_000, width - 4);
            month = number / 100 % 100;
            day = number % 100;
        } else if (width == 3 && year != ABSENT && month == ABSENT && day == ABSENT && number >= 1 && number <= 366) {
            setDate(DateTimes.day(year, 1, 1) + number - 1);
        } else if (width > 2 && year == ABSENT) {
            setYear(number, width);
        } else if (month == ABSENT) {
            month = number;
        } else if (day == ABSENT) {
            day = number;
        } else {
            require(year == ABSENT);
            setYear(number, width);
        }
    }

    private void setYear(long number, int width) {
        year = number;
        shortYear = width <= 2;
    }

    private void setDate(long epochDay) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        year = date.getYear();
        month = date.getMonthValue();
        day = date.getDayOfMonth();
    }

    private void readClock(long first) {
        at++;
        long second = digits();
        if (peek() == '.') {
            setTime(0, first, second, fraction());
        } else if (peek() == ':') {
            at++;
            setTime(first, second, digits(), fraction());
        } else {
            setTime(first, second, 0, 0);
        }
    }

    private void setTime(long hours, long minutes, long seconds, long micros) {
        require(time == ABSENT);
        inRange(hours <= 24 && minutes < 60 && seconds <= 60);
        time = hours * DateTimes.HOUR + minutes * DateTimes.MINUTE + seconds * DateTimes.SECOND + micros;
        inRange(time <= DateTimes.DAY);
    }

    private long fraction() {
        if (peek() != '.') {
            return 0;
        }
        int start = at++;
        while (isDigit(peek())) {
            at++;
        }
        return (long) Math.rint(Double.parseDouble("0" + text.substring(start, at)) * DateTimes.SECOND);
    }

    private void readOffset() {
        int start = at++;
        while (isDigit(peek()) || peek() == ':' || (peek() == ' ' && at == start + 1)) {
            at++;
        }
        require(zone == null && at > start + 1);
        zone = TimeZones.offset(text.substring(start, at).replace(" ", ""));
        if (zone == null) {
            throw new SqlError(
                    SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE,
                    "time zone displacement out of range: \"" + original + "\"");
        }
    }

    private void readWord() {
        int start = at;
        while (peek() >= 'a' && peek() <= 'z') {
            at++;
        }
        String word = text.substring(start, at);
        switch (word) {
            case "t", "at", "on", "ad" -> {}
            case "bc" -> beforeChrist = true;
            case "am", "pm" -> {
                require(time != ABSENT);
                inRange(time < 13 * DateTimes.HOUR);
                time = time % (12 * DateTimes.HOUR) + (word.equals("pm") ? 12 * DateTimes.HOUR : 0);
            }
            case "allballs" -> setTime(0, 0, 0, 0);
            case "epoch" -> {
                setDate(0);
                zone = ZoneOffset.UTC;
            }
            case "now" -> {
                setDate(DateTimes.dayOf(now()));
                time = DateTimes.timeOf(now());
                zone = ZoneOffset.ofTotalSeconds(DateTimes.offset(context.transactionTime(), context.timeZone()));
            }
            case "today" -> setDate(DateTimes.dayOf(now()));
            case "tomorrow" -> setDate(DateTimes.dayOf(now()) + 1);
            case "yesterday" -> setDate(DateTimes.dayOf(now()) - 1);
            default -> readName(word, start);
        }
    }

    private long now() {
        return DateTimes.toLocal(context.transactionTime(), context.timeZone());
    }

    private void readName(String word, int start) {
        for (Month named : Month.values()) {
            if (abbreviates(word, named.name())) {
                // A number that was taken for the month turns out to be the day.
                require(!namedMonth && (month == ABSENT || day == ABSENT));
                day = month == ABSENT ? day : month;
                month = named.getValue();
                namedMonth = true;
                return;
            }
        }
        for (DayOfWeek named : DayOfWeek.values()) {
            if (abbreviates(word, named.name())) {
                return;
            }
        }
        while (peek() > ' ') {
            at++;
        }
        String name = text.substring(start, at);
        require(zone == null);
        zone = name.indexOf('/') >= 0 ? TimeZones.named(name) : TimeZones.find(name);
        require(zone != null);
    }

    private static boolean abbreviates(String word, String name) {
        return word.length() >= 3 && name.regionMatches(true, 0, word, 0, word.length());
    }

    private long digits() {
        require(isDigit(peek()));
        long number = 0;
        while (isDigit(peek())) {
            number = number * 10 + (text.charAt(at++) - '0');
            inRange(number <= Integer.MAX_VALUE);
        }
        return number;
    }

    private char peek() {
        return at < text.length() ? text.charAt(at) : 0;
    }

    private static boolean isDigit(char next) {
        return next >= '0' && next <= '9';
    }

    private void require(boolean wellFormed) {
        if (!wellFormed) {
            String type = target == TypeId.TIMESTAMPTZ ? target.sqlName() : target.catalogName();
            throw new SqlError(
                    SqlState.INVALID_DATETIME_FORMAT,
                    "invalid input syntax for type " + type + ": \"" + original + "\"");
        }
    }

    private void inRange(boolean valid) {
        if (!valid) {
            throw outOfRange();
        }
    }

    private SqlError outOfRange() {
        return new SqlError(
                SqlState.DATETIME_FIELD_OVERFLOW, "date/time field value out of range: \"" + original + "\"");
    }
}
