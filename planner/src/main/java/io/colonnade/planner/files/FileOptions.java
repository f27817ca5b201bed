package io.colonnade.planner.files;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.Name;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The options of a COPY, or the named arguments of a function that reads files. */
public final class FileOptions {
    private final Map<String, Command.Option> given = new LinkedHashMap<>();
    private final Set<String> known = new TreeSet<>();

    public FileOptions(List<Command.Option> options) {
        for (Command.Option option : options) {
            if (given.put(option.name(), option) != null) {
                throw new SqlError(SqlState.SYNTAX_ERROR, "conflicting or redundant options").at(option.token());
            }
        }
    }

    public boolean has(String name) {
        known.add(name);
        return given.containsKey(name);
    }

    public void setDefault(String name, String value) {
        known.add(name);
        given.putIfAbsent(name, new Command.Option(name, value, List.of(), SqlError.NO_POSITION));
    }

    /** Whether the option has this value, in any letter case. */
    public boolean is(String name, String value) {
        return has(name)
                && value.equalsIgnoreCase(requireNonNull(given.get(name)).value());
    }

    public String text(String name, String usual) {
        if (!has(name)) {
            return usual;
        }
        Command.Option option = requireNonNull(given.get(name));
        if (option.value() == null) {
            throw new SqlError(SqlState.SYNTAX_ERROR, name + " requires a parameter").at(option.token());
        }
        return option.value();
    }

    /** One of some words in lower case, or else {@code usual} if the option is absent. */
    public String choice(String name, String usual, String... choices) {
        String word = text(name, usual).toLowerCase(Locale.ROOT);
        if (has(name) && !List.of(choices).contains(word)) {
            throw invalid(name, "must be one of '" + String.join("', '", choices) + "'");
        }
        return word;
    }

    /** An option without a value is true. */
    public boolean flag(String name, boolean usual) {
        if (!has(name)) {
            return usual;
        }
        Command.Option option = requireNonNull(given.get(name));
        return switch (option.value() == null ? "true" : option.value().toLowerCase(Locale.ROOT)) {
            case "true", "on", "1" -> true;
            case "false", "off", "0" -> false;
            default -> throw new SqlError(SqlState.SYNTAX_ERROR, name + " requires a Boolean value").at(option.token());
        };
    }

    /** A whole number that is not negative. */
    public int count(String name, int usual) {
        String digits = text(name, "0");
        if (!digits.matches("[0-9]{1,9}")) {
            throw invalid(name, "must be a whole number from 0 to 999999999");
        }
        return has(name) ? Integer.parseInt(digits) : usual;
    }

    /** For each of a table's columns, whether the option lists it or is a star. */
    public boolean[] chosen(String name, List<FileColumn> columns) {
        boolean[] chosen = new boolean[columns.size()];
        Arrays.fill(chosen, is(name, "*"));
        List<String> names = columns.stream().map(FileColumn::name).toList();
        for (Name column : has(name) ? requireNonNull(given.get(name)).columns() : List.<Name>of()) {
            if (!names.contains(column.text())) {
                throw new SqlError(
                                SqlState.INVALID_COLUMN_REFERENCE,
                                name.toUpperCase(Locale.ROOT) + " column \"" + column + "\" not referenced by COPY")
                        .at(column.token());
            }
            chosen[names.indexOf(column.text())] = true;
        }
        return chosen;
    }

    /** Fails if an option was given that nobody has asked for. */
    public void requireAllKnown() {
        for (Command.Option option : given.values()) {
            if (!known.contains(option.name())) {
                throw new SqlError(SqlState.SYNTAX_ERROR, "option \"" + option.name() + "\" not recognized")
                        .withHint("The options here are " + String.join(", ", known) + ".")
                        .at(option.token());
            }
        }
    }

    public SqlError invalid(String name, String complaint) {
        Command.Option option = given.get(name);
        return new SqlError(SqlState.INVALID_PARAMETER_VALUE, "the option " + name + " " + complaint)
                .at(option == null ? SqlError.NO_POSITION : option.token());
    }
}
