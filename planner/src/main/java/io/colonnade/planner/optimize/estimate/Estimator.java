package io.colonnade.planner.optimize.estimate;

import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.RowEstimates;
import io.colonnade.planner.plan.StatementContext;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Estimates rows, on demand, from table sizes, samples and distinct counts. */
public final class Estimator implements RowEstimates {
    private static final double UNKNOWN_SELECTIVITY = 0.25;
    private static final double ROWS_PER_FUNCTION_CALL = 100;

    public final DistinctCounts distinct;
    private final StatementContext context;
    private final IdentityHashMap<Plan, Double> known = new IdentityHashMap<>();
    private @Nullable Plan root;

    public Estimator(StatementContext context) {
        this.context = context;
        this.distinct = new DistinctCounts(context);
    }

    /** Names the whole plan, whose WITH definitions the parts to be estimated may read. */
    public Estimator within(Plan whole) {
        root = whole;
        return this;
    }

    public void record(Plan plan, double rows) {
        known.put(plan, rows);
    }

    @Override
    public double rows(Plan plan) {
        Double rows = known.get(plan);
        if (rows == null) {
            distinct.learn(root == null ? plan : root);
            distinct.learn(plan);
            rows = Math.max(1, Math.min(estimate(plan), DistinctCounts.UNKNOWN));
            known.put(plan, rows);
        }
        return rows;
    }

    private double estimate(Plan plan) {
        if (plan instanceof Plan.Scan scan) {
            return (double) context.snapshot(scan.relation()).estimatedRows();
        } else if (plan instanceof Plan.FileScan scan) {
            return scan.file().estimatedRows();
        } else if (plan instanceof Plan.Values values) {
            return values.rows().size();
        } else if (plan instanceof Plan.Filter filter) {
            return filtered(filter);
        } else if (plan instanceof Plan.Join join) {
            return rows(join.left()) * rowsPerLeftRow(join, rows(join.left()))
                    + (join.kind().keepsUnmatchedRight() ? rows(join.right()) / 2 : 0);
        } else if (plan instanceof Plan.Aggregate aggregate) {
            double groups = 1;
            for (Column key : aggregate.keys()) {
                groups = Math.min(groups * distinct.of(key), rows(aggregate.input()));
            }
            return groups;
        } else if (plan instanceof Plan.Limit limit && Plans.constantCount(limit) >= 0) {
            return Math.min((double) Plans.constantCount(limit), rows(limit.input()));
        } else if (plan instanceof Plan.With with) {
            return rows(with.body());
        } else if (plan instanceof Plan.SharedScan scan) {
            Plan definition = distinct.definitionOf(scan.rows());
            return definition == null ? ROWS_PER_FUNCTION_CALL : rows(definition);
        }
        double sum = 0;
        for (Plan input : plan.inputs()) {
            sum += rows(input);
        }
        return plan instanceof Plan.Expand || plan instanceof Plan.Recursion ? sum * ROWS_PER_FUNCTION_CALL : sum;
    }

    private double filtered(Plan.Filter filter) {
        double rows = rows(filter.input());
        Sample.Outcome sample = filter.input() instanceof Plan.Scan scan && !Exprs.isVolatile(filter.condition())
                ? Sample.of(filter.condition(), scan, context)
                : null;
        if (sample != null && sample.passed() > 0) {
            return rows * sample.passed() / sample.tried();
        }
        double share = selectivity(filter.condition(), rows);
        return rows * (sample == null ? share : Math.min(share, 0.5 / (sample.tried() + 1)));
    }

    /** The share of {@code rows} rows that a condition keeps, judged without a sample. */
    public double selectivity(Expr condition, double rows) {
        if (condition instanceof Expr.And || condition instanceof Expr.Or) {
            boolean isOr = condition instanceof Expr.Or;
            double product = 1;
            for (Expr operand : condition.operands()) {
                product *= isOr ? 1 - selectivity(operand, rows) : selectivity(operand, rows);
            }
            return isOr ? 1 - product : product;
        } else if (condition instanceof Expr.Not not) {
            return 1 - selectivity(not.operand(), rows);
        } else if (condition instanceof Expr.Compare compare
                && compare.operator().holds(-1) == compare.operator().holds(1)) {
            double equal = 1
                    / Math.max(1, Math.min(rows, Math.max(distinct.of(compare.left()), distinct.of(compare.right()))));
            return compare.operator().isEquality() ? equal : Math.max(0.5, 1 - equal);
        } else if (condition instanceof Expr.InList list) {
            return Math.min(1, list.members().size() / Math.max(1, Math.min(rows, distinct.of(list.value()))));
        }
        return Exprs.isTrue(condition) ? 1 : condition instanceof Expr.IsNull ? 0.05 : UNKNOWN_SELECTIVITY;
    }

    /** How many rows a join gives for each of {@code leftRows} rows on its left. */
    public double rowsPerLeftRow(Plan.Join join, double leftRows) {
        double rightRows = rows(join.right());
        double matches = rightRows;
        double covered = 1;
        boolean hasResidual = false;
        for (Expr conjunct : Exprs.conjuncts(join.condition())) {
            Expr.Compare sides =
                    Exprs.across(conjunct, join.left().outputs(), join.right().outputs());
            if (sides != null && sides.operator().isEquality()) {
                double domain =
                        sharedDomain(distinct.of(sides.left()), leftRows, distinct.of(sides.right()), rightRows);
                matches /= domain;
                covered *= Math.min(distinct.of(sides.right()), rightRows) / domain;
            } else {
                matches *= selectivity(conjunct, Math.max(leftRows, rightRows));
                hasResidual = true;
            }
        }
        double matched = Math.min(matches, covered) * (hasResidual ? 0.9 : 1);
        return switch (join.kind()) {
            case INNER, RIGHT -> matches;
            case LEFT, FULL -> Math.max(1, matches);
            case SEMI -> matched;
            case ANTI -> Math.max(0.1, 1 - matched);
            case MARK, SINGLE -> 1;
        };
    }

    /** How many values two equated columns draw on: filters thin out a side's values but do not narrow the pool. */
    public static double sharedDomain(double leftDistinct, double leftRows, double rightDistinct, double rightRows) {
        double pool = Math.min(leftDistinct, rightDistinct);
        double present = Math.max(Math.min(leftDistinct, leftRows), Math.min(rightDistinct, rightRows));
        return Math.max(1, Math.max(present, pool < DistinctCounts.UNKNOWN ? pool : 1));
    }
}
