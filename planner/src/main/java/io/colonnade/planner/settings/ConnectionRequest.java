package io.colonnade.planner.settings;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A URL and properties, checked. */
public final class ConnectionRequest {
    private static final String PREFIX = "jdbc:colonnade:";
    private static final String MEMORY = "mem:";
    private static final String FOLDER = "dir:";

    private static final String FILE = "file:";

    /** Empty for a private database. */
    public final String name;

    /** Null for a memory database. */
    public final @Nullable Path file;

    /** A {@code Disk} that a test has put among the properties, under the name of that interface. */
    public final @Nullable Object disk;

    public final @Nullable String seed;
    public final boolean keep;
    public final boolean readOnly;
    public final boolean untypedStrings;
    public final @Nullable Path files;
    /** Present if the tables are the files in this folder. */
    public final @Nullable Path folder;

    public final int threads;
    /** Zero for the default. */
    public final long memory;

    public final String user;

    private final Map<String, String> values = new HashMap<>();

    public ConnectionRequest(String url, Properties properties) {
        String[] parts = url.startsWith(PREFIX) ? url.substring(PREFIX.length()).split(";", -1) : new String[] {""};
        folder = parts[0].startsWith(FOLDER) ? folder("dir:", parts[0].substring(FOLDER.length())) : null;
        if (folder != null) {
            parts[0] = MEMORY;
        }
        if (!parts[0].startsWith(MEMORY) && !parts[0].startsWith(FILE)) {
            throw rejected(
                    "the URL must start with " + PREFIX + MEMORY + ", " + PREFIX + FILE + " or " + PREFIX + FOLDER);
        } else if (parts[0].indexOf('?') >= 0) {
            throw rejected("options follow a semicolon, as in " + PREFIX + MEMORY + "name;keep=false");
        }
        file = parts[0].startsWith(FILE) ? path(parts[0].substring(FILE.length())) : null;
        name = file == null ? parts[0].substring(MEMORY.length()) : nameOf(file);
        disk = properties.get("io.colonnade.storage.file.Disk");
        for (ConnectionOption option : ConnectionOption.values()) {
            Object value = properties.containsKey(option.key())
                    ? properties.get(option.key())
                    : properties.getProperty(option.key());
            if (value != null) {
                values.put(option.key(), value.toString());
            }
        }
        for (int i = 1; i < parts.length; i++) {
            if (!parts[i].isBlank()) {
                readOption(parts[i]);
            }
        }
        seed = value(ConnectionOption.FROM);
        keep = flag(ConnectionOption.KEEP, true);
        if ((file != null || folder != null) && (seed != null || !keep)) {
            throw rejected("the options from and keep are for memory databases");
        }
        readOnly = flag(ConnectionOption.READONLY, false) || folder != null;
        String stringType = Objects.requireNonNullElse(value(ConnectionOption.STRING_TYPE), "varchar");
        untypedStrings = stringType.equalsIgnoreCase("unspecified");
        if (!untypedStrings && !stringType.equalsIgnoreCase("varchar")) {
            throw rejected("the option stringtype must be varchar or unspecified");
        }
        files = folder("the option files", value(ConnectionOption.FILES));
        String threadCount = value(ConnectionOption.THREADS);
        threads = threadCount == null
                ? Runtime.getRuntime().availableProcessors()
                : (int) positive(ConnectionOption.THREADS, threadCount, Settings.MOST_THREADS);
        memory = bytes(value(ConnectionOption.MEMORY));
        String given = value(ConnectionOption.USER);
        user = given == null || given.isEmpty() ? "postgres" : given;
    }

    private void readOption(String text) {
        int equals = text.indexOf('=');
        String key = (equals < 0 ? text : text.substring(0, equals)).strip().toLowerCase(Locale.ROOT);
        StringJoiner known = new StringJoiner(", ");
        for (ConnectionOption option : ConnectionOption.values()) {
            if (option.key().equals(key)) {
                if (equals < 0 && option != ConnectionOption.READONLY) {
                    throw rejected("the option " + key + " needs a value");
                }
                values.put(key, equals < 0 ? "true" : text.substring(equals + 1).strip());
                return;
            }
            known.add(option.key());
        }
        throw rejected("unknown URL option \"" + key + "\"").withHint("The options are " + known + ".");
    }

    private @Nullable String value(ConnectionOption option) {
        return values.get(option.key());
    }

    private boolean flag(ConnectionOption option, boolean usual) {
        String value = value(option);
        if (value != null && !value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw rejected("the option " + option.key() + " must be true or false");
        }
        return value == null ? usual : Boolean.parseBoolean(value);
    }

    private static Path path(String text) {
        if (text.isBlank()) {
            throw rejected("the URL names no file, as " + PREFIX + FILE + "sales.db does");
        }
        try {
            return (text.startsWith("~/") ? Path.of(System.getProperty("user.home"), text.substring(2)) : Path.of(text))
                    .toAbsolutePath();
        } catch (java.nio.file.InvalidPathException e) {
            throw new SqlError(SqlState.CONNECTION_REJECTED, "\"" + text + "\" is not a valid path", e);
        }
    }

    /** The file's name without its extension. */
    private static String nameOf(Path file) {
        String whole = String.valueOf(file.getFileName());
        int dot = whole.lastIndexOf('.');
        return dot > 0 ? whole.substring(0, dot) : whole;
    }

    private static @Nullable Path folder(String user, @Nullable String name) {
        if (name == null) {
            return null;
        }
        try {
            Path folder = (name.isBlank() ? Path.of(name) : path(name)).toRealPath();
            if (!name.isEmpty() && Files.isDirectory(folder)) {
                return folder;
            }
        } catch (IOException | java.nio.file.InvalidPathException e) {
            throw new SqlError(SqlState.CONNECTION_REJECTED, "the folder \"" + name + "\" does not exist", e);
        }
        throw rejected(user + " must name a folder, and \"" + name + "\" is not one");
    }

    private static long bytes(@Nullable String size) {
        if (size == null) {
            return 0;
        }
        String text = size.toUpperCase(Locale.ROOT);
        text = text.endsWith("B") ? text.substring(0, text.length() - 1) : text;
        int shift = text.isEmpty() ? 0 : 10 * ("KMGT".indexOf(text.charAt(text.length() - 1)) + 1);
        return positive(
                        ConnectionOption.MEMORY,
                        shift == 0 ? text : text.substring(0, text.length() - 1),
                        Long.MAX_VALUE >> shift)
                << shift;
    }

    private static long positive(ConnectionOption option, String text, long most) {
        String complaint = "the option " + option.key() + " must be a whole number from 1 to " + most;
        try {
            long number = Long.parseLong(text.strip());
            if (number < 1 || number > most) {
                throw rejected(complaint);
            }
            return number;
        } catch (NumberFormatException e) {
            throw new SqlError(SqlState.CONNECTION_REJECTED, complaint, e);
        }
    }

    private static SqlError rejected(String message) {
        return new SqlError(SqlState.CONNECTION_REJECTED, message);
    }
}
