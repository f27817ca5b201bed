package io.colonnade.planner.settings;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.syntax.SessionCommand;
import io.colonnade.planner.types.time.TimeZones;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the values of settings, and lists those of PostgreSQL's that have one value or no effect here. */
public final class SettingValues {
    private static final String[] UNITS = {"ms", "s", "min", "h", "d"};
    private static final long[] UNIT_MILLIS = {1, 1000, 60_000, 3_600_000, 86_400_000};

    private SettingValues() {}

    /** The value of a setting that can be set only to what it is. */
    static @Nullable String fixed(String name) {
        return switch (name) {
            case "server_version" -> "15.0";
            case "server_version_num" -> "150000";
            case "server_encoding", "client_encoding" -> "UTF8";
            case "lc_collate", "lc_ctype" -> "C.UTF-8";
            case "datestyle" -> "ISO, MDY";
            case "intervalstyle" -> "postgres";
            case "bytea_output" -> "hex";
            case "max_identifier_length" -> "63";
            case "max_index_keys" -> "32";
            case "standard_conforming_strings", "integer_datetimes", "array_nulls", "is_superuser" -> "on";
            case "default_with_oids", "transform_null_equals", "in_hot_standby" -> "off";

            case "default_table_access_method" -> "heap";
            case "default_tablespace" -> "";
            case "role" -> "none";
            case "idle_in_transaction_session_timeout", "idle_session_timeout", "transaction_timeout" -> "0";
            default -> null;
        };
    }

    /** The default of a setting that takes any value, since no answer depends on it. */
    static @Nullable String idle(String name) {
        return switch (name) {
            case "application_name" -> "";
            case "client_min_messages" -> "notice";
            case "extra_float_digits" -> "1";
            case "xmloption" -> "content";
            case "work_mem" -> "4MB";
            case "maintenance_work_mem" -> "64MB";
            case "deadlock_timeout" -> "1s";
            case "check_function_bodies",
                    "row_security",
                    "escape_string_warning",
                    "synchronous_commit",
                    "jit",
                    "enable_seqscan",
                    "enable_indexscan",
                    "enable_hashjoin",
                    "enable_mergejoin",
                    "enable_nestloop" -> "on";
            default -> null;
        };
    }

    static String requireSame(String name, String value, String only) {
        String given = simplified(value);
        String expected = simplified(only);
        boolean same = given.equals(expected)
                || (name.equals("datestyle") && (given.equals("iso") || given.equals("mdy")))
                || ((only.equals("on") || only.equals("off")) && flag(name, value) == only.equals("on"));
        if (!same) {
            throw SqlError.unsupported("setting " + name + " to \"" + value + "\"")
                    .withHint("It is always \"" + only + "\".");
        }
        return only;
    }

    static String oneOf(String name, String value, List<String> choices) {
        String choice = value.toLowerCase(Locale.ROOT);
        if (!choices.contains(choice)) {
            throw invalid(name, value).withHint("Available values: " + String.join(", ", choices) + ".");
        }
        return choice;
    }

    public static boolean flag(String name, String value) {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "on", "true", "yes", "1" -> true;
            case "off", "false", "no", "0" -> false;
            default -> throw invalid(name, value);
        };
    }

    static int count(String name, String value, int most) {
        BigDecimal number = number(value);
        if (number == null
                || number.scale() > 0
                || number.signum() <= 0
                || number.compareTo(BigDecimal.valueOf(most)) > 0) {
            throw invalid(name, value).withHint("It must lie between 1 and " + most + ".");
        }
        return number.intValue();
    }

    static long millis(String name, String value) {
        for (int unit = -1; unit < UNITS.length; unit++) {
            String suffix = unit < 0 ? "" : UNITS[unit];
            BigDecimal number =
                    value.endsWith(suffix) ? number(value.substring(0, value.length() - suffix.length())) : null;
            double millis = number == null ? -1 : number.doubleValue() * UNIT_MILLIS[Math.max(unit, 0)];
            if (millis >= 0 && millis <= Integer.MAX_VALUE) {
                return Math.round(millis);
            }
        }
        throw invalid(name, value);
    }

    static String duration(long millis) {
        int unit = UNITS.length - 1;
        while (millis % UNIT_MILLIS[unit] != 0) {
            unit--;
        }
        return millis == 0 ? "0" : millis / UNIT_MILLIS[unit] + UNITS[unit];
    }

    /** A zone's name, or a number of hours east of Greenwich. */
    static String zone(String value) {
        BigDecimal hours = number(value);
        if (hours == null) {
            ZoneId zone = TimeZones.named(value);
            return zone.getId().equalsIgnoreCase(value) ? zone.getId() : value;
        }
        if (Math.abs(hours.doubleValue()) > 18) {
            throw invalid(Settings.TIME_ZONE, value);
        }
        return "UTC" + TimeZones.offsetText((int) -Math.round(hours.doubleValue() * 3600));
    }

    public static SessionCommand.Isolation isolation(String name, String value) {
        for (SessionCommand.Isolation level : SessionCommand.Isolation.values()) {
            if (text(level).equalsIgnoreCase(value)) {
                return level;
            }
        }
        throw invalid(name, value);
    }

    public static String text(SessionCommand.Isolation level) {
        return level.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** The names in a list such as {@code "$user", public}. */
    static List<String> names(String list, String user) {
        List<String> names = new ArrayList<>();
        StringBuilder name = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i <= list.length(); i++) {
            char next = i < list.length() ? list.charAt(i) : ',';
            if (next == '"' && quoted && list.startsWith("\"", i + 1)) {
                name.append(list.charAt(++i));
            } else if (next == '"') {
                quoted = !quoted;
            } else if (quoted) {
                name.append(next);
            } else if (next == ',' && !name.isEmpty()) {
                names.add(name.toString().equals("$user") ? user : name.toString());
                name.setLength(0);
            } else if (next != ',' && !Character.isWhitespace(next)) {
                name.append(next <= 'Z' ? Character.toLowerCase(next) : next);
            }
        }
        if (quoted) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "invalid list syntax: " + list);
        }
        return names;
    }

    static SqlError invalid(String name, String value) {
        return new SqlError(
                SqlState.INVALID_PARAMETER_VALUE, "invalid value for parameter \"" + name + "\": \"" + value + "\"");
    }

    private static @Nullable BigDecimal number(String text) {
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static String simplified(String value) {
        return value.toLowerCase(Locale.ROOT).replace("-", "").replace(" ", "");
    }
}
