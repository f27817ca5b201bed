package io.colonnade.planner.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source of rows in FROM or USING. */
public sealed interface FromItem {
    /** @param types those of the columns, where the alias defines them for a function */
    record Alias(Name name, List<Name> columns, List<TypeName> types) {
        public Alias(Name name, List<Name> columns) {
            this(name, columns, List.of());
        }
    }

    /** A table, view or member of a WITH. */
    record Table(QualifiedName name, @Nullable Alias alias) implements FromItem {}

    record Derived(Query query, boolean lateral, @Nullable Alias alias, int token) implements FromItem {}

    /** A function call; {@code FROM 'file'} is a call of {@code read_file}. */
    record Routine(
            Expression.Call call,
            boolean ordinality,
            @Nullable Alias alias) implements FromItem {}

    /** A CROSS JOIN is an inner join with no condition of any kind. */
    record Join(
            JoinType type,
            FromItem left,
            FromItem right,
            boolean natural,
            List<Name> using,
            @Nullable Name usingAlias,
            @Nullable Expression on)
            implements FromItem {}

    /** A join in parentheses that has a name of its own. */
    record Aliased(FromItem join, Alias alias) implements FromItem {}

    enum JoinType {
        INNER,
        LEFT,
        RIGHT,
        FULL
    }
}
