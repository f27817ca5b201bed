package io.colonnade.planner.bind;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.BoundQuery;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.bind.values.Coercions;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.QueryBody;
import io.colonnade.planner.types.SqlType;
import io.colonnade.resource.Cancellation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Binds a query: its WITH, its body, and the clauses after a body that is not a SELECT. */
final class QueryBinder {
    private final Binder binder;

    QueryBinder(Binder binder) {
        this.binder = binder;
    }

    /** @param leaveOpen whether outputs of unknown type are left for the caller to decide */
    BoundQuery bind(Query query, Scope outer, boolean leaveOpen) {
        Cancellation.poll();
        Scope scope = query.with() == null ? outer : outer.nested();
        binder.with(query.with(), scope);
        BoundQuery bound = query.body() instanceof Query.Select select
                ? new SelectBinder(binder, select, query, scope).bind(leaveOpen && !select.distinct())
                : ordered(body(query.body(), scope, false), query, scope);
        return query.with() == null ? bound : bound.withPlan(WithMember.define(scope, bound.plan()));
    }

    BoundQuery body(QueryBody body, Scope scope, boolean leaveOpen) {
        if (body instanceof Query.SetOperation operation) {
            return setOperation(operation, scope);
        } else if (body instanceof Query.Values values) {
            return values(values, scope.nested());
        }
        return bind(body instanceof Query query ? query : Query.of(body), scope, leaveOpen);
    }

    /** A run of one kind of UNION becomes one node, however long it is. */
    private BoundQuery setOperation(Query.SetOperation operation, Scope scope) {
        Deque<QueryBody> bodies = new ArrayDeque<>();
        Query.SetOperation current = operation;
        while (current.operator() == Query.SetOperator.UNION
                && current.left() instanceof Query.SetOperation left
                && left.operator() == Query.SetOperator.UNION
                && left.all() == current.all()) {
            bodies.push(current.right());
            current = left;
        }
        bodies.push(current.right());
        bodies.push(current.left());
        List<BoundQuery> branches = new ArrayList<>();
        for (QueryBody body : bodies) {
            branches.add(body(body, scope, true));
        }
        return new SetOperations(binder.coercions).combine(operation.operator(), operation.all(), branches);
    }

    private BoundQuery values(Query.Values values, Scope scope) {
        ExpressionBinder expressions = binder.in(scope, Clause.VALUES);
        int width = values.rows().get(0).size();
        List<List<Expr>> rows = new ArrayList<>();
        for (List<Expression> row : values.rows()) {
            if (row.size() != width) {
                throw new SqlError(SqlState.SYNTAX_ERROR, "VALUES lists must all be the same length")
                        .at(row.get(0).token());
            }
            rows.add(expressions.bind(row));
        }
        List<Column> outputs = new ArrayList<>();
        List<OutputColumn> columns = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            List<Expr> cells = new ArrayList<>();
            for (List<Expr> row : rows) {
                cells.add(row.get(i));
            }
            SqlType type = Coercions.common("VALUES", cells);
            for (List<Expr> row : rows) {
                row.set(i, binder.coercions.cast(row.get(i), type));
            }
            outputs.add(new Column("column" + (i + 1), type));
            columns.add(new OutputColumn("column" + (i + 1), type));
        }
        return new BoundQuery(new Plan.Values(outputs, rows), columns);
    }

    BoundQuery ordered(BoundQuery rows, Query query, Scope outer) {
        if (!query.tail().locks().isEmpty()) {
            throw SqlError.unsupported("locking the rows of VALUES or a set operation")
                    .at(query.tail().locks().get(0).token());
        } else if (query.order().isEmpty()
                && query.tail().offset() == null
                && query.tail().limit() == null) {
            return rows;
        }
        Scope scope = outer.nested();
        scope.names.add(Names.of(FromBinder.range("*VALUES*", null, rows, List.of(), false)));
        Targets targets = new Targets(
                binder, scope, new Projection(List.copyOf(rows.plan().outputs()), rows.columns()));
        ResultOrder order = new ResultOrder(binder, scope, targets, query);
        Level level = scope.level;
        boolean plain = level.aggregates.isEmpty()
                && level.windows.isEmpty()
                && level.sets.isEmpty()
                && level.groupings.isEmpty();
        if (targets.hasHidden() && !(query.body() instanceof Query.Values && plain)) {
            throw new SqlError(SqlState.FEATURE_NOT_SUPPORTED, "invalid UNION/INTERSECT/EXCEPT ORDER BY clause")
                    .withDetail("Only result column names can be used, not expressions or functions.")
                    .at(query.order().get(0).key().token());
        }
        return rows.withPlan(order.apply(targets.hasHidden() ? targets.project(rows.plan()) : rows.plan()));
    }
}
