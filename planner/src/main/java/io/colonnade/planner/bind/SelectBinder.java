package io.colonnade.planner.bind;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.BoundQuery;
import io.colonnade.planner.bind.results.BoundTable;
import io.colonnade.planner.bind.results.LockedTable;
import io.colonnade.planner.bind.values.Coercions;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.syntax.Locking;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Binds one SELECT, with the ORDER BY, LIMIT and locking clauses of its query. */
final class SelectBinder {
    private static final int MAX_COLUMNS = 1664;

    private final Binder binder;
    private final Query.Select select;
    private final Query query;
    private final Scope scope;
    private final Level level;

    SelectBinder(Binder binder, Query.Select select, Query query, Scope outer) {
        this.binder = binder;
        this.select = select;
        this.query = query;
        this.scope = outer.nested();
        this.level = scope.level;
    }

    /** @param leaveOpen whether outputs of unknown type are left for the caller to decide */
    BoundQuery bind(boolean leaveOpen) {
        level.namedWindows = select.windows();
        Set<String> windowNames = new HashSet<>();
        for (Query.NamedWindow window : select.windows()) {
            if (!windowNames.add(window.name().text())) {
                throw new SqlError(SqlState.WINDOWING_ERROR, "window \"" + window.name() + "\" is already defined")
                        .at(window.name().token());
            }
        }
        level.locks = query.tail().locks();
        Plan plan = binder.from(select.from(), scope);
        Projection list = binder.in(scope, Clause.SELECT).selectList(select.items());
        if (list.columns().size() > MAX_COLUMNS) {
            throw new SqlError(SqlState.TOO_MANY_COLUMNS, "target lists can have at most " + MAX_COLUMNS + " entries");
        }
        if (select.where() != null) {
            plan = new Plan.Filter(plan, binder.condition(select.where(), scope, Clause.WHERE));
        }
        Targets targets =
                new Targets(binder, scope, (leaveOpen ? withoutUnknowns(list) : list).resolved(binder.coercions));
        targets.writtenAs(select.items());
        List<Expr> having = new ArrayList<>();
        if (select.having() != null) {
            having.add(binder.condition(select.having(), scope, Clause.HAVING));
        }
        ResultOrder order = new ResultOrder(binder, scope, targets, query);
        if (!select.distinctOn().isEmpty()) {
            order.distinctOn(select.distinctOn());
        }
        boolean grouped = !(select.groupBy().isEmpty()
                && having.isEmpty()
                && level.aggregates.isEmpty()
                && level.groupings.isEmpty());
        plan = level.locks.isEmpty()
                ? result(grouped ? grouped(plan, targets, having) : plan, targets, order)
                : locked(plan, targets, order, grouped);
        for (int i = 0; leaveOpen && i < list.columns().size(); i++) {
            if (Coercions.isUnknown(list.expressions().get(i))) {
                binder.coercions.leaveOpen(
                        plan.outputs().get(i), list.expressions().get(i));
            }
        }
        return new BoundQuery(plan, targets.columns);
    }

    /** An unknown value is the same in every row, so a NULL can keep its place. */
    private static Projection withoutUnknowns(Projection list) {
        List<Expr> values = new ArrayList<>();
        for (Expr value : list.expressions()) {
            values.add(Coercions.isUnknown(value) ? new Expr.Constant(Types.TEXT, null) : value);
        }
        return new Projection(values, list.columns());
    }

    private Plan grouped(Plan rows, Targets targets, List<Expr> having) {
        Grouping grouping = new Grouping(select, scope, targets, rows);
        List<List<Expr>> lists = Plans.concat(List.of(targets.values, having), level.afterGrouping);
        for (Level.SetUse use : level.sets) {
            lists.add(use.arguments());
        }
        for (List<Expr> list : lists) {
            for (int i = 0; i < list.size(); i++) {
                list.set(i, grouping.rewrite(list.get(i)));
            }
        }
        return Plans.filter(grouping.plan(), having);
    }

    /** Windows, set-returning functions, the select list, DISTINCT, ORDER BY and LIMIT. */
    private Plan result(Plan rows, Targets targets, ResultOrder order) {
        Plan plan = level.windows.isEmpty() ? rows : WindowUse.plan(rows, level.windows);
        plan = expanded(plan, level.sets);
        if (!select.distinct() && order.postponesVolatileValues()) {
            return order.afterOrdering(plan);
        }
        plan = targets.project(plan);
        if (!select.distinct() || !select.distinctOn().isEmpty()) {
            return order.apply(plan);
        } else if (targets.hasHidden()) {
            String message = "for SELECT DISTINCT, ORDER BY expressions must appear in select list";
            throw new SqlError(SqlState.INVALID_COLUMN_REFERENCE, message)
                    .at(query.order().get(0).key().token());
        }
        return order.apply(SetOperations.distinct(plan));
    }

    /** Calls run side by side, except that one which reads another runs after it. */
    static Plan expanded(Plan rows, List<Level.SetUse> uses) {
        if (uses.isEmpty()) {
            return rows;
        }
        Set<Column> pending = new HashSet<>();
        uses.forEach(use -> pending.add(use.output()));
        List<Plan.TableCall> calls = new ArrayList<>();
        List<Level.SetUse> later = new ArrayList<>();
        for (Level.SetUse use : uses) {
            if (use.arguments().stream().anyMatch(argument -> Exprs.readsAny(argument, pending))) {
                later.add(use);
            } else {
                calls.add(new Plan.TableCall(use.function(), use.arguments(), List.of(use.output())));
            }
        }
        return expanded(new Plan.Expand(rows, calls, null), later);
    }

    private Plan locked(Plan rows, Targets targets, ResultOrder order, boolean grouped) {
        if (grouped || select.distinct() || !level.windows.isEmpty() || !level.sets.isEmpty()) {
            String clause = grouped ? "grouping" : select.distinct() ? "DISTINCT" : "window or set-returning functions";
            throw SqlError.unsupported("locking rows together with " + clause)
                    .at(level.locks.get(0).token());
        }
        List<LockedTable> tables = new ArrayList<>();
        for (Locking lock : level.locks) {
            for (Name name : lock.tables()) {
                if (scope.names.range(null, name.text()) == null) {
                    String message = "relation \"" + name + "\" in FOR UPDATE clause not found in FROM clause";
                    throw new SqlError(SqlState.UNDEFINED_TABLE, message).at(name.token());
                }
            }
        }
        for (BoundTable table : level.tables) {
            Locking lock = level.lockOn(table.name());
            if (lock != null) {
                if (isNullable(rows, table.rowPosition())) {
                    throw SqlError.unsupported("locking the nullable side of an outer join")
                            .at(lock.token());
                }
                tables.add(new LockedTable(table, lock.strength(), lock.waiting()));
            }
        }
        Plan.Limit limited = order.beforeProjection(binder.finishWith(scope, rows));
        return targets.projectVisible(tables.isEmpty() ? limited : binder.context.lock(limited, tables));
    }

    private static boolean isNullable(Plan plan, Column column) {
        if (plan instanceof Plan.Join join
                && (join.left().outputs().contains(column)
                        ? join.kind().keepsUnmatchedRight()
                        : join.kind().keepsUnmatchedLeft())) {
            return true;
        }
        return plan.inputs().stream().anyMatch(input -> input.outputs().contains(column) && isNullable(input, column));
    }
}
