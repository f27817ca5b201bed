package io.colonnade.tests.durable;

import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.session.Session;
import io.colonnade.tests.referee.Answer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** A file database that, between transactions, is at random left open, closed and reopened, or hit by a power loss. */
public final class Reopening implements AutoCloseable {
    private static final Pattern SETTING = Pattern.compile("(?is)\\s*(set|reset|discard)\\b.*|.*set_config.*");
    private static final Pattern OTHER_SESSION_STATE =
            Pattern.compile("(?i)\\btemp(orary)?\\b|pg_temp|advisory|currval|lastval");

    private final Random random;
    // Every word of a statement that changes settings; those that name one are carried over to the next connection.
    private final Set<String> settingNames = new TreeSet<>(List.of(
            "timezone",
            "search_path",
            "colonnade.segment_rows",
            "default_transaction_isolation",
            "default_transaction_read_only"));
    private SimulatedDisk disk = new SimulatedDisk();
    private Connection connection;
    private boolean keepsSession;

    public Reopening(long seed) throws SQLException {
        random = new Random(seed * 7919);
        connection = disk.connect(";threads=1");
        Answer.of(
                        connection,
                        "SET TIME ZONE 'UTC'; SET colonnade.segment_rows = "
                                + List.of(3, 50, 65536).get(random.nextInt(3)))
                .orThrow();
    }

    /** The connection on which to run the next statement. */
    public Connection connectionFor(String sql) {
        try {
            keepsSession |= OTHER_SESSION_STATE.matcher(sql).find();
            if (!keepsSession && !connection.unwrap(Session.class).inTransaction() && random.nextBoolean()) {
                reopen();
            }
            if (SETTING.matcher(sql).matches()) {
                settingNames.addAll(List.of(sql.toLowerCase(Locale.ROOT).split("[^\\w.]+", -1)));
            }
            return connection;
        } catch (SQLException e) {
            throw new AssertionError("before " + sql, e);
        }
    }

    private void reopen() throws SQLException {
        Environment environment = connection.unwrap(Session.class).environment();
        Map<String, String> settings = new HashMap<>();
        settingNames.forEach(name -> settings.put(name, environment.setting(name)));
        if (random.nextBoolean()) {
            connection.close();
        } else {
            // The values that a failed statement drew from a sequence reach the file with the next commit.
            Answer.of(connection, "SELECT 1").orThrow();
            disk = disk.afterPowerLoss(random);
            connection.close();
        }
        connection = disk.connect(";threads=1");
        Session session = connection.unwrap(Session.class);
        settings.forEach((name, value) -> {
            if (value != null && !value.equals(session.environment().setting(name))) {
                session.set(name, value);
            }
        });
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
