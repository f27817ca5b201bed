package io.colonnade.planner.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The named queries before a statement or subquery. */
public record WithClause(boolean recursive, List<Member> members) {
    /**
     * @param materialized null if the text leaves it open
     * @param body a {@link Query} or a {@link Change}
     */
    public record Member(
            Name name, List<Name> columns, @Nullable Boolean materialized, Command body) {}
}
