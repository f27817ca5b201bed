package io.colonnade.planner.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A constraint as written, on a table or on one column. */
public sealed interface ConstraintSpec {
    @Nullable
    Name name();

    enum Timing {
        NOT_DEFERRABLE,
        INITIALLY_IMMEDIATE,
        INITIALLY_DEFERRED
    }

    enum Action {
        NO_ACTION,
        RESTRICT,
        CASCADE,
        SET_NULL,
        SET_DEFAULT
    }

    record Check(@Nullable Name name, Fragment<Expression> condition, boolean notValid) implements ConstraintSpec {}

    /** PRIMARY KEY or UNIQUE. */
    record Key(
            @Nullable Name name,
            boolean primary,
            List<Name> columns,
            boolean nullsNotDistinct,
            Timing timing,
            int token)
            implements ConstraintSpec {}

    /** @param parentColumns empty for the parent's primary key */
    record References(
            @Nullable Name name,
            List<Name> columns,
            QualifiedName parent,
            List<Name> parentColumns,
            boolean matchFull,
            Action onDelete,
            Action onUpdate,
            Timing timing,
            boolean notValid)
            implements ConstraintSpec {}
}
