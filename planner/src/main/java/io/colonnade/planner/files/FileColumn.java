package io.colonnade.planner.files;

import io.colonnade.error.SqlError;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A column of a file.
 *
 * @param refusal why its values cannot be read, if they cannot; the file's other columns stay readable
 */
public record FileColumn(
        String name, SqlType type, @Nullable Supplier<SqlError> refusal) {
    public FileColumn(String name, SqlType type) {
        this(name, type, null);
    }

    public static FileColumn unsupported(String name, String type) {
        return new FileColumn(
                name,
                Types.TEXT,
                () -> SqlError.unsupported("the type " + type + " of column \"" + name + "\"")
                        .withHint("The other columns can be read by name."));
    }

    public FileColumn named(String other) {
        return new FileColumn(other, type, refusal);
    }

    /** Names that a table can have: an empty one is numbered, and one that repeats gets a suffix. */
    public static List<String> distinctNames(List<String> names) {
        Set<String> written = new HashSet<>(names);
        Set<String> distinct = new LinkedHashSet<>();
        Map<String, Integer> repeats = new HashMap<>();
        for (String given : names) {
            String stem = given.isEmpty() ? "column" + (distinct.size() + 1) : given;
            String name = stem;
            while (distinct.contains(name) || (!name.equals(given) && written.contains(name))) {
                name = stem + "_" + (repeats.merge(stem, 1, Integer::sum) + 1);
            }
            distinct.add(name);
        }
        return List.copyOf(distinct);
    }
}
