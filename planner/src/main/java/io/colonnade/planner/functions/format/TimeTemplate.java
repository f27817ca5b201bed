package io.colonnade.planner.functions.format;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A template for dates and times, cut into its patterns and the text between them. */
final class TimeTemplate {
    static final List<String> ROMAN_MONTHS =
            List.of("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII");
    static final List<String> MONTHS =
            Stream.of(Month.values()).map(Month::name).toList();
    static final List<String> DAYS =
            Stream.of(DayOfWeek.values()).map(DayOfWeek::name).toList();

    /** Longer patterns stand before those that they begin with. */
    private static final Pattern OF_CLOCK =
            Pattern.compile("HH24|HH12|HH|MI|SSSSS|SSSS|SS|MS|US|FF[1-6]|[AP]M|[AP]\\.M\\.|TZH|TZM|TZ|OF");

    private static final String PATTERNS = OF_CLOCK.pattern()
            + "|Y,YYY|Y{1,4}|IY{1,3}|IDDD|ID|IW|I|BC|AD|B\\.C\\.|A\\.D\\.|MONTH|MON|MM|DAY|DY|DDD|DD|D|WW|W|CC|J|Q|RM";

    private static final Pattern PART = Pattern.compile(
            "(FM|fm|TM|tm)?(Month|Mon|Day|Dy|" + PATTERNS + "|" + PATTERNS.toLowerCase(Locale.ROOT)
                    + ")(TH|th)?|\"((?:\\\\.|[^\"])*+)\"?|FM|fm|FX|fx|\\\\?(\")|(.)",
            Pattern.DOTALL);
    /**
     * @param pattern in capitals, or empty for plain text
     * @param text as written, which gives a name its letter case
     * @param compact whether padding is left out
     * @param ordinal the suffix that asks for 1st or 1ST, or empty
     */
    record Part(String pattern, String text, boolean compact, String ordinal) {
        /** Whether it shows the time of day, or the zone's offset, which may change during a day. */
        boolean isOfClock() {
            return OF_CLOCK.matcher(pattern).matches();
        }
    }

    private TimeTemplate() {}

    static List<Part> parse(String template) {
        List<Part> parts = new ArrayList<>();
        Matcher next = PART.matcher(template);
        while (next.find()) {
            if (next.group(2) != null) {
                parts.add(new Part(
                        next.group(2).toUpperCase(Locale.ROOT),
                        next.group(2),
                        next.group(1) != null,
                        Objects.requireNonNullElse(next.group(3), "")));
            } else if (next.group(4) != null) {
                parts.add(new Part("", next.group(4).replaceAll("\\\\(.)", "$1"), false, ""));
            } else if (next.group(5) != null || next.group(6) != null) {
                parts.add(new Part("", next.group(5) != null ? "\"" : next.group(6), false, ""));
            }
        }
        return parts;
    }

    static String ordinalSuffix(long number, String letterCase) {
        int last = (int) Math.abs(number % 10);
        String suffix = Math.abs(number % 100) / 10 == 1 || last > 3
                ? "th"
                : List.of("th", "st", "nd", "rd").get(last);
        return letterCase.isEmpty() ? "" : letterCase.equals("th") ? suffix : suffix.toUpperCase(Locale.ROOT);
    }
}
