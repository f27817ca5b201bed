package io.colonnade.planner.optimize.rewrite;

import io.colonnade.planner.optimize.estimate.Estimator;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.SharedRows;

/**
 * Lets each reader of a WITH definition read the tables itself, where the definition has nearly as many rows as they
 * do. Holding its rows would then save little, and a reader of its own gets the filters of the joins above it.
 */
public final class InlineSharedRows extends Rewriter {
    private static final int MOST_READERS = 4;
    private static final double LEAST_SHARE_KEPT = 0.5;

    private final Estimator estimator;

    public InlineSharedRows(Estimator estimator) {
        this.estimator = estimator;
    }

    @Override
    protected Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.With with)
                || !Twin.canCopy(with.definition())
                || readers(with.body(), with.rows()) > MOST_READERS
                || hasFallibleTest(with.body(), with.rows())
                || callsFunctions(with.definition())
                || estimator.rows(with.definition()) < LEAST_SHARE_KEPT * rowsScanned(with.definition())) {
            return node;
        }
        Plan inlined = new Rewriter() {
            @Override
            protected Plan rewriteNode(Plan inner) {
                return inner instanceof Plan.SharedScan scan && scan.rows() == with.rows()
                        ? new Twin(with.definition()).named(scan.outputs())
                        : inner;
            }
        }.rewrite(with.body());
        return PushFilters.rewrite(new MergeProjections().rewrite(inlined));
    }

    private static int readers(Plan plan, SharedRows rows) {
        int count = plan instanceof Plan.SharedScan scan && scan.rows() == rows ? 1 : 0;
        for (Plan input : plan.inputs()) {
            count += readers(input, rows);
        }
        return count;
    }

    /** As in PostgreSQL, the definition shields such a test from the rows that it leaves out. */
    private static boolean hasFallibleTest(Plan plan, SharedRows rows) {
        boolean tests = plan instanceof Plan.Filter || plan instanceof Plan.Join;
        return (tests && Plans.expressions(plan).stream().anyMatch(Exprs::canFail) && readers(plan, rows) > 0)
                || plan.inputs().stream().anyMatch(input -> hasFallibleTest(input, rows));
    }

    /** A function may cost far more than holding its results. */
    private static boolean callsFunctions(Plan plan) {
        return Plans.expressions(plan).stream().anyMatch(InlineSharedRows::callsFunctions)
                || plan.inputs().stream().anyMatch(InlineSharedRows::callsFunctions);
    }

    private static boolean callsFunctions(Expr expr) {
        return Exprs.withoutRelabeling(expr) instanceof Expr.Call
                || Exprs.withoutRelabeling(expr).operands().stream().anyMatch(InlineSharedRows::callsFunctions);
    }

    private double rowsScanned(Plan plan) {
        return plan instanceof Plan.Scan
                ? estimator.rows(plan)
                : plan.inputs().stream().mapToDouble(this::rowsScanned).sum();
    }
}
