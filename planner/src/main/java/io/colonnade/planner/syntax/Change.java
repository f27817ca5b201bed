package io.colonnade.planner.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that changes rows. */
public sealed interface Change extends Command {
    @Nullable
    WithClause with();

    FromItem.Table target();

    /** Empty if there is no RETURNING. */
    List<SelectItem> returning();

    /** @param source null for DEFAULT VALUES */
    record Insert(
            @Nullable WithClause with,
            FromItem.Table target,
            List<Name> columns,
            Overriding overriding,
            @Nullable Query source,
            @Nullable OnConflict onConflict,
            List<SelectItem> returning)
            implements Change {}

    record Update(
            @Nullable WithClause with,
            FromItem.Table target,
            List<Assignment> assignments,
            List<FromItem> from,
            @Nullable Expression where,
            List<SelectItem> returning)
            implements Change {}

    record Delete(
            @Nullable WithClause with,
            FromItem.Table target,
            List<FromItem> using,
            @Nullable Expression where,
            List<SelectItem> returning)
            implements Change {}

    record Merge(@Nullable WithClause with, FromItem.Table target, FromItem source, Expression on, List<MergeArm> arms)
            implements Change {
        @Override
        public List<SelectItem> returning() {
            return List.of();
        }
    }

    enum Overriding {
        NONE,
        SYSTEM_VALUE,
        USER_VALUE
    }

    /** {@code (a, b) = (1, 2)} arrives as two assignments; several columns remain only with a subquery as the value. */
    record Assignment(List<Name> columns, Expression value) {}

    /** @param assignments empty for DO NOTHING */
    record OnConflict(
            List<Expression> keys,
            @Nullable Expression keyPredicate,
            @Nullable Name constraint,
            List<Assignment> assignments,
            @Nullable Expression where,
            int token) {}

    /** An INSERT has its columns and values (none for DEFAULT VALUES), and an UPDATE its assignments. */
    record MergeArm(
            boolean matched,
            @Nullable Expression condition,
            MergeAction action,
            List<Assignment> assignments,
            List<Name> columns,
            Overriding overriding,
            List<Expression> values,
            int token) {}

    enum MergeAction {
        INSERT,
        UPDATE,
        DELETE,
        NOTHING
    }
}
