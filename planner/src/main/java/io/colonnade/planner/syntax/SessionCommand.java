package io.colonnade.planner.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement about the transaction, the session or the database as a whole. */
public sealed interface SessionCommand extends Command {
    enum Isolation {
        READ_UNCOMMITTED,
        READ_COMMITTED,
        REPEATABLE_READ,
        SERIALIZABLE
    }

    /** Null where the text says nothing. */
    record Modes(@Nullable Isolation isolation, @Nullable Boolean readOnly) {}

    record Begin(Modes modes) implements SessionCommand {}

    record Commit(boolean chain) implements SessionCommand {}

    record Rollback(boolean chain) implements SessionCommand {}

    record Savepoint(String name) implements SessionCommand {}

    record Release(String name) implements SessionCommand {}

    record RollbackTo(String name) implements SessionCommand {}

    /** SET TRANSACTION or, for the session, SET SESSION CHARACTERISTICS. */
    record SetTransaction(Modes modes, boolean session) implements SessionCommand {}

    /** No names means ALL. */
    record SetConstraints(List<QualifiedName> names, boolean deferred) implements SessionCommand {}

    /**
     * SET, or with no values RESET and SET TO DEFAULT. The name is in lower case; TIME ZONE, SCHEMA, NAMES and ROLE
     * arrive as timezone, search_path, client_encoding and role, and RESET ALL as all.
     */
    record SetSetting(String name, List<String> values, boolean local) implements SessionCommand {}

    /** Named as in {@link SetSetting}; TRANSACTION ISOLATION LEVEL is transaction_isolation. */
    record Show(String name) implements SessionCommand {}

    /** @param mode in lower case, such as {@code "access exclusive"} */
    record LockTables(List<QualifiedName> tables, String mode, boolean nowait) implements SessionCommand {}

    /** @param what all, plans, sequences or temp */
    record Discard(String what) implements SessionCommand {}

    /** @param verb vacuum, analyze, reindex or checkpoint */
    record Maintain(String verb, List<QualifiedName> tables) implements SessionCommand {}

    record DropDatabase(String name, boolean ifExists) implements SessionCommand {}
}
