package io.colonnade.planner.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement. */
public sealed interface Command
        permits Query, Change, SchemaCommand, SessionCommand, Command.Explain, Command.Copy, Command.Truncate {
    /** A name in lower case with the text of its value, which is null if none was written. */
    record Option(String name, @Nullable String value, List<Name> columns, int token) {}

    /** ANALYZE and VERBOSE without parentheses arrive as options too. */
    record Explain(Command command, List<Option> options) implements Command {}

    /**
     * Has a table or a query. The old option syntax arrives as the new; FORCE_NULL and its kin have columns.
     *
     * @param file null for STDIN or STDOUT
     */
    record Copy(
            @Nullable QualifiedName table,
            List<Name> columns,
            @Nullable Query query,
            boolean from,
            @Nullable String file,
            List<Option> options)
            implements Command {}

    record Truncate(List<QualifiedName> tables, boolean restartIdentity, boolean cascade) implements Command {}
}
