package io.colonnade.jdbc;

import io.colonnade.error.SqlState;
import io.colonnade.jdbc.convert.Errors;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Opens a new connection to one URL at each request. */
public final class ColonnadeDataSource extends Unwrappable implements DataSource {
    private @Nullable String url;
    private @Nullable PrintWriter logWriter;
    private int loginTimeout;
    /** For containers, which then call {@link #setUrl}. */
    public ColonnadeDataSource() {}

    public ColonnadeDataSource(String url) {
        this.url = url;
    }

    public @Nullable String getUrl() {
        return url;
    }

    public void setUrl(String url) {
        this.url = url;
    }

    @Override
    public Connection getConnection() throws SQLException {
        return getConnection(null, null);
    }
    /** The user's name is what {@code current_user} reports. There are no passwords. */
    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        Properties properties = new Properties();
        if (user != null) {
            properties.setProperty("user", user);
        }
        Connection connection = url == null ? null : new ColonnadeDriver().connect(url, properties);
        if (connection == null) {
            throw Errors.of(SqlState.CONNECTION_REJECTED, "Not a Colonnade URL: " + url);
        }
        return connection;
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter writer) {
        logWriter = writer;
    }

    @Override
    public int getLoginTimeout() {
        return loginTimeout;
    }

    @Override
    public void setLoginTimeout(int seconds) {
        loginTimeout = seconds;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw Errors.unsupported("logging");
    }
}
