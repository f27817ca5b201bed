package io.colonnade.planner.keyed;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.SortKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Recognises the bound plans that {@link Step}s can run: a chain of table joins under projections, a sort and a limit. */
final class StepPlanner {
    private static final int MOST_TABLES = 8;

    /** @param on the conditions of an outer join; null for an inner one, whose conditions join the common pool */
    private record Member(Plan.Scan scan, @Nullable List<Expr> on) {}

    private final StorageContext context;

    // In a subquery: what stands for the columns of the queries around it.
    private final Map<Column, Expr> outerValues;

    StepPlanner(StorageContext context) {
        this(context, Map.of());
    }

    private StepPlanner(StorageContext context, Map<Column, Expr> outerValues) {
        this.context = context;
        this.outerValues = outerValues;
    }

    /** A step whose layout is the plan's outputs, or null. */
    @Nullable
    Step plan(Plan plan) {
        Step step = isSimple(plan) ? step(plan, new LinkedHashSet<>(plan.outputs()), List.of()) : null;
        return step == null || step.layout.equals(plan.outputs())
                ? step
                : new Steps.Project(step, plan.outputs(), List.copyOf(plan.outputs()), context);
    }

    /** A step may give up after those beneath it have run, so only the last projection may have effects. */
    private static boolean isSimple(Plan plan) {
        Plan top = plan;
        while (top instanceof Plan.Project project
                && (project.input() instanceof Plan.Project || project.input() instanceof Plan.Values)
                && !hasSubquery(project)) {
            top = project.input();
        }
        boolean effectsAllowed = (top instanceof Plan.Project || top instanceof Plan.Values) && !hasSubquery(top);
        for (Plan below : effectsAllowed ? top.inputs() : List.of(top)) {
            if (Plans.isVolatile(below)) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasSubquery(Plan node) {
        return Exprs.hasSubquery(Exprs.and(Plans.expressions(node)));
    }

    /** Takes the subqueries out of the expressions, in place, and has steps over {@code input} supply their values. */
    private @Nullable Step withSubqueries(@Nullable Step input, List<Expr> exprs) {
        Map<Column, Expr.Subquery> subqueries = new LinkedHashMap<>();
        for (int i = 0; i < exprs.size(); i++) {
            exprs.set(i, extract(exprs.get(i), subqueries));
        }
        Step step = input;
        for (Map.Entry<Column, Expr.Subquery> entry : subqueries.entrySet()) {
            step = step == null ? null : subquery(step, entry.getKey(), entry.getValue());
        }
        return step;
    }

    private static Expr extract(Expr expr, Map<Column, Expr.Subquery> into) {
        if (expr instanceof Expr.Subquery subquery) {
            Column value = new Column("subquery", subquery.type());
            into.put(value, subquery);
            return value;
        }
        List<Expr> operands = new ArrayList<>();
        for (Expr operand : expr.operands()) {
            operands.add(extract(operand, into));
        }
        return Exprs.withOperands(expr, operands);
    }

    private @Nullable Step subquery(Step input, Column result, Expr.Subquery subquery) {
        Map<Column, Expr> inSight = new HashMap<>(outerValues);
        List<SubqueryStep.OuterValue> own = new ArrayList<>();
        for (Column column : Plans.outerColumns(subquery.plan())) {
            if (!inSight.containsKey(column)) {
                SubqueryStep.OuterValue value = new SubqueryStep.OuterValue(column);
                own.add(value);
                inSight.put(column, value.asExpression(inSight.size()));
            }
        }
        Plan rows = substituted(subquery.plan(), inSight);
        Step step = new StepPlanner(context, inSight)
                .plan(subquery instanceof Expr.Exists ? Plans.keep(rows, List.of()) : rows);
        if (step == null || Exprs.hasSubquery(Exprs.and(subquery.operands()))) {
            return null;
        }
        return new SubqueryStep(
                input, result, step, own, SubqueryAnswer.of(subquery, input.layout, step.layout, context));
    }

    private static Plan substituted(Plan plan, Map<Column, Expr> values) {
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : plan.inputs()) {
            inputs.add(substituted(input, values));
        }
        return Plans.substitute(Plans.withInputs(plan, inputs), values);
    }

    private @Nullable Step filter(@Nullable Step input, List<Expr> conditions) {
        Step step = withSubqueries(input, conditions);
        return step == null || conditions.isEmpty() ? step : new Steps.Filter(step, Exprs.and(conditions), context);
    }

    private @Nullable Step projection(@Nullable Step input, List<Column> outputs, List<Expr> expressions) {
        Step step = withSubqueries(input, expressions);
        return step == null ? null : new Steps.Project(step, outputs, expressions, context);
    }

    /** Gives at least the {@code needed} columns, and tries to give the rows in {@code order}. */
    private @Nullable Step step(Plan plan, Set<Column> needed, List<SortKey> order) {
        if (plan instanceof Plan.Project project) {
            return project(project, needed, order);
        } else if (plan instanceof Plan.Values values) {
            return values.rows().size() == 1
                    ? projection(
                            new Steps.OneRow(),
                            values.outputs(),
                            new ArrayList<>(values.rows().get(0)))
                    : null;
        } else if (plan instanceof Plan.Scan scan && scan.relation() instanceof HeldRelation held) {
            return new Steps.Held(held, scan.outputs());
        }
        List<Member> members = new ArrayList<>();
        List<Expr> conditions = new ArrayList<>();
        if (collect(plan, members, conditions)) {
            List<Expr> early = new ArrayList<>();
            List<Expr> late = new ArrayList<>();
            for (Expr condition : conditions) {
                (Exprs.hasSubquery(condition) ? late : early).add(condition);
            }
            Set<Column> read = new LinkedHashSet<>(needed);
            Exprs.addColumns(Exprs.and(late), read);
            return members.size() > MOST_TABLES ? null : filter(join(members, early, read, order), late);
        }
        return plan instanceof Plan.Unary unary ? unary(unary, needed) : null;
    }

    private @Nullable Step unary(Plan.Unary plan, Set<Column> needed) {
        Set<Column> read = new LinkedHashSet<>(needed);
        read.addAll(Plans.columnsRead(plan));
        Step input = step(plan.input(), read, plan instanceof Plan.Sort sort ? sort.keys() : List.of());
        Step step = null;
        if (input == null) {
            return null;
        } else if (plan instanceof Plan.Sort sort) {
            step = input.ordered ? input : new Steps.Sort(input, sort.keys());
        } else if (plan instanceof Plan.Limit limit && !hasSubquery(limit)) {
            step = new Steps.Limit(input, limit, context);
        } else if (plan instanceof Plan.Filter filter) {
            step = filter(input, Exprs.conjuncts(filter.condition()));
        } else if (plan instanceof Plan.Aggregate aggregate && GroupingStep.canRun(aggregate)) {
            step = new GroupingStep(input, aggregate, context);
        }
        if (step != null) {
            // It was not asked for the caller's order.
            step.ordered = false;
        }
        return step;
    }

    private @Nullable Step project(Plan.Project project, Set<Column> needed, List<SortKey> order) {
        List<Column> outputs = new ArrayList<>();
        List<Expr> expressions = new ArrayList<>();
        Set<Column> read = new LinkedHashSet<>();
        Map<Column, Expr> definitions = Plans.definitions(project);
        for (Map.Entry<Column, Expr> definition : definitions.entrySet()) {
            if (needed.contains(definition.getKey()) || Exprs.isVolatile(definition.getValue())) {
                outputs.add(definition.getKey());
                expressions.add(definition.getValue());
                Exprs.addColumns(definition.getValue(), read);
            }
        }
        List<SortKey> inputOrder = new ArrayList<>();
        for (SortKey key : order) {
            if (definitions.get(key.column()) instanceof Column source) {
                inputOrder.add(new SortKey(source, key.descending(), key.nullsFirst()));
            }
        }
        Step input = step(project.input(), read, inputOrder.size() == order.size() ? inputOrder : List.of());
        return projection(input, outputs, expressions);
    }

    /** Takes apart a left-deep chain of inner and left joins of tables. */
    private static boolean collect(Plan plan, List<Member> members, List<Expr> conditions) {
        if (plan instanceof Plan.Scan scan && scan.relation() instanceof TableDefinition) {
            return members.add(new Member(scan, null));
        } else if (plan instanceof Plan.Filter filter && collect(filter.input(), members, conditions)) {
            conditions.addAll(Exprs.conjuncts(filter.condition()));
            return true;
        } else if (plan instanceof Plan.Join join
                && (join.kind() == JoinKind.INNER || (join.kind() == JoinKind.LEFT && !hasSubquery(join)))
                && join.right() instanceof Plan.Scan scan
                && scan.relation() instanceof TableDefinition
                && collect(join.left(), members, conditions)) {
            boolean outer = join.kind() == JoinKind.LEFT;
            conditions.addAll(outer ? List.of() : Exprs.conjuncts(join.condition()));
            return members.add(new Member(scan, outer ? Exprs.conjuncts(join.condition()) : null));
        }
        return false;
    }

    /** Joins next, each time, the table that an index serves best. */
    private Step join(List<Member> members, List<Expr> pool, Set<Column> needed, List<SortKey> order) {
        Step step = new Steps.OneRow();
        List<Column> joined = new ArrayList<>();
        for (boolean first = true; !members.isEmpty(); first = false) {
            int best = -1;
            AccessPath bestPath = null;
            for (int i = 0; i < members.size(); i++) {
                Member member = members.get(i);
                if (member.on == null
                        || (!first
                                && Exprs.readsOnly(
                                        Exprs.and(member.on), Plans.concat(joined, member.scan.outputs())))) {
                    AccessPath path = AccessPath.best(
                            member.scan,
                            member.on == null ? pool : member.on,
                            joined,
                            first ? order : List.of(),
                            context);
                    if (bestPath == null || path.merit() > bestPath.merit()) {
                        best = i;
                        bestPath = path;
                    }
                }
            }
            Member next = members.remove(best);
            joined.addAll(next.scan.outputs());
            AccessPath path = requireNonNull(bestPath);
            boolean ordered = first ? path.ordered : step.ordered;
            List<Expr> tests = next.on == null ? takeReady(pool, joined) : next.on;
            for (Expr served : path.served) {
                removeSame(tests, served);
            }
            step = joinOne(step, next, path, tests, stillRead(needed, tests, pool, members));
            List<Expr> afterwards = takeReady(pool, joined);
            step = afterwards.isEmpty() ? step : new Steps.Filter(step, Exprs.and(afterwards), context);
            step.ordered = ordered;
        }
        return step;
    }

    private Step joinOne(Step input, Member member, AccessPath path, List<Expr> tests, Set<Column> read) {
        List<Column> fetched = new ArrayList<>();
        for (Column column : read) {
            if (member.scan.outputs().contains(column)) {
                fetched.add(column);
            }
        }
        RowFinder reader = new RowFinder(member.scan, path, input.layout, fetched, context);
        return new IndexJoin(input, reader, Plans.concat(input.layout, fetched), tests, member.on != null, context);
    }

    private static Set<Column> stillRead(Set<Column> needed, List<Expr> tests, List<Expr> pool, List<Member> members) {
        Set<Column> read = new LinkedHashSet<>(needed);
        Exprs.addColumns(Exprs.and(Plans.concat(tests, pool)), read);
        for (Member member : members) {
            if (member.on != null) {
                Exprs.addColumns(Exprs.and(member.on), read);
            }
        }
        return read;
    }

    /** Moves out of the pool the conditions that read only these columns. */
    private static List<Expr> takeReady(List<Expr> pool, List<Column> columns) {
        List<Expr> ready = new ArrayList<>();
        for (Iterator<Expr> conditions = pool.iterator(); conditions.hasNext(); ) {
            Expr condition = conditions.next();
            if (Exprs.readsOnly(condition, columns)) {
                ready.add(condition);
                conditions.remove();
            }
        }
        return ready;
    }

    // By identity: the first call of a record's equals takes milliseconds.
    private static void removeSame(List<Expr> conditions, Expr condition) {
        for (int i = 0; i < conditions.size(); i++) {
            if (conditions.get(i) == condition) {
                conditions.remove(i);
                return;
            }
        }
    }
}
