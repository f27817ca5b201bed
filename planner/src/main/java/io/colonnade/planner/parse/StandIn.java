package io.colonnade.planner.parse;

import io.colonnade.planner.syntax.Change;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.FromItem;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.QueryBody;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a made-up identifier stands for while JSqlParser works. The library would misread many of PostgreSQL's names,
 * strings and operators, so it sees none of them: only keywords, brackets and stand-ins.
 */
sealed interface StandIn
        permits OperatorSign,
                Callee,
                StandIn.Operand,
                StandIn.SubqueryMark,
                StandIn.AliasName,
                StandIn.Using,
                StandIn.Tail,
                StandIn.Member,
                StandIn.Head {
    /** A name, literal or parameter. */
    record Operand(Expression expression) implements StandIn {}

    /** Comes before a query in an expression, with the word that introduces it: exists, array or none. */
    record SubqueryMark(String word, int token) implements StandIn {}

    record AliasName(FromItem.@Nullable Alias alias, boolean ordinality) implements StandIn {}

    /** Takes the place of the ON condition of a USING, NATURAL or CROSS join. */
    record Using(
            boolean natural, List<Name> columns, @Nullable Name alias) implements StandIn {}

    /** Takes the place of a LIMIT's count. */
    record Tail(Query.Tail tail) implements StandIn {}

    /** The name of a member of a WITH. */
    record Member(Name name, List<Name> columns, @Nullable Boolean materialized, boolean recursive)
            implements StandIn {}

    /** The first item of every select list, which carries the clauses that the library lacks. */
    final class Head implements StandIn {
        final int token;
        boolean distinct;
        List<Expression> distinctOn = List.of();
        boolean distinctGroupingSets;
        List<Query.NamedWindow> windows = List.of();
        /** What is there instead of a SELECT: VALUES, TABLE or, in a WITH, a change. */
        @Nullable
        QueryBody body;

        @Nullable
        Change change;

        Head(int token) {
            this.token = token;
        }
    }
}
