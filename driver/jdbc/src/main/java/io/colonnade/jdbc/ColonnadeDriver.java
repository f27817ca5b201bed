package io.colonnade.jdbc;

import io.colonnade.error.SqlState;
import io.colonnade.jdbc.convert.Errors;
import io.colonnade.planner.session.Session;
import io.colonnade.planner.settings.ConnectionOption;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The driver for URLs that begin with {@code jdbc:colonnade:}. */
public final class ColonnadeDriver implements Driver {
    static final int MAJOR_VERSION = 0;
    static final int MINOR_VERSION = 1;

    private static final String PREFIX = "jdbc:colonnade:";

    static {
        try {
            DriverManager.registerDriver(new ColonnadeDriver(), new Unloading());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }
    /** Called by the service loader and by tools. */
    public ColonnadeDriver() {}

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        try {
            return new JdbcConnection(url, Session.open(url, properties == null ? new Properties() : properties));
        } catch (RuntimeException e) {
            throw Errors.from(e);
        }
    }

    @Override
    public boolean acceptsURL(@Nullable String url) throws SQLException {
        if (url == null) {
            throw Errors.of(SqlState.CONNECTION_REJECTED, "The URL is null.");
        }
        return url.startsWith(PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties properties) {
        List<DriverPropertyInfo> all = new ArrayList<>();
        for (ConnectionOption option : ConnectionOption.values()) {
            DriverPropertyInfo info = new DriverPropertyInfo(
                    option.key(), properties == null ? null : properties.getProperty(option.key()));
            info.description = option.description();
            all.add(info);
        }
        return all.toArray(new DriverPropertyInfo[0]);
    }

    @Override
    public int getMajorVersion() {
        return MAJOR_VERSION;
    }

    @Override
    public int getMinorVersion() {
        return MINOR_VERSION;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw Errors.unsupported("logging");
    }
}
