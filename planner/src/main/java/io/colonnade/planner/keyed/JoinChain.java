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
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tables that are joined one after another, to each other or to the rows of any plan. They become {@link IndexJoin}s. */
final class JoinChain {
    private static final int MOST_TABLES = 8;

    /** @param on the conditions of an outer join; null for an inner one, whose conditions join the common pool */
    private record Member(Plan.Scan scan, @Nullable List<Expr> on) {}

    /** What the first table is joined to, a subquery in FROM or one that gives keys; null if the chain starts with a table. */
    @Nullable
    Plan start;

    /** The conditions with subqueries, which are for the caller to test on the joined rows. */
    final List<Expr> late = new ArrayList<>();

    private final List<Member> members = new ArrayList<>();
    private final List<Expr> pool = new ArrayList<>();
    private final StorageContext context;

    JoinChain(Plan plan, StorageContext context) {
        this.context = context;
        add(plan);
        for (int i = 0; i < late.size() && start == null; i++) {
            SubqueryKeys keys = SubqueryKeys.of(late.get(i));
            if (keys != null
                    && merit(Plans.concat(pool, keys.conditions()), keys.rows().outputs()) > merit(pool, List.of())) {
                start = keys.rows();
                pool.addAll(keys.conditions());
                late.remove(i);
            }
        }
    }

    /** How well an index serves the best table to start with. */
    private int merit(List<Expr> conditions, List<Column> known) {
        int best = 0;
        for (Member member : members) {
            if (member.on == null) {
                best = Math.max(
                        best,
                        AccessPath.best(member.scan, conditions, known, List.of(), context)
                                .merit());
            }
        }
        return best;
    }

    boolean hasTables() {
        return !members.isEmpty();
    }

    boolean isTooLong() {
        return members.size() > MOST_TABLES;
    }

    private void add(Plan plan) {
        if (plan instanceof Plan.Scan scan && scan.relation() instanceof TableDefinition) {
            members.add(new Member(scan, null));
        } else if (plan instanceof Plan.Filter filter) {
            add(filter.input());
            addConditions(Exprs.conjuncts(filter.condition()));
        } else if (!(plan instanceof Plan.Join join && (addJoin(join) || addMirrored(join)))) {
            start = plan;
        }
    }

    private boolean addJoin(Plan.Join join) {
        List<Expr> on = Exprs.conjuncts(join.condition());
        Plan right = join.right();
        if (right instanceof Plan.Filter filter) {
            on.addAll(Exprs.conjuncts(filter.condition()));
            right = filter.input();
        }
        boolean outer = join.kind() == JoinKind.LEFT && !Exprs.hasSubquery(Exprs.and(on));
        if (!(outer || join.kind() == JoinKind.INNER)
                || !(right instanceof Plan.Scan scan && scan.relation() instanceof TableDefinition)) {
            return false;
        }
        add(join.left());
        addConditions(outer ? List.of() : on);
        members.add(new Member(scan, outer ? on : null));
        return true;
    }

    private boolean addMirrored(Plan.Join join) {
        return join.kind() == JoinKind.RIGHT
                ? addJoin(join.asLeftJoin())
                : join.kind() == JoinKind.INNER
                        && addJoin(new Plan.Join(
                                JoinKind.INNER, /* left= */ join.right(), /* right= */ join.left(), join.condition()));
    }

    private void addConditions(List<Expr> conditions) {
        for (Expr condition : conditions) {
            (Exprs.hasSubquery(condition) ? late : pool).add(condition);
        }
    }

    /** Joins next, each time, the table that an index serves best. {@code begun} gives the rows of {@link #start}. */
    Step join(@Nullable Step begun, Set<Column> needed, List<SortKey> order) {
        Step step = begun == null ? new Steps.OneRow() : filtered(begun, begun.layout);
        List<Column> joined = new ArrayList<>(step.layout);
        for (boolean first = begun == null; !members.isEmpty(); first = false) {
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
            List<Expr> tests = next.on == null ? takeReady(joined) : next.on;
            for (Expr served : path.served) {
                removeSame(tests, served);
            }
            step = joinOne(step, next, path, tests, stillRead(needed, tests));
            step = filtered(step, joined);
            step.ordered = ordered;
        }
        return step;
    }

    private Step filtered(Step input, List<Column> joined) {
        List<Expr> ready = takeReady(joined);
        return ready.isEmpty() ? input : new Steps.Filter(input, Exprs.and(ready), context);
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

    /** The {@code needed} columns, and those that the tests and the joins to come read. */
    Set<Column> stillRead(Set<Column> needed, List<Expr> tests) {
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
    private List<Expr> takeReady(List<Column> columns) {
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
