package io.colonnade.planner.functions;

import io.colonnade.planner.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects the overloads of one name. A family of functions asks {@link #named} before each declaration, so that only
 * the bodies which a statement uses are ever linked.
 */
public final class Declarations {
    /** What a name stands for. One name has one form. */
    public enum Form {
        SCALAR,
        AGGREGATE,
        ORDERED_SET,
        TABLE
    }
    /** A name with its overloads. */
    public record Entry(String name, Form form, String description, List<Overload> overloads) {}

    private final @Nullable String wanted;
    private final List<Entry> entries = new ArrayList<>();
    /** Collects the given name, or all names if that is null. */
    public Declarations(@Nullable String wanted) {
        this.wanted = wanted;
    }
    /** Starts a scalar function or operator, if it is wanted. Aliases follow the name, after spaces. */
    public boolean named(String names, String description) {
        return named(Form.SCALAR, names, description);
    }

    public boolean named(Form form, String names, String description) {
        if (wanted != null
                && (wanted.contains(" ")
                        || !names.contains(wanted)
                        || !(" " + names + " ").contains(" " + wanted + " "))) {
            return false;
        }
        entries.add(new Entry(wanted == null ? names : wanted, form, description, new ArrayList<>()));
        return true;
    }
    /** Adds an overload to the name that was last started. */
    public Overload takes(SqlType... parameters) {
        Entry entry = entries.get(entries.size() - 1);
        Overload overload = new Overload(entry.name(), List.of(parameters));
        entry.overloads().add(overload);
        return overload;
    }

    public List<Entry> entries() {
        return entries;
    }
}
