package io.colonnade.planner.keyed;

import io.colonnade.planner.optimize.rewrite.PushFilters;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.PlanNodes;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.SharedRows;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.storage.vector.Batch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a bound plan into {@link Step}s, if they can run it. */
final class StepPlanner {
    private final StorageContext context;

    // In a subquery: what stands for the columns of the queries around it.
    private final Map<Column, Expr> outerValues;
    private final Map<SharedRows, WithSteps.Shared> shared;
    private final boolean filtersArePushed;

    private StepPlanner(
            StorageContext context,
            Map<Column, Expr> outerValues,
            Map<SharedRows, WithSteps.Shared> shared,
            boolean filtersArePushed) {
        this.context = context;
        this.outerValues = outerValues;
        this.shared = shared;
        this.filtersArePushed = filtersArePushed;
    }

    /** A step whose layout is the plan's outputs, or null. */
    static @Nullable Step plan(Plan plan, StorageContext context) {
        return StepLimits.allow(plan)
                ? new StepPlanner(context, Map.of(), new HashMap<>(), false).exactly(plan, plan.outputs())
                : null;
    }

    /** A step with just these of the plan's columns, in this order. */
    private @Nullable Step exactly(Plan plan, List<Column> columns) {
        Step step = step(plan, new LinkedHashSet<>(columns), List.of());
        return step == null || step.layout.equals(columns)
                ? step
                : new Steps.Project(step, columns, List.copyOf(columns), context);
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
        Step step = new StepPlanner(context, inSight, shared, false)
                .exactly(rows, subquery instanceof Expr.Exists ? List.of() : rows.outputs());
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
        } else if (plan instanceof Plan.Values values && values.rows().size() == 1) {
            return projection(
                    new Steps.OneRow(),
                    values.outputs(),
                    new ArrayList<>(values.rows().get(0)));
        } else if (plan instanceof Plan.Values values) {
            return values.rows().size() <= Batch.CAPACITY && !Plans.isVolatile(values)
                    ? operator(values, needed)
                    : null;
        } else if (plan instanceof Plan.Scan scan && scan.relation() instanceof HeldRelation held) {
            return new Steps.Held(held, scan.outputs());
        } else if (plan instanceof Plan.Scan || plan instanceof Plan.Filter || plan instanceof Plan.Join) {
            return joined(plan, needed, order);
        } else if (plan instanceof Plan.UnionAll union) {
            return union(union, needed);
        }
        return plan instanceof Plan.Unary unary ? unary(unary, needed) : sharing(plan, needed, order);
    }

    private @Nullable Step joined(Plan plan, Set<Column> needed, List<SortKey> order) {
        JoinChain chain = new JoinChain(plan, context);
        Plan start = chain.start;
        if (start != null && !filtersArePushed && PlanNodes.of(plan).stream().noneMatch(Plans::hasSubquery)) {
            // A condition inside a view or a subquery may find an index.
            return new StepPlanner(context, outerValues, shared, true).step(PushFilters.rewrite(plan), needed, order);
        } else if (!chain.hasTables()) {
            return plan instanceof Plan.Filter filter
                    ? unary(filter, needed)
                    : plan instanceof Plan.Join ? operator(plan, needed) : null;
        } else if (chain.isTooLong()) {
            return null;
        }
        Set<Column> read = new LinkedHashSet<>(needed);
        Exprs.addColumns(Exprs.and(chain.late), read);
        Step begun = start == null ? null : step(start, chain.stillRead(read, List.of()), List.of());
        return start != null && begun == null ? null : filter(chain.join(begun, read, order), chain.late);
    }

    private @Nullable Step operator(Plan node, Set<Column> needed) {
        Set<Column> read = new LinkedHashSet<>(needed);
        read.addAll(Plans.columnsRead(node));
        List<Step> inputs = new ArrayList<>();
        for (Plan input : node.inputs()) {
            Step step = step(input, read, List.of());
            if (step == null) {
                return null;
            }
            inputs.add(step);
        }
        return Plans.hasSubquery(node) ? null : OperatorStep.of(node, inputs, needed, context);
    }

    private @Nullable Step union(Plan.UnionAll union, Set<Column> needed) {
        List<Column> layout = new ArrayList<>(union.outputs());
        layout.retainAll(needed);
        List<Step> inputs = new ArrayList<>();
        for (Plan input : union.inputs()) {
            List<Column> columns = new ArrayList<>();
            for (Column column : layout) {
                columns.add(input.outputs().get(union.outputs().indexOf(column)));
            }
            Step step = exactly(input, columns);
            if (step == null) {
                return null;
            }
            inputs.add(step);
        }
        return new Steps.Union(inputs, layout);
    }

    /** For the nodes of a WITH; null for any other. */
    private @Nullable Step sharing(Plan plan, Set<Column> needed, List<SortKey> order) {
        if (plan instanceof Plan.SharedScan scan) {
            WithSteps.Shared rows = shared.get(scan.rows());
            return rows == null ? null : new WithSteps.Read(rows, scan.outputs());
        } else if (plan instanceof Plan.With with) {
            Step definition = exactly(with.definition(), with.definition().outputs());
            WithSteps.Shared rows = new WithSteps.Shared(definition);
            shared.put(with.rows(), rows);
            Step body = definition == null ? null : step(with.body(), needed, order);
            return body == null ? null : new WithSteps.Scope(rows, body);
        } else if (plan instanceof Plan.Recursion recursion) {
            WithSteps.Shared last = new WithSteps.Shared(null);
            shared.put(recursion.lastRound(), last);
            Step seed = exactly(recursion.seed(), recursion.seed().outputs());
            Step round = exactly(recursion.step(), recursion.step().outputs());
            return seed == null || round == null ? null : new WithSteps.Recursion(recursion, seed, round, last);
        }
        return null;
    }

    private @Nullable Step unary(Plan.Unary plan, Set<Column> needed) {
        if (plan instanceof Plan.Window
                || plan instanceof Plan.Expand
                || (plan instanceof Plan.Aggregate aggregate && !GroupingStep.canRun(aggregate))) {
            return operator(plan, needed);
        }
        Set<Column> read = new LinkedHashSet<>(needed);
        read.addAll(Plans.columnsRead(plan));
        Step input = step(plan.input(), read, plan instanceof Plan.Sort sort ? sort.keys() : List.of());
        Step step = null;
        if (input == null) {
            return null;
        } else if (plan instanceof Plan.Sort sort) {
            step = input.ordered ? input : new Steps.Sort(input, sort.keys());
        } else if (plan instanceof Plan.Limit limit && !Plans.hasSubquery(limit)) {
            step = new Steps.Limit(input, limit, context);
        } else if (plan instanceof Plan.Filter filter) {
            step = filter(input, Exprs.conjuncts(filter.condition()));
        } else if (plan instanceof Plan.Aggregate aggregate) {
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
        if (input != null && Exprs.isVolatile(Exprs.and(expressions)) && !Plans.isVolatile(project.input())) {
            input = new Steps.Attempt(input);
        }
        return projection(input, outputs, expressions);
    }
}
