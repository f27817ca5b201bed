package io.colonnade.planner.files.csv;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.types.TypeId;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date, time or timestamp in one of the usual spellings, before it is known which of its numbers is the day.
 *
 * @param first the date's three numbers as they stand; a month's name has become its number
 * @param orders those that the spelling allows, as bits
 * @param clock what follows the date, for PostgreSQL's parser
 */
record Moment(int first, int second, int third, int orders, boolean shortYear, String clock, TypeId type) {
    static final int YMD = 1;
    static final int DMY = 2;
    static final int MDY = 4;
    static final int ANY_ORDER = YMD | DMY | MDY;

    private static final int FIRST_YEAR_OF_SHORT_ONES = 1970;
    private static final String CLOCK =
            "(?:[01]?[0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:\\.[0-9]{1,9})?)?(?: ?[AaPp][Mm])?";
    private static final String TAIL =
            "(?:(?:T|,? +)(?<clock>" + CLOCK + "(?<zone> ?(?:Z|UTC|GMT|[-+][01][0-9](?::?[0-5][0-9])?))?))?";
    private static final Pattern AFTER_DATE = Pattern.compile(TAIL);
    private static final Pattern DAY_AND_NAME =
            Pattern.compile("([0-9]{1,2})[- ]([A-Za-z]{3,9})[- ]([0-9]{4}|[0-9]{2})" + TAIL);
    private static final Pattern NAME_AND_DAY = Pattern.compile("([A-Za-z]{3,9})\\.? ([0-9]{1,2}),? ([0-9]{4})" + TAIL);
    private static final Pattern TIME = Pattern.compile("(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:\\.[0-9]{1,9})?");

    static int order(String name) {
        return switch (name) {
            case "ymd" -> YMD;
            case "dmy" -> DMY;
            case "mdy" -> MDY;
            default -> ANY_ORDER;
        };
    }

    static @Nullable Moment read(String text) {
        Moment numbers = readNumbers(text);
        if (numbers != null) {
            return numbers;
        }
        Matcher date = DAY_AND_NAME.matcher(text);
        if (date.matches()) {
            int year = number(date, 3);
            boolean shortYear = date.group(3).length() < 4;
            return of(date, year, month(date.group(2)), number(date, 1), YMD, shortYear);
        } else if (date.usePattern(NAME_AND_DAY).matches()) {
            return of(date, number(date, 3), month(date.group(1)), number(date, 2), YMD, false);
        }
        return TIME.matcher(text).matches() ? new Moment(0, 0, 0, ANY_ORDER, false, text, TypeId.TIME) : null;
    }

    /** Three numbers of one, two or four digits between like marks. Whole columns are so, hence no pattern. */
    private static @Nullable Moment readNumbers(String text) {
        int first = afterDigits(text, 0);
        int second = afterDigits(text, first + 1);
        int third = afterDigits(text, second + 1);
        int lastDigits = third - second - 1;
        if (second >= text.length()
                || text.charAt(first) != text.charAt(second)
                || "-/.".indexOf(text.charAt(first)) < 0
                || !(first == 4 || isShort(first))
                || !isShort(second - first - 1)
                || !(lastDigits == 4 || isShort(lastDigits))) {
            return null;
        }
        Matcher tail = third == text.length() ? null : AFTER_DATE.matcher(text).region(third, text.length());
        boolean shortYear = first < 4 && lastDigits < 4;
        int orders = first == 4 ? YMD : shortYear ? ANY_ORDER : text.charAt(first) == '.' ? DMY : DMY | MDY;
        return tail != null && !tail.matches()
                ? null
                : of(
                        tail,
                        Integer.parseInt(text, 0, first, 10),
                        Integer.parseInt(text, first + 1, second, 10),
                        Integer.parseInt(text, second + 1, third, 10),
                        orders,
                        shortYear);
    }

    private static int afterDigits(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }

    private static boolean isShort(int digits) {
        return digits == 1 || digits == 2;
    }

    /** The orders of a column in which this can stand. A spelling that starts with its year can stand in any. */
    int columnOrders() {
        return orders == YMD ? ANY_ORDER : orders;
    }

    /** The date as one of the {@link #columnOrders} reads it. */
    LocalDate dateIn(int columnOrder) {
        return requireNonNull(date(orders == YMD ? YMD : columnOrder));
    }

    /** In ISO 8601. */
    String iso(int columnOrder) {
        return type == TypeId.TIME ? clock : dateIn(columnOrder) + " " + clock;
    }

    /** Whether the column's order matters for this value. */
    boolean dependsOnOrder() {
        return orders != YMD && type != TypeId.TIME && first != second;
    }

    private @Nullable LocalDate date(int order) {
        int year = order == YMD ? first : third;
        int month = order == MDY ? first : second;
        int day = order == YMD ? third : order == DMY ? first : second;
        year = shortYear ? FIRST_YEAR_OF_SHORT_ONES + Math.floorMod(year - FIRST_YEAR_OF_SHORT_ONES, 100) : year;
        boolean valid = year > 0
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Month.of(month).length(Year.isLeap(year));
        return valid ? LocalDate.of(year, month, day) : null;
    }

    private static @Nullable Moment of(
            @Nullable Matcher match, int first, int second, int third, int orders, boolean shortYear) {
        String clock = match == null ? "" : Objects.requireNonNullElse(match.group("clock"), "");
        TypeId type = match == null || clock.isEmpty()
                ? TypeId.DATE
                : match.group("zone") == null ? TypeId.TIMESTAMP : TypeId.TIMESTAMPTZ;
        Moment written = new Moment(first, second, third, orders, shortYear, clock, type);
        int valid = 0;
        for (int order = YMD; order <= MDY; order <<= 1) {
            valid |= (orders & order) != 0 && written.date(order) != null ? order : 0;
        }
        return valid == 0 ? null : new Moment(first, second, third, valid, shortYear, clock, type);
    }

    private static int number(Matcher match, int group) {
        return Integer.parseInt(match.group(group));
    }

    private static int month(String word) {
        for (Month month : Month.values()) {
            if (month.name().regionMatches(true, 0, word, 0, word.length())) {
                return month.getValue();
            }
        }
        return 0;
    }
}
