package io.colonnade.planner.keyed;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.plan.AggregateCall;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.SortKey;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Recognises the bound plans that {@link Step}s can run: a chain of table joins under projections, a sort and a limit. */
final class StepPlanner {
    private static final int MOST_TABLES = 8;

    /** @param on the conditions of an outer join; null for an inner one, whose conditions join the common pool */
    private record Member(
            Plan.Scan scan, TableDefinition table, @Nullable List<Expr> on) {}

    private final StorageContext context;

    StepPlanner(StorageContext context) {
        this.context = context;
    }

    /** A step whose layout is the plan's outputs, or null. */
    @Nullable
    Step plan(Plan plan) {
        Step step = isSimple(plan) ? step(plan, new LinkedHashSet<>(plan.outputs()), List.of()) : null;
        return step == null || step.layout.equals(plan.outputs())
                ? step
                : new Steps.Project(step, plan.outputs(), List.copyOf(plan.outputs()), context);
    }

    private static boolean isSimple(Plan plan) {
        for (Expr expr : Plans.expressions(plan)) {
            boolean runsOnce = plan instanceof Plan.Project || plan instanceof Plan.Values;
            if (Exprs.hasSubquery(expr) || (!runsOnce && Exprs.isVolatile(expr))) {
                return false;
            }
        }
        for (Plan input : plan.inputs()) {
            if (!isSimple(input)) {
                return false;
            }
        }
        return true;
    }

    /** Gives at least the {@code needed} columns, and tries to give the rows in {@code order}. */
    private @Nullable Step step(Plan plan, Set<Column> needed, List<SortKey> order) {
        if (plan instanceof Plan.Project project) {
            return project(project, needed, order);
        } else if (plan instanceof Plan.Values values) {
            return values.rows().size() == 1
                    ? new Steps.Project(
                            new Steps.OneRow(), values.outputs(), values.rows().get(0), context)
                    : null;
        } else if (plan instanceof Plan.Scan scan && scan.relation() instanceof HeldRelation held) {
            return new Steps.Held(held, scan.outputs());
        }
        List<Member> members = new ArrayList<>();
        List<Expr> conditions = new ArrayList<>();
        if (collect(plan, members, conditions)) {
            return members.size() > MOST_TABLES ? null : join(members, conditions, needed, order);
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
        } else if (plan instanceof Plan.Limit limit) {
            step = new Steps.Limit(input, limit, context);
        } else if (plan instanceof Plan.Filter filter) {
            step = new Steps.Filter(input, filter.condition(), context);
        } else if (plan instanceof Plan.Aggregate aggregate && isPlainTotal(aggregate)) {
            step = new Steps.Total(input, aggregate, context);
        }
        if (step != null) {
            // It was not asked for the caller's order.
            step.ordered = false;
        }
        return step;
    }

    private static boolean isPlainTotal(Plan.Aggregate aggregate) {
        for (AggregateCall call : aggregate.calls()) {
            if (call.distinct() || call.filter() != null || !call.order().isEmpty()) {
                return false;
            }
        }
        return aggregate.keys().isEmpty();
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
        return input == null ? null : new Steps.Project(input, outputs, expressions, context);
    }

    /** Takes apart a left-deep chain of inner and left joins of tables. */
    private static boolean collect(Plan plan, List<Member> members, List<Expr> conditions) {
        if (plan instanceof Plan.Scan scan && scan.relation() instanceof TableDefinition table) {
            return members.add(new Member(scan, table, null));
        } else if (plan instanceof Plan.Filter filter && collect(filter.input(), members, conditions)) {
            conditions.addAll(Exprs.conjuncts(filter.condition()));
            return true;
        } else if (plan instanceof Plan.Join join
                && (join.kind() == JoinKind.INNER || join.kind() == JoinKind.LEFT)
                && join.right() instanceof Plan.Scan scan
                && scan.relation() instanceof TableDefinition table
                && collect(join.left(), members, conditions)) {
            boolean outer = join.kind() == JoinKind.LEFT;
            conditions.addAll(outer ? List.of() : Exprs.conjuncts(join.condition()));
            return members.add(new Member(scan, table, outer ? Exprs.conjuncts(join.condition()) : null));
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
                            member.table,
                            member.on == null ? pool : member.on,
                            joined,
                            first ? order : List.of());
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
