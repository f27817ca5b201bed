package io.colonnade.planner.bind;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.BoundQuery;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.bind.values.Coercions;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.PlanRewrite;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.SharedRows;
import io.colonnade.planner.syntax.Change;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.WithClause;
import io.colonnade.planner.types.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** One named query of a WITH. It is bound once, and inlined afterwards if only one place reads it. */
final class WithMember {
    private enum Stage {
        UNBOUND,
        /** Its body, or the part before its UNION, is being bound. */
        SEED,
        STEP,
        BOUND
    }

    private final WithClause.Member syntax;
    private final Binder binder;
    private final Scope scope;
    private final boolean mayRecur;
    private final SharedRows rows;
    private final SharedRows lastRound;
    private Stage stage = Stage.UNBOUND;
    private List<OutputColumn> columns = List.of();
    private Plan definition = Plan.Values.oneRow();
    private int selfReferences;

    private WithMember(WithClause.Member syntax, Binder binder, Scope scope, boolean mayRecur) {
        this.syntax = syntax;
        this.binder = binder;
        this.scope = scope;
        this.mayRecur = mayRecur;
        this.rows = new SharedRows(syntax.name().text());
        this.lastRound = new SharedRows(syntax.name().text());
    }

    /** Under RECURSIVE every member sees all of them; otherwise it sees the earlier ones. */
    static void declare(WithClause clause, Binder binder, Scope scope) {
        Set<String> names = new HashSet<>();
        for (WithClause.Member syntax : clause.members()) {
            if (!names.add(syntax.name().text())) {
                String message = "WITH query name \"" + syntax.name() + "\" specified more than once";
                throw new SqlError(SqlState.DUPLICATE_ALIAS, message)
                        .at(syntax.name().token());
            }
            WithMember member = new WithMember(syntax, binder, scope.seeing(new Names()), clause.recursive());
            if (!clause.recursive()) {
                member.bind();
            }
            scope.level.members.add(member);
        }
        for (WithMember member : scope.level.members) {
            member.bind();
        }
    }

    /** Gives a plan the definitions of the scope's members that it reads. */
    static Plan define(Scope scope, Plan body) {
        Plan plan = body;
        List<WithMember> members = scope.level.boundMembers;
        for (int i = members.size() - 1; i >= 0; i--) {
            plan = members.get(i).defineIn(plan);
        }
        return plan;
    }

    String name() {
        return syntax.name().text();
    }

    BoundQuery scan() {
        bind();
        if (stage == Stage.SEED || (stage == Stage.STEP && ++selfReferences > 1)) {
            throw invalidRecursion(stage == Stage.SEED ? "within its non-recursive term" : "more than once");
        } else if (syntax.body() instanceof Change change && change.returning().isEmpty()) {
            throw new SqlError(
                    SqlState.FEATURE_NOT_SUPPORTED, "WITH query \"" + name() + "\" does not have a RETURNING clause");
        }
        return new BoundQuery(new Plan.SharedScan(stage == Stage.STEP ? lastRound : rows, outputs()), columns);
    }

    private List<Column> outputs() {
        List<Column> outputs = new ArrayList<>();
        for (OutputColumn column : columns) {
            outputs.add(new Column(column.name(), column.type()));
        }
        return outputs;
    }

    private void bind() {
        if (stage != Stage.UNBOUND) {
            return;
        }
        stage = Stage.SEED;
        BoundQuery bound;
        if (syntax.body() instanceof Change change) {
            bound = change(change);
        } else if (mayRecur
                && syntax.body() instanceof Query query
                && query.body() instanceof Query.SetOperation union
                && union.operator() == Query.SetOperator.UNION) {
            bound = union(query, union);
        } else {
            bound = binder.query((Query) syntax.body(), scope);
        }
        definition = bound.plan();
        columns = FromBinder.renamed(bound.columns(), syntax.columns(), "WITH query \"" + name() + "\"");
        stage = Stage.BOUND;
        scope.level.boundMembers.add(this);
    }

    private BoundQuery change(Change change) {
        Scope outer = scope.outer;
        if ((outer != null && outer.outer != null) || change instanceof Change.Merge) {
            String message = change instanceof Change.Merge
                    ? "MERGE not supported in WITH query"
                    : "WITH clause containing a data-modifying statement must be at the top level";
            throw new SqlError(SqlState.FEATURE_NOT_SUPPORTED, message)
                    .at(syntax.name().token());
        }
        return binder.context.change(change, binder, scope);
    }

    private BoundQuery union(Query query, Query.SetOperation union) {
        QueryBinder queries = new QueryBinder(binder);
        Scope inner = scope.nested();
        binder.with(query.with(), inner);
        BoundQuery seed = queries.body(union.left(), inner, true);
        // Later rounds may give numerics of another scale than the seed's.
        List<SqlType> types = new ArrayList<>();
        binder.coercions
                .values(seed.plan())
                .forEach(value -> types.add(value.type().storable()));
        columns = FromBinder.renamed(
                SetOperations.retyped(seed.columns(), types), syntax.columns(), "WITH query \"" + name() + "\"");
        stage = Stage.STEP;
        BoundQuery step = queries.body(union.right(), inner, true);
        SetOperations operations = new SetOperations(binder.coercions);
        if (selfReferences == 0) {
            BoundQuery both = queries.ordered(
                    operations.combine(union.operator(), union.all(), List.of(seed, step)), query, inner);
            return both.withPlan(define(inner, both.plan()));
        } else if (!new Query(null, union, query.order(), query.tail()).isBare()) {
            throw SqlError.unsupported("ORDER BY, OFFSET, LIMIT or locking in a recursive query")
                    .at(syntax.name().token());
        } else if (!readsLastRound(step.plan())) {
            throw invalidRecursion("within a subquery");
        }
        Plan first = binder.coercions.convert(seed.plan(), types);
        List<SqlType> overall = operations.commonTypes("UNION", List.of(seed.withPlan(first), step));
        for (int i = 0; i < types.size(); i++) {
            if (!overall.get(i).storable().equals(types.get(i))) {
                String message = "recursive query \"" + name() + "\" column " + (i + 1) + " has type " + types.get(i)
                        + " in non-recursive term but type " + overall.get(i) + " overall";
                throw new SqlError(SqlState.DATATYPE_MISMATCH, message)
                        .withHint("Cast the output of the non-recursive term to the correct type.");
            } else if (!union.all()) {
                Coercions.requireComparable(types.get(i), "equality");
            }
        }
        Plan next = binder.coercions.convert(step.plan(), types);
        return new BoundQuery(
                define(inner, new Plan.Recursion(lastRound, first, next, !union.all(), outputs())), columns);
    }

    /** Also checks that the reference stands where working round by round gives the right rows. */
    private boolean readsLastRound(Plan plan) {
        if (plan instanceof Plan.SharedScan scan) {
            return scan.rows().equals(lastRound);
        }
        for (int i = 0; i < plan.inputs().size(); i++) {
            if (readsLastRound(plan.inputs().get(i))) {
                if (plan instanceof Plan.Join join
                        && (i == 0
                                ? join.kind().keepsUnmatchedRight()
                                : join.kind().keepsUnmatchedLeft())) {
                    throw invalidRecursion("within an outer join");
                } else if (plan instanceof Plan.Aggregate aggregate
                        && !aggregate.calls().isEmpty()) {
                    throw invalidRecursion("under an aggregate function, INTERSECT or EXCEPT");
                }
                return true;
            }
        }
        return false;
    }

    private SqlError invalidRecursion(String where) {
        String message = "recursive reference to query \"" + name() + "\" must not appear " + where;
        return new SqlError(SqlState.INVALID_RECURSION, message);
    }

    private Plan defineIn(Plan body) {
        Inliner inliner = new Inliner();
        Plan inlined = inliner.apply(body);
        if (inliner.scans == 0) {
            return body;
        }
        boolean shared =
                inliner.scans > 1 || Objects.equals(syntax.materialized(), true) || Plans.isVolatile(definition);
        return shared ? new Plan.With(rows, definition, body) : inlined;
    }

    private final class Inliner extends PlanRewrite {
        int scans;

        @Override
        protected Plan node(Plan plan) {
            if (plan instanceof Plan.SharedScan scan && scan.rows().equals(rows)) {
                scans++;
                return new Plan.Project(definition, scan.outputs(), List.copyOf(definition.outputs()));
            }
            return plan;
        }
    }
}
