package io.colonnade.planner.execute;

import io.colonnade.planner.execute.aggregate.Grouping;
import io.colonnade.planner.execute.basic.ExpandOperator;
import io.colonnade.planner.execute.basic.FilterOperator;
import io.colonnade.planner.execute.basic.LimitOperator;
import io.colonnade.planner.execute.basic.ProjectOperator;
import io.colonnade.planner.execute.basic.RecursionOperator;
import io.colonnade.planner.execute.basic.RowByRowOperator;
import io.colonnade.planner.execute.basic.SharedScanOperator;
import io.colonnade.planner.execute.basic.UnionOperator;
import io.colonnade.planner.execute.basic.ValuesOperator;
import io.colonnade.planner.execute.basic.WithOperator;
import io.colonnade.planner.execute.file.FileScanOperator;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.join.HashJoin;
import io.colonnade.planner.execute.scan.ScanOperator;
import io.colonnade.planner.execute.sort.PlainOrder;
import io.colonnade.planner.execute.spill.JoinForm;
import io.colonnade.planner.execute.spill.SpillingByKey;
import io.colonnade.planner.execute.spill.SpillingJoin;
import io.colonnade.planner.execute.spill.SpillingSort;
import io.colonnade.planner.execute.spill.VolatileInput;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.RowEstimates;
import io.colonnade.planner.plan.SequenceUse;
import io.colonnade.planner.plan.Shortcuts;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.planner.plan.StoredFacts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the operator for each plan node. An operator gives the columns that are needed of it, in any order. */
final class Assembler {
    private static final long ALL_ROWS = Long.MAX_VALUE;

    private final StatementContext context;
    private final boolean measuring;
    private final boolean hasVolatile;
    private final boolean sharesSequence;
    private @Nullable RowEstimates estimates;
    // The columns that the operators above the one being assembled read; only these are worth holding in memory.
    private Set<Column> needed = Set.of();
    // Whether only projections stand between this operator and a top-N, which looks at few of their values.
    private boolean belowTop;
    private int recursionDepth;

    Assembler(Plan whole, StatementContext context, boolean measuring) {
        this.hasVolatile = Plans.isVolatile(whole);
        this.sharesSequence = hasVolatile && SequenceUse.isShared(whole);
        this.context = context;
        this.measuring = measuring;
    }

    /** An operator with exactly the plan's columns, for a consumer that takes them by position. */
    Operator assembleInOrder(Plan plan) {
        return assembleInOrder(plan, ALL_ROWS);
    }

    /** The same, for a consumer that takes no more than the first {@code rowsNeeded} rows. */
    Operator assembleInOrder(Plan plan, long rowsNeeded) {
        Set<Column> above = needed;
        needed = new HashSet<>(plan.outputs());
        Operator operator = assemble(plan, rowsNeeded);
        needed = above;
        return ProjectOperator.arranged(operator, plan.outputs());
    }

    /** An operator without the columns that nothing reads, for a consumer that holds its rows. */
    private Operator assembleNarrow(Plan plan) {
        Operator operator = assemble(plan);
        List<Column> kept = new ArrayList<>(operator.outputs());
        kept.retainAll(needed);
        return ProjectOperator.arranged(operator, kept);
    }

    private Operator assemble(Plan plan) {
        return assemble(plan, ALL_ROWS);
    }

    private Operator assemble(Plan plan, long rowsNeeded) {
        if (plan instanceof Plan.Estimated estimated) {
            estimates = estimated.estimates();
            return assemble(estimated.input(), rowsNeeded);
        }
        Set<Column> above = needed;
        Plan node = plan instanceof Plan.Project project ? withoutUnneeded(project, above) : plan;
        belowTop &= node instanceof Plan.Project;
        needed = Plans.columnsRead(node);
        if (!(node instanceof Plan.Project || node instanceof Plan.Aggregate)) {
            needed.addAll(above);
        }
        Operator operator = choose(node, context.isRuleEnabled(Shortcuts.TOP_N) ? rowsNeeded : ALL_ROWS);
        needed = above;
        return measured(operator, plan);
    }

    /** Join ordering leaves projections that pass on columns only to keep their order. */
    private static Plan withoutUnneeded(Plan.Project project, Set<Column> wanted) {
        List<Column> outputs = new ArrayList<>();
        List<Expr> expressions = new ArrayList<>();
        for (int i = 0; i < project.outputs().size(); i++) {
            if (wanted.contains(project.outputs().get(i))
                    || !(project.expressions().get(i) instanceof Column)) {
                outputs.add(project.outputs().get(i));
                expressions.add(project.expressions().get(i));
            }
        }
        return new Plan.Project(project.input(), outputs, expressions);
    }

    private Operator measured(Operator operator, Plan plan) {
        return measuring ? new Measured(operator, rowsOf(plan)) : operator;
    }

    private double rowsOf(Plan plan) {
        return estimates == null ? 0 : estimates.rows(plan);
    }

    private Operator choose(Plan plan, long rowsNeeded) {
        if (plan instanceof Plan.Filter filter && goesRowByRow(filter)) {
            return new FilterOperator(rowByRow(filter.input(), ALL_ROWS), filter.condition());
        } else if (plan instanceof Plan.Project project && goesRowByRow(project)) {
            return new ProjectOperator(
                    rowByRow(project.input(), rowsNeeded), project.outputs(), project.expressions(), false);
        } else if (plan instanceof Plan.Scan scan) {
            return new ScanOperator(scan, List.of());
        } else if (plan instanceof Plan.FileScan scan) {
            return FileScanOperator.of(scan, List.of());
        } else if (plan instanceof Plan.Filter filter && filter.input() instanceof Plan.FileScan scan) {
            return new FilterOperator(
                    measured(FileScanOperator.of(scan, Exprs.conjuncts(filter.condition())), scan), filter.condition());
        } else if (plan instanceof Plan.Filter filter) {
            return filter.input() instanceof Plan.Scan scan
                    ? new ScanOperator(scan, Exprs.conjuncts(filter.condition()))
                    : new FilterOperator(assemble(filter.input()), filter.condition());
        } else if (plan instanceof Plan.Project project) {
            boolean onDemand = belowTop;
            return new ProjectOperator(
                    assemble(project.input(), rowsNeeded), project.outputs(), project.expressions(), onDemand);
        } else if (plan instanceof Plan.Values values) {
            return new ValuesOperator(values.outputs(), values.rows());
        } else if (plan instanceof Plan.Join join) {
            return join(join);
        } else if (plan instanceof Plan.Aggregate aggregate) {
            return aggregate(aggregate, hasVolatile ? ALL_ROWS : rowsNeeded);
        } else if (plan instanceof Plan.Sort sort) {
            return sort(sort, rowsNeeded);
        } else if (plan instanceof Plan.Limit limit) {
            LimitOperator.Bounds bounds =
                    LimitOperator.Bounds.of(limit, context).taking(rowsNeeded);
            return new LimitOperator(assemble(limit.input(), bounds.end()), bounds);
        } else if (plan instanceof Plan.Window window) {
            return SpillingByKey.window(assembleNarrow(window.input()), window, isVolatile(window));
        } else if (plan instanceof Plan.Expand expand) {
            return new ExpandOperator(assemble(expand.input()), expand);
        } else if (plan instanceof Plan.UnionAll union) {
            List<Operator> inputs = new ArrayList<>();
            for (Plan input : union.inputs()) {
                inputs.add(assembleInOrder(input));
            }
            return new UnionOperator(inputs, union.outputs());
        } else if (plan instanceof Plan.With with) {
            return new WithOperator(with.rows(), assembleInOrder(with.definition()), assemble(with.body()));
        } else if (plan instanceof Plan.SharedScan scan) {
            return new SharedScanOperator(scan.rows(), scan.outputs());
        }
        Plan.Recursion recursion = (Plan.Recursion) plan;
        Operator seed = assembleInOrder(recursion.seed());
        recursionDepth++;
        Operator step = assembleInOrder(recursion.step());
        recursionDepth--;
        return new RecursionOperator(recursion, seed, step);
    }

    private boolean goesRowByRow(Plan node) {
        return sharesSequence && Exprs.isVolatile(Exprs.and(Plans.expressions(node)));
    }

    private Operator rowByRow(Plan input, long rowsNeeded) {
        return measured(new RowByRowOperator(assemble(input, rowsNeeded)), input);
    }

    /** Whether a part of a recursion's step gives the same rows in every round. */
    private static boolean isInvariant(Plan plan) {
        return !(plan instanceof Plan.SharedScan)
                && plan.inputs().stream().allMatch(Assembler::isInvariant)
                && !Plans.isVolatile(plan);
    }

    /** Where the kind of join leaves a choice, builds on the side that a recursion can keep, or else on the smaller. */
    private Operator join(Plan.Join join) {
        JoinKind kind = join.kind();
        boolean leftLasts = recursionDepth > 0 && isInvariant(join.left());
        boolean rightLasts = recursionDepth > 0 && isInvariant(join.right());
        boolean buildsLeft = kind != JoinKind.MARK
                && kind != JoinKind.SINGLE
                && (leftLasts != rightLasts ? leftLasts : rowsOf(join.left()) < rowsOf(join.right()));
        Plan probe = buildsLeft ? join.right() : join.left();
        Plan build = buildsLeft ? join.left() : join.right();
        Operator probeRows = assemble(probe);
        Operator buildRows = assembleNarrow(build);
        HashJoin.Sides sides = new HashJoin.Sides(
                isVolatile(join) ? VolatileInput.streamed(probeRows) : probeRows,
                isVolatile(build) ? VolatileInput.kept(buildRows) : buildRows,
                Exprs.conjuncts(join.condition()),
                rowsOf(probe),
                buildsLeft ? leftLasts : rightLasts);
        return new SpillingJoin(
                new JoinForm(kind, buildsLeft, join.mark(), sides.conjuncts()), sides, !buildsLeft && isSorted(join));
    }

    private boolean isVolatile(Plan plan) {
        return hasVolatile && Plans.isVolatile(plan);
    }

    /** Whether the rows are in the order of an ORDER BY, which subqueries in the expressions above it leave alone. */
    private static boolean isSorted(Plan plan) {
        boolean keepsOrder = plan instanceof Plan.Join join
                ? join.kind() != JoinKind.INNER && !join.kind().keepsUnmatchedRight()
                : plan instanceof Plan.Project
                        || plan instanceof Plan.Filter
                        || plan instanceof Plan.Limit
                        || plan instanceof Plan.Expand;
        return keepsOrder ? isSorted(plan.inputs().get(0)) : plan instanceof Plan.Sort;
    }

    private Operator aggregate(Plan.Aggregate aggregate, long groupsNeeded) {
        List<Column> keys = aggregate.keys();
        List<Column> identifying = keys.size() > 1 && context.isRuleEnabled(Shortcuts.DEPENDENT_KEYS)
                ? new StoredFacts(aggregate.input(), context).withoutDependents(keys)
                : keys;
        Grouping grouping = new Grouping(
                keys, identifying, aggregate.calls(), keys.isEmpty() ? 1 : (long) rowsOf(aggregate), groupsNeeded);
        return SpillingByKey.aggregate(
                assembleNarrow(aggregate.input()), aggregate.outputs(), grouping, isVolatile(aggregate));
    }

    private Operator sort(Plan.Sort sort, long rowsNeeded) {
        belowTop = rowsNeeded < ALL_ROWS && !hasVolatile;

        return SpillingSort.of(PlainOrder.of(assembleNarrow(sort.input()), sort.keys()), rowsNeeded, isVolatile(sort));
    }
}
