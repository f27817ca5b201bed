package io.colonnade.planner.bind;

import io.colonnade.planner.bind.results.BoundTable;
import io.colonnade.planner.functions.AggregateFunction;
import io.colonnade.planner.functions.TableFunction;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Projector;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.planner.syntax.Locking;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.Ordering;
import io.colonnade.planner.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What binding gathers about one query, apart from its subqueries. An aggregate, window or set-returning call leaves a
 * column in its expression, and is noted here for the operator that will define that column.
 */
final class Level {
    record Order(List<Expr> keys, List<Ordering> written) {
        List<SortKey> project(Projector projector) {
            List<SortKey> sortKeys = new ArrayList<>();
            for (int i = 0; i < keys.size(); i++) {
                Ordering ordering = written.get(i);
                sortKeys.add(new SortKey(projector.column(keys.get(i)), ordering.descending(), ordering.nullsFirst()));
            }
            return sortKeys;
        }

        boolean isSameAs(Order other) {
            boolean same = keys.equals(other.keys);
            for (int i = 0; same && i < keys.size(); i++) {
                same = written.get(i).descending() == other.written.get(i).descending()
                        && written.get(i).nullsFirst() == other.written.get(i).nullsFirst();
            }
            return same;
        }
    }

    record AggregateUse(
            Column output,
            AggregateFunction function,
            List<Expr> arguments,
            boolean distinct,
            @Nullable Expr filter,
            Order order) {}

    /** A call of {@code grouping}. */
    record GroupingUse(Column output, List<Expr> keys, int token) {}

    record SetUse(Column output, TableFunction function, List<Expr> arguments) {}

    final List<WithMember> members = new ArrayList<>(0);
    /** The members in the order in which they were bound; each reads only earlier ones. */
    final List<WithMember> boundMembers = new ArrayList<>(0);

    final List<BoundTable> tables = new ArrayList<>();
    final List<AggregateUse> aggregates = new ArrayList<>(0);
    final List<GroupingUse> groupings = new ArrayList<>(0);
    final List<WindowUse> windows = new ArrayList<>(0);
    final List<SetUse> sets = new ArrayList<>(0);
    /** Lists of expressions that are evaluated after grouping, which rewrites them in place. */
    final List<List<Expr>> afterGrouping = new ArrayList<>(0);

    List<Query.NamedWindow> namedWindows = List.of();
    List<Locking> locks = List.of();
    Clause clause = Clause.FROM;
    /** Counts the mentions of this query's columns, so that an aggregate can tell which query it belongs to. */
    int references;

    /** The strongest of the locking clauses that cover a table, if any does. */
    @Nullable
    Locking lockOn(String table) {
        Locking found = null;
        for (Locking lock : locks) {
            boolean covers = lock.tables().isEmpty();
            for (Name name : lock.tables()) {
                covers |= name.text().equals(table);
            }
            if (covers && (found == null || lock.strength().compareTo(found.strength()) > 0)) {
                found = lock;
            }
        }
        return found;
    }
}
