package io.colonnade.planner.functions.format;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.format.TimeTemplate.Part;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.time.DateTimes;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code to_date} and {@code to_timestamp} of one text. Blanks and separators need not match the template's. */
final class TimeReader {
    private static final Set<String> NAMES = Set.of(
            "", "MONTH", "MON", "DAY", "DY", "RM", "AM", "PM", "A.M.", "P.M.", "BC", "AD", "B.C.", "A.D.", "TZH");

    private final String text;
    private final Map<String, Long> fields = new HashMap<>();
    private int at;

    TimeReader(String text, List<Part> template) {
        this.text = text;
        for (int i = 0; i < template.size() && at < text.length(); i++) {
            Part part = template.get(i);
            if (part.pattern().isEmpty()) {
                skipText(part.text());
                continue;
            }
            skipBlanks();
            if (at < text.length()) {
                read(
                        part,
                        !part.compact()
                                && part.ordinal().isEmpty()
                                && i + 1 < template.size()
                                && !NAMES.contains(template.get(i + 1).pattern()));
            }
            at = Math.min(text.length(), at + part.ordinal().length());
        }
    }

    private void skipText(String plain) {
        boolean separator = plain.length() == 1 && !Character.isLetterOrDigit(plain.charAt(0));
        if (!plain.isBlank()) {
            skipBlanks();
        }
        if (at < text.length() && (!separator || !Character.isLetterOrDigit(text.charAt(at)))) {
            at = Math.min(text.length(), at + plain.length());
        }
    }

    private void skipBlanks() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }
    /** A number that another follows directly has a fixed width. */
    private void read(Part part, boolean fixed) {
        String pattern = part.pattern();
        int start = at;
        switch (pattern) {
            case "MONTH", "MON" -> set("MM", word(part, TimeTemplate.MONTHS, pattern.equals("MON")) + 1);
            case "RM" -> set("MM", word(part, TimeTemplate.ROMAN_MONTHS, false) + 1);
            case "DAY", "DY" -> word(part, TimeTemplate.DAYS, pattern.equals("DY"));
            case "AM", "PM", "A.M.", "P.M." -> set("PM", word(part, List.of("AM", "PM", "A.M.", "P.M."), false) % 2);
            case "AD", "BC", "A.D.", "B.C." -> set("BC", word(part, List.of("AD", "BC", "A.D.", "B.C."), false) % 2);
            case "YYYY", "IYYY" -> set(pattern, digits(part, 4, fixed));
            case "YYY", "YY", "Y" -> {
                long year = digits(part, pattern.length(), fixed);
                set(
                        "YYYY",
                        at - start >= 4
                                ? year
                                : year + (year < 70 ? 2000 : year < 100 ? 1900 : year < 520 ? 2000 : 1000));
            }
            case "MS", "US", "FF1", "FF2", "FF3", "FF4", "FF5", "FF6" -> {
                long fraction = digits(
                        part, pattern.equals("MS") ? 3 : pattern.equals("US") ? 6 : pattern.charAt(2) - '0', fixed);
                set(
                        pattern.equals("MS") ? "MS" : "US",
                        NumericType.rescale(
                                fraction,
                                pattern.equals("MS") ? Math.min(3, at - start) : at - start,
                                DateTimes.SECOND_DIGITS));
            }
            case "TZH" -> {
                at += "+-".indexOf(text.charAt(at)) >= 0 ? 1 : 0;
                set("west", at > 0 && text.charAt(at - 1) == '-' ? 1 : 0);
                set(pattern, digits(part, 2, fixed));
            }
            case "HH", "HH12" -> set("HH12", digits(part, 2, fixed));
            case "SSSS", "SSSSS" -> set("SSSS", digits(part, 5, fixed));
            case "HH24", "MI", "SS", "MM", "DD", "IW", "TZM" -> set(pattern, digits(part, 2, fixed));
            case "DDD", "J" -> set(pattern, digits(part, pattern.equals("J") ? 7 : 3, fixed));
            case "ID", "D", "Q" -> set(pattern, digits(part, 1, fixed));
            default -> throw SqlError.unsupported("reading the pattern \"" + part.text() + "\"");
        }
    }

    private void set(String field, long value) {
        Long before = fields.put(field, value);
        if (before != null && before != value) {
            throw new SqlError(
                    SqlState.INVALID_DATETIME_FORMAT,
                    "conflicting values for \"" + field + "\" field in formatting string");
        }
    }

    private int word(Part part, List<String> words, boolean abbreviated) {
        int found = -1;
        int longest = 0;
        for (int i = 0; i < words.size(); i++) {
            int length = abbreviated ? 3 : words.get(i).length();
            if (length > longest && text.regionMatches(true, at, words.get(i), 0, length)) {
                found = i;
                longest = length;
            }
        }
        if (found < 0) {
            throw invalid(part);
        }
        at += longest;
        return found;
    }

    private long digits(Part part, int width, boolean fixed) {
        int start = at;
        while (at < text.length()
                && text.charAt(at) >= '0'
                && text.charAt(at) <= '9'
                && (!fixed || at - start < width)) {
            at++;
        }
        if (at == start || (fixed && at - start < width)) {
            throw invalid(part);
        }
        inRange(at - start < 10);
        return Long.parseLong(text, start, at, 10);
    }

    private SqlError invalid(Part part) {
        return new SqlError(
                SqlState.INVALID_DATETIME_FORMAT, "invalid value in \"" + text + "\" for \"" + part.text() + "\"");
    }

    private void inRange(boolean valid) {
        if (!valid) {
            throw new SqlError(
                    SqlState.DATETIME_FIELD_OVERFLOW, "date/time field value out of range: \"" + text + "\"");
        }
    }

    private long field(String name) {
        return fields.getOrDefault(name, 0L);
    }

    long day() {
        if (fields.containsKey("J")) {
            return DateTimes.checkedDate(field("J") + DateTimes.FIRST_DAY);
        }
        if (fields.containsKey("IYYY") || fields.containsKey("IW")) {
            if (fields.containsKey("YYYY") || fields.containsKey("MM") || fields.containsKey("DD")) {
                throw new SqlError(SqlState.INVALID_DATETIME_FORMAT, "invalid combination of date conventions");
            }
            long fourth = DateTimes.day(field("IYYY"), 1, 4);
            return fields.containsKey("IW")
                    ? fourth - Math.floorMod(fourth + 3, 7) + 7 * (field("IW") - 1) + Math.max(0, field("ID") - 1)
                    : fourth - 3;
        }
        long year = field("BC") == 1 ? 1 - field("YYYY") : field("YYYY");
        if (field("DDD") > 0) {
            long day = DateTimes.day(year, 1, 1) + field("DDD") - 1;
            inRange(DateTimes.yearOf(day) == year);
            return day;
        }
        return DateTimes.day(year, Math.max(1, field("MM")), Math.max(1, field("DD")));
    }

    long instant(ZoneId zone) {
        long hours = field("HH24") + field("HH12");
        if (fields.containsKey("HH12") || fields.containsKey("PM")) {
            if (hours < 1 || hours > 12) {
                throw new SqlError(
                        SqlState.INVALID_DATETIME_FORMAT, "hour \"" + hours + "\" is invalid for the 12-hour clock");
            }
            hours = hours % 12 + 12 * field("PM");
        }
        long fraction = field("MS") + field("US");
        inRange(hours < 24
                && field("MI") < 60
                && field("SS") < 60
                && field("SSSS") < 86_400
                && fraction < DateTimes.SECOND
                && field("TZH") < 16
                && field("TZM") < 60);
        long local = DateTimes.startOf(day())
                + hours * DateTimes.HOUR
                + field("MI") * DateTimes.MINUTE
                + (field("SS") + field("SSSS")) * DateTimes.SECOND
                + fraction;
        long offset = field("TZH") * DateTimes.HOUR + field("TZM") * DateTimes.MINUTE;
        return fields.containsKey("TZH")
                ? local + (field("west") == 1 ? offset : -offset)
                : DateTimes.toInstant(local, zone);
    }
}
