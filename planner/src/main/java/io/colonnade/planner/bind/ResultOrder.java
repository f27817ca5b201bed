package io.colonnade.planner.bind;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.values.OnceOnly;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.Projector;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.planner.plan.WindowCall;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Ordering;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A query's ORDER BY, DISTINCT ON, OFFSET and LIMIT. */
final class ResultOrder {
    private final Binder binder;
    private final Scope scope;
    private final Targets targets;
    private final Query.Tail tail;
    private final List<Integer> places = new ArrayList<>();
    private final List<Ordering> directions = new ArrayList<>();
    private final List<Integer> distinctOn = new ArrayList<>();

    ResultOrder(Binder binder, Scope scope, Targets targets, Query query) {
        this.binder = binder;
        this.scope = scope;
        this.targets = targets;
        this.tail = query.tail();
        for (Ordering ordering : query.order()) {
            for (int place : targets.sortKeys(ordering.key(), "ORDER BY")) {
                if (!places.contains(place)) {
                    places.add(place);
                    directions.add(ordering);
                }
            }
        }
        if (tail.withTies() && places.isEmpty()) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "WITH TIES cannot be specified without ORDER BY clause");
        }
    }

    void distinctOn(List<Expression> terms) {
        Set<Integer> keys = new LinkedHashSet<>();
        for (Expression term : terms) {
            keys.addAll(targets.sortKeys(term, "DISTINCT ON"));
        }
        if (!keys.containsAll(places.subList(0, Math.min(keys.size(), places.size())))) {
            String message = "SELECT DISTINCT ON expressions must match initial ORDER BY expressions";
            throw new SqlError(SqlState.INVALID_COLUMN_REFERENCE, message)
                    .at(terms.get(0).token());
        }
        distinctOn.addAll(keys);
    }

    /** Takes a plan whose outputs are the targets, and gives one without the hidden ones. */
    Plan apply(Plan rows) {
        List<Column> outputs = rows.outputs();
        List<SortKey> keys = new ArrayList<>();
        for (int i = 0; i < places.size(); i++) {
            keys.add(sortKey(outputs.get(places.get(i)), i));
        }
        Plan plan = distinctOn.isEmpty() ? rows : firstOfEach(rows, keys);
        if (tail.offset() == null && tail.limit() == null) {
            plan = sorted(plan, keys);
        } else {
            Expr offset = count(tail.offset(), "OFFSET");
            Expr limit = count(tail.limit(), "LIMIT");
            plan = tail.withTies() || !isFixed(offset) || !isFixed(limit)
                    ? sorted(limitByRank(plan, keys), keys)
                    : new Plan.Limit(sorted(plan, keys), offset, limit);
        }
        return Plans.keep(plan, outputs.subList(0, targets.columns.size()));
    }

    /** As in PostgreSQL, a call such as {@code nextval} runs in the order of the result, and only for its rows. */
    boolean postponesVolatileValues() {
        boolean hasVolatile = false;
        for (int i = 0; i < targets.values.size(); i++) {
            hasVolatile |= !places.contains(i) && Exprs.isVolatile(targets.values.get(i));
        }
        return hasVolatile
                && (!places.isEmpty() || tail.limit() != null)
                && !tail.withTies()
                && isPlain(tail.limit())
                && isPlain(tail.offset());
    }

    private static boolean isPlain(@Nullable Expression count) {
        return count == null || count instanceof Expression.Literal || count instanceof Expression.Parameter;
    }

    /** Computes the select list on sorted rows: on those of the result, and on those that OFFSET then skips. */
    Plan afterOrdering(Plan rows) {
        Plan.Limit page = beforeProjection(rows);
        if (tail.offset() == null) {
            return targets.projectVisible(page);
        }
        Expr none = new Expr.Constant(Types.BIGINT, null);
        Expr skipped = new Expr.Coalesce(Types.BIGINT, List.of(page.offset(), Exprs.bigint(0)));
        Expr half = Exprs.bigint(Long.MAX_VALUE / 2);
        Expr fits = Exprs.and(List.of(
                new Expr.Compare(Comparison.LESS, skipped, half),
                new Expr.Compare(Comparison.LESS, page.count(), half)));
        Expr end =
                new Expr.Case(Types.BIGINT, List.of(fits, binder.coercions.operator("+", skipped, page.count()), none));
        return new Plan.Limit(
                targets.projectVisible(new Plan.Limit(page.input(), none, end)), page.offset(), page.count());
    }

    /** Sorts and limits the rows before the select list is computed. */
    Plan.Limit beforeProjection(Plan rows) {
        Projector projector = new Projector(rows);
        List<SortKey> keys = new ArrayList<>();
        for (int i = 0; i < places.size(); i++) {
            Expr key = targets.values.get(places.get(i));
            Column column = projector.column(key);
            keys.add(sortKey(column, i));
            if (Exprs.hasSubquery(key) || Exprs.isVolatile(key)) {
                targets.values.set(places.get(i), column);
            }
        }
        Expr offset = count(tail.offset(), "OFFSET");
        Expr limit = count(tail.limit(), "LIMIT");
        if (tail.withTies() || !isFixed(offset) || !isFixed(limit)) {
            throw SqlError.unsupported("locking rows under WITH TIES or a LIMIT that is a subquery");
        }
        return new Plan.Limit(sorted(projector.plan(), keys), offset, limit);
    }

    private SortKey sortKey(Column column, int index) {
        return new SortKey(
                column,
                directions.get(index).descending(),
                directions.get(index).nullsFirst());
    }

    private static Plan sorted(Plan plan, List<SortKey> keys) {
        return keys.isEmpty() ? plan : new Plan.Sort(plan, keys);
    }

    private static boolean isFixed(Expr count) {
        return count instanceof Expr.Constant
                || (!Exprs.hasSubquery(count) && Exprs.columns(count).isEmpty());
    }

    private Expr count(@Nullable Expression written, String clause) {
        if (written == null) {
            return new Expr.Constant(Types.BIGINT, null);
        }
        int references = scope.level.references;
        Expr count = binder.in(scope, Clause.LIMIT).as(written, Types.BIGINT, clause);
        if (scope.level.references != references) {
            throw new SqlError(
                            SqlState.INVALID_COLUMN_REFERENCE, "argument of " + clause + " must not contain variables")
                    .at(written.token());
        }
        return count;
    }

    private Plan firstOfEach(Plan rows, List<SortKey> keys) {
        List<Column> partition = new ArrayList<>();
        for (int place : distinctOn) {
            partition.add(rows.outputs().get(place));
        }
        WindowCall number = ranking(WindowCall.Operation.ROW_NUMBER);
        List<SortKey> within = keys.subList(Math.min(partition.size(), keys.size()), keys.size());
        return new Plan.Filter(
                new Plan.Window(rows, partition, within, List.of(number)),
                new Expr.Compare(Comparison.EQUAL, number.output(), Exprs.bigint(1)));
    }

    private Plan limitByRank(Plan rows, List<SortKey> keys) {
        WindowCall number = ranking(WindowCall.Operation.ROW_NUMBER);
        WindowCall rank = ranking(tail.withTies() ? WindowCall.Operation.RANK : WindowCall.Operation.ROW_NUMBER);
        Projector counts = new Projector(new Plan.Window(rows, List.of(), keys, List.of(number, rank)));
        Column offset = counts.column(OnceOnly.rowCount(count(tail.offset(), "OFFSET"), "OFFSET", 0));
        Column limit = counts.column(OnceOnly.rowCount(count(tail.limit(), "LIMIT"), "LIMIT", Long.MAX_VALUE));
        Expr taken = binder.coercions.operator("-", rank.output(), offset);
        return Plans.filter(
                counts.plan(),
                List.of(
                        new Expr.Compare(Comparison.GREATER, number.output(), offset),
                        new Expr.Compare(Comparison.GREATER, limit, Exprs.bigint(0)),
                        new Expr.Compare(Comparison.LESS_OR_EQUAL, taken, limit)));
    }

    private static WindowCall ranking(WindowCall.Operation operation) {
        return new WindowCall(
                new Column("rank", Types.BIGINT), operation, null, List.of(), null, WindowCall.Frame.DEFAULT);
    }
}
