package io.colonnade.junit;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Seeds a database once, and gives each test a fork of it. A test, or its {@code BeforeEach} and {@code AfterEach}
 * methods, may take a {@link Connection}, a {@link DataSource} or a {@link TestDatabase}. Tests may run in parallel.
 *
 * <pre>{@code
 * @RegisterExtension
 * static final ColonnadeExtension DATABASE = ColonnadeExtension.fromResources("db/schema.sql", "db/data.sql");
 * }</pre>
 */
public final class ColonnadeExtension implements BeforeEachCallback, AfterEachCallback, ParameterResolver {
    /** Fills the seed database, for example by running migrations. */
    public interface Seeder {
        void seed(TestDatabase database) throws Exception;
    }

    private final ExtensionContext.Namespace namespace = ExtensionContext.Namespace.create(new Object());
    private final Seeder seeder;
    private final String options;
    private @Nullable TestDatabase seed;

    /** Gives each test an empty database; for {@code ExtendWith}. */
    public ColonnadeExtension() {
        this(database -> {}, "");
    }

    private ColonnadeExtension(Seeder seeder, String options) {
        this.seeder = seeder;
        this.options = options;
    }

    public static ColonnadeExtension seededBy(Seeder seeder) {
        return new ColonnadeExtension(seeder, "");
    }

    /** Seeds by running SQL scripts. */
    public static ColonnadeExtension fromSql(String... scripts) {
        return seededBy(database -> {
            for (String script : scripts) {
                run(database, script);
            }
        });
    }

    /** Seeds by running SQL scripts in UTF-8 from the class path. */
    public static ColonnadeExtension fromResources(String... names) {
        return seededBy(database -> {
            for (String name : names) {
                String path = name.startsWith("/") ? name.substring(1) : name;
                try (InputStream script =
                        Thread.currentThread().getContextClassLoader().getResourceAsStream(path)) {
                    if (script == null) {
                        throw new FileNotFoundException(name + " is not on the class path");
                    }
                    String text = StandardCharsets.UTF_8
                            .newDecoder()
                            .decode(ByteBuffer.wrap(script.readAllBytes()))
                            .toString();
                    run(database, text.startsWith("\uFEFF") ? text.substring(1) : text);
                } catch (CharacterCodingException e) {
                    throw new IOException(name + " is not UTF-8 text", e);
                } catch (SQLException e) {
                    throw new SQLException(name + ": " + e.getMessage(), e.getSQLState(), e);
                }
            }
        });
    }

    /** The same with URL options, such as {@code files=src/test/data}, for the seed and every fork. */
    public ColonnadeExtension withOptions(String urlOptions) {
        return new ColonnadeExtension(seeder, urlOptions);
    }

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        context.getStore(namespace).put(TestDatabase.class, new TestDatabase(seed(context), options));
    }

    @Override
    public void afterEach(ExtensionContext context) throws SQLException {
        TestDatabase database = context.getStore(namespace).remove(TestDatabase.class, TestDatabase.class);
        if (database != null) {
            database.close();
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return type == Connection.class || type == DataSource.class || type == TestDatabase.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        TestDatabase database = context.getStore(namespace).get(TestDatabase.class, TestDatabase.class);
        if (database == null) {
            throw new ParameterResolutionException(
                    "Only a test and its BeforeEach and AfterEach methods have a database");
        }
        Class<?> type = parameter.getParameter().getType();
        try {
            return type == Connection.class
                    ? database.connection()
                    : type == DataSource.class ? database.dataSource() : database;
        } catch (SQLException e) {
            throw new ParameterResolutionException("Could not connect to " + database.url(), e);
        }
    }

    private synchronized TestDatabase seed(ExtensionContext context) throws Exception {
        if (seed == null) {
            TestDatabase fresh = new TestDatabase(null, options);
            try {
                seeder.seed(fresh);
                if (!fresh.connection().getAutoCommit()) {
                    fresh.connection().commit();
                }
            } catch (Exception e) {
                fresh.close();
                throw e;
            }
            seed = fresh;
            AutoCloseable atEndOfRun = this::dropSeed;
            context.getRoot().getStore(namespace).put(Seeder.class, atEndOfRun);
        }
        return seed;
    }

    private synchronized void dropSeed() throws SQLException {
        if (seed != null) {
            seed.close();
            seed = null;
        }
    }

    private static void run(TestDatabase database, String script) throws SQLException {
        try (Statement statement = database.connection().createStatement()) {
            statement.execute(script);
        }
    }
}
