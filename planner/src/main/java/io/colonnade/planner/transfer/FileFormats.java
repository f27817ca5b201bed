package io.colonnade.planner.transfer;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.FileFormat;
import io.colonnade.planner.files.FileOptions;
import io.colonnade.planner.files.csv.CsvFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** The file formats that SQL can name. */
public final class FileFormats {
    private static final Map<String, List<String>> ENDINGS = Map.of(
            "csv", List.of(".csv", ".tsv", ".csv.gz", ".tsv.gz"),
            "parquet", List.of(".parquet", ".pq"),
            "arrow", List.of(".arrow", ".arrows", ".feather", ".ipc"));

    private FileFormats() {}

    public static boolean exists(String name) {
        return ENDINGS.containsKey(name);
    }

    public static FileFormat named(String name) {
        if (name.equals("csv")) {
            return new CsvFormat();
        }
        for (FileFormat format : ServiceLoader.load(FileFormat.class, FileFormat.class.getClassLoader())) {
            if (format.name().equals(name)) {
                return format;
            }
        }
        throw SqlError.unsupported("the " + name + " format without its library")
                .withHint("Add io.colonnade:colonnade-formats to the class path, or use colonnade.jar.");
    }

    /** The format that a file's name tells, if it tells one. */
    static @Nullable String ofFile(String fileName) {
        return ENDINGS.keySet().stream()
                .filter(format -> endingLength(fileName, format) > 0)
                .findAny()
                .orElse(null);
    }

    /** The name without the ending that tells its format. */
    static String stem(String fileName) {
        return fileName.substring(0, fileName.length() - endingLength(fileName, requireNonNull(ofFile(fileName))));
    }

    /** The format that a COPY's options name, or else its file. */
    static String ofCopy(String fileName, FileOptions options) {
        String name = options.text("format", Objects.requireNonNullElse(ofFile(fileName), "text"))
                .toLowerCase(Locale.ROOT);
        if (name.equals("text") || name.equals("binary")) {
            throw SqlError.unsupported("COPY in " + name + " format").withHint("Use FORMAT csv, parquet or arrow.");
        } else if (!exists(name)) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "COPY format \"" + name + "\" not recognized");
        } else if (!options.has("format") && fileName.toLowerCase(Locale.ROOT).matches(".*\\.tsv(\\.gz)?")) {
            options.setDefault("delimiter", "\t");
        } else if (name.equals("arrow") && fileName.toLowerCase(Locale.ROOT).endsWith(".arrows")) {
            options.setDefault("stream", "true");
        }
        return name;
    }

    private static int endingLength(String fileName, String format) {
        String lower = fileName.toLowerCase(Locale.ROOT);
        return requireNonNull(ENDINGS.get(format)).stream()
                .filter(lower::endsWith)
                .mapToInt(String::length)
                .max()
                .orElse(0);
    }
}
