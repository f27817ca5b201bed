package io.colonnade.planner.settings;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.keyed.ReusablePlan;
import io.colonnade.planner.optimize.Optimizer;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.syntax.SessionCommand;
import io.colonnade.planner.types.time.TimeZones;
import io.colonnade.storage.table.Store;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The values that SET has given, over the defaults. Immutable, so that a transaction can go back to earlier ones. */
public final class Settings {
    static final int MOST_THREADS = 1024;
    public static final String SEARCH_PATH = "search_path";
    public static final String TIME_ZONE = "timezone";
    public static final String DEFAULT_ISOLATION = "default_transaction_isolation";
    public static final String DEFAULT_READ_ONLY = "default_transaction_read_only";

    private static final String REPLICATION_ROLE = "session_replication_role";
    private static final String THREADS = "colonnade.threads";
    private static final String SEGMENT_ROWS = "colonnade.segment_rows";
    private static final String DISABLED_RULES = "colonnade.disabled_rules";
    private static final String FORCE_SPILLING = "colonnade.force_spilling";
    private static final String ALL_RULES = "all";

    public final List<String> searchPath;
    public final long statementTimeout;
    public final long lockTimeout;
    public final SessionCommand.Isolation isolation;
    public final boolean readOnly;
    /** False in the role of a replica, which test clean-up takes in order to empty tables in any order. */
    public final boolean keepsForeignKeys;

    public final int threads;
    public final int segmentRows;
    public final boolean forcesSpilling;

    /** The same object for as long as no setting changes that binding depends on. */
    public final Object bindingKey;

    private final Map<String, String> values;
    private final String user;
    private final int usualThreads;
    private final List<String> disabledRules;
    private @Nullable ZoneId zone;

    public Settings(String user, int threads) {
        this(Map.of(), user, threads, new Object());
    }

    private Settings(Map<String, String> values, String user, int usualThreads, Object bindingKey) {
        this.bindingKey = bindingKey;
        this.values = values;
        this.user = user;
        this.usualThreads = usualThreads;
        searchPath = values.containsKey(SEARCH_PATH)
                ? SettingValues.names(values.get(SEARCH_PATH), user)
                : List.of(user, Catalog.PUBLIC);
        statementTimeout = millis("statement_timeout");
        lockTimeout = millis("lock_timeout");
        String level = values.get(DEFAULT_ISOLATION);
        isolation = level == null
                ? SessionCommand.Isolation.READ_COMMITTED
                : SettingValues.isolation(DEFAULT_ISOLATION, level);
        forcesSpilling = "on".equals(values.get(FORCE_SPILLING));
        readOnly = "on".equals(values.get(DEFAULT_READ_ONLY));
        keepsForeignKeys = !"replica".equals(values.get(REPLICATION_ROLE));
        threads = values.containsKey(THREADS)
                ? SettingValues.count(THREADS, values.get(THREADS), MOST_THREADS)
                : usualThreads;
        segmentRows = values.containsKey(SEGMENT_ROWS)
                ? SettingValues.count(SEGMENT_ROWS, values.get(SEGMENT_ROWS), Store.SEGMENT_ROWS)
                : Store.SEGMENT_ROWS;
        disabledRules =
                values.containsKey(DISABLED_RULES) ? SettingValues.names(values.get(DISABLED_RULES), user) : List.of();
    }

    public ZoneId timeZone() {
        ZoneId known = zone;
        if (known == null) {
            // Looked up late, since loading the zone rules takes longer than a small test.
            known = values.containsKey(TIME_ZONE) ? TimeZones.named(values.get(TIME_ZONE)) : ZoneId.systemDefault();
            zone = known;
        }
        return known;
    }

    public boolean isRuleEnabled(String name) {
        return disabledRules.isEmpty() || !(disabledRules.contains(ALL_RULES) || disabledRules.contains(name));
    }

    public Set<String> names() {
        Set<String> names = new TreeSet<>(values.keySet());
        Collections.addAll(
                names,
                SEARCH_PATH,
                TIME_ZONE,
                DEFAULT_ISOLATION,
                DEFAULT_READ_ONLY,
                THREADS,
                "statement_timeout",
                "lock_timeout",
                "server_version",
                "server_version_num",
                "server_encoding",
                "datestyle",
                "max_identifier_length");
        return names;
    }

    public Settings reset() {
        return new Settings(user, usualThreads);
    }

    /** Null if there is no such setting. */
    public @Nullable String get(String name) {
        String value = values.get(name);
        return value != null
                ? value
                : switch (name) {
                    case SEARCH_PATH -> "\"$user\", public";
                    case TIME_ZONE -> timeZone().getId();
                    case DEFAULT_ISOLATION -> "read committed";
                    case DEFAULT_READ_ONLY, FORCE_SPILLING -> "off";
                    case "statement_timeout", "lock_timeout" -> "0";
                    case THREADS -> Integer.toString(threads);
                    case SEGMENT_ROWS -> Integer.toString(segmentRows);
                    case DISABLED_RULES -> "";
                    case REPLICATION_ROLE -> "origin";
                    case "session_authorization" -> user;
                    default -> SettingValues.fixed(name) != null ? SettingValues.fixed(name) : SettingValues.idle(name);
                };
    }

    /** A null value restores the default. */
    public Settings with(String name, @Nullable String value) {
        boolean custom = name.indexOf('.') > 0 && !name.startsWith("colonnade.");
        if (!custom && !name.equals(TIME_ZONE) && get(name) == null) {
            throw unknown(name);
        }
        Map<String, String> changed = new HashMap<>(values);
        if (value != null || custom) {
            changed.put(name, value == null ? "" : checked(name, value));
        } else {
            changed.remove(name);
        }
        boolean bindsAnew = name.equals(SEARCH_PATH) || name.equals(TIME_ZONE) || name.equals(DISABLED_RULES);
        return new Settings(
                changed, user, usualThreads, bindsAnew && !changed.equals(values) ? new Object() : bindingKey);
    }

    public static SqlError unknown(String name) {
        return new SqlError(SqlState.UNDEFINED_OBJECT, "unrecognized configuration parameter \"" + name + "\"");
    }

    private String checked(String name, String value) {
        return switch (name) {
            case TIME_ZONE -> SettingValues.zone(value);
            case "statement_timeout", "lock_timeout" -> SettingValues.duration(SettingValues.millis(name, value));
            case DEFAULT_READ_ONLY, FORCE_SPILLING -> SettingValues.flag(name, value) ? "on" : "off";
            case DEFAULT_ISOLATION -> value.toLowerCase(Locale.ROOT);
            case DISABLED_RULES -> rules(value);
            case REPLICATION_ROLE -> SettingValues.oneOf(name, value, List.of("origin", "replica", "local"));
            case "session_authorization" -> SettingValues.requireSame(name, value, user);
            default -> {
                String fixed = SettingValues.fixed(name);
                yield fixed == null ? value : SettingValues.requireSame(name, value, fixed);
            }
        };
    }

    private String rules(String value) {
        List<String> known = Plans.concat(Optimizer.ruleNames(), List.of(ReusablePlan.RULE, ALL_RULES));
        for (String rule : SettingValues.names(value, user)) {
            if (!known.contains(rule)) {
                throw SettingValues.invalid(DISABLED_RULES, rule)
                        .withHint("The rules are " + String.join(", ", known) + ".");
            }
        }
        return value;
    }

    private long millis(String name) {
        String value = values.get(name);
        return value == null ? 0 : SettingValues.millis(name, value);
    }
}
