package io.colonnade.planner.types.time;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Time zones by PostgreSQL's names for them. */
public final class TimeZones {
    private TimeZones() {}
    /** The zone of a region, an abbreviation, or a POSIX name such as {@code UTC+3}, whose hours count westwards. */
    public static ZoneId named(String name) {
        ZoneId zone = find(name);
        if (zone == null) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "time zone \"" + name + "\" not recognized");
        }
        return zone;
    }

    /** Like {@link #named}, but a bare offset counts eastwards, as in a timestamp, and needs its sign. */
    public static ZoneId namedOrOffset(String name) {
        ZoneId east = name.startsWith("+") || name.startsWith("-") ? offset(name) : null;
        if (east == null && !name.isEmpty() && Character.isDigit(name.charAt(0))) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "a numeric time zone must begin with a sign");
        }
        return east == null ? named(name) : east;
    }

    public static @Nullable ZoneId find(String name) {
        String abbreviated = abbreviation(name.toLowerCase(Locale.ROOT));
        if (abbreviated != null) {
            return ZoneOffset.of(abbreviated);
        }
        String region = Regions.BY_LOWER_CASE.get(name.toLowerCase(Locale.ROOT));
        if (region != null) {
            return ZoneId.of(region);
        }
        int start = 0;
        while (start < name.length() && Character.isLetter(name.charAt(start))) {
            start++;
        }
        String hours = name.substring(start);
        ZoneOffset west = hours.isEmpty() ? null : offset(Character.isDigit(hours.charAt(0)) ? "+" + hours : hours);
        return west == null ? null : ZoneOffset.ofTotalSeconds(-west.getTotalSeconds());
    }
    /** Reads a signed offset east of Greenwich; null if it is malformed or too large. */
    public static @Nullable ZoneOffset offset(String text) {
        boolean oneHourDigit = text.indexOf(':') == 2 || (text.length() == 4 && text.indexOf(':') < 0);
        try {
            ZoneOffset offset = ZoneOffset.of(oneHourDigit ? text.charAt(0) + "0" + text.substring(1) : text);
            return Math.abs(offset.getTotalSeconds()) < 16 * 3600 ? offset : null;
        } catch (DateTimeException e) {
            return null;
        }
    }
    /** An offset in seconds as PostgreSQL writes it: {@code +02}, {@code -03:30}. */
    public static String offsetText(int seconds) {
        String full = seconds == 0 ? "+00" : ZoneOffset.ofTotalSeconds(seconds).getId();
        return seconds % 3600 == 0 ? full.substring(0, 3) : full;
    }

    private static @Nullable String abbreviation(String name) {
        return switch (name) {
            case "z", "zulu", "utc", "gmt", "ut", "uct", "wet" -> "Z";
            case "cet", "bst", "met", "wat" -> "+01";
            case "cest", "eet", "sast", "mest" -> "+02";
            case "eest", "msk", "eat" -> "+03";
            case "hkt", "sgt", "awst" -> "+08";
            case "jst", "kst" -> "+09";
            case "acst" -> "+09:30";
            case "aest" -> "+10";
            case "aedt" -> "+11";
            case "nzst" -> "+12";
            case "nzdt" -> "+13";
            case "adt", "brt" -> "-03";
            case "edt", "ast" -> "-04";
            case "est", "cdt" -> "-05";
            case "cst", "mdt" -> "-06";
            case "mst", "pdt" -> "-07";
            case "pst", "akdt" -> "-08";
            case "akst" -> "-09";
            case "hst" -> "-10";
            default -> null;
        };
    }

    private static final class Regions {
        static final Map<String, String> BY_LOWER_CASE = new HashMap<>();

        static {
            for (String id : ZoneId.getAvailableZoneIds()) {
                BY_LOWER_CASE.put(id.toLowerCase(Locale.ROOT), id);
            }
        }
    }
}
