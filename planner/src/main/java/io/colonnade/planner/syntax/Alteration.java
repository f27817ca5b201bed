package io.colonnade.planner.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One action of an ALTER statement. */
public sealed interface Alteration {
    record Rename(Name to) implements Alteration {}

    record SetSchema(Name schema) implements Alteration {}

    /** An action that changes no answer: there is one user, and PostgreSQL's pages and statistics are not here to tune. */
    record NoEffect(@Nullable Name column) implements Alteration {}

    record AddColumn(ColumnSpec column, List<ConstraintSpec> constraints, boolean ifNotExists) implements Alteration {}

    record DropColumn(Name column, boolean ifExists, boolean cascade) implements Alteration {}

    record RenameColumn(Name column, Name to) implements Alteration {}

    record SetType(Name column, TypeName type, @Nullable Expression using) implements Alteration {}

    /** All of a statement's {@link SetType}s, which happen at once. */
    record SetTypes(List<SetType> columns) implements Alteration {}

    /** Without a value, DROP DEFAULT. */
    record SetDefault(Name column, @Nullable Fragment<Expression> value) implements Alteration {}

    record SetNotNull(Name column, boolean notNull) implements Alteration {}

    record AddIdentity(Name column, ColumnSpec.Identity identity) implements Alteration {}

    /** @param always null unless SET GENERATED was written */
    record AlterIdentity(Name column, @Nullable Boolean always, SequenceOptions options) implements Alteration {}

    record DropIdentity(Name column, boolean ifExists) implements Alteration {}

    record AddConstraint(ConstraintSpec constraint) implements Alteration {}

    /** Makes a key of a unique index. */
    record AdoptIndex(@Nullable Name constraint, boolean primary, Name index, ConstraintSpec.Timing timing)
            implements Alteration {}

    record DropConstraint(Name constraint, boolean ifExists, boolean cascade) implements Alteration {}

    record RenameConstraint(Name constraint, Name to) implements Alteration {}

    record ValidateConstraint(Name constraint) implements Alteration {}

    record AlterConstraint(Name constraint, ConstraintSpec.Timing timing) implements Alteration {}

    record AlterSequence(SequenceOptions options) implements Alteration {}

    /** Adds an enum's label at the end, or before or after its neighbour. */
    record AddLabel(
            String label, boolean ifNotExists, @Nullable String neighbour, boolean before) implements Alteration {}

    record RenameLabel(String label, String to) implements Alteration {}
}
