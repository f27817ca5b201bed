package io.colonnade.planner.optimize.rewrite;

import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.StatementContext;
import java.util.ArrayList;
import java.util.List;

/**
 * Where every reader of a WITH definition tests the same column, the definition need give only the rows that pass one of
 * those tests. Only tests that cannot fail are moved, and the readers keep theirs.
 */
public final class FilterSharedRows extends Rewriter {
    private final StatementContext context;

    public FilterSharedRows(StatementContext context) {
        this.context = context;
    }

    @Override
    protected Plan rewriteNode(Plan node) {
        List<Expr> wanted = new ArrayList<>();
        if (!(node instanceof Plan.With with) || Plans.isVolatile(with.definition())) {
            return node;
        }
        collect(with.body(), with, wanted);
        List<Expr> conjuncts = new ArrayList<>();
        for (Column column : with.definition().outputs()) {
            conjuncts.addAll(Exprs.conjuncts(ImpliedConditions.partOn(Exprs.or(wanted), List.of(column))));
        }
        if (wanted.isEmpty() || conjuncts.isEmpty()) {
            return node;
        }
        // A test of a column that a branch of a union sets to a constant now has no column left.
        Plan filtered = new SimplifyExpressions(context)
                .rewrite(PushFilters.rewrite(Plans.filter(with.definition(), conjuncts)));
        return new Plan.With(with.rows(), filtered, with.body());
    }

    /** Adds each reader's condition, restated on the definition's columns. */
    private static void collect(Plan plan, Plan.With with, List<Expr> wanted) {
        Plan read = plan instanceof Plan.Filter filter ? filter.input() : plan;
        if (read instanceof Plan.SharedScan scan && scan.rows() == with.rows()) {
            Expr condition = plan instanceof Plan.Filter filter ? filter.condition() : Expr.Constant.TRUE;
            wanted.add(Exprs.substitute(
                    condition, Plans.pairs(scan.outputs(), with.definition().outputs())));
            return;
        }
        for (Plan input : plan.inputs()) {
            collect(input, with, wanted);
        }
    }
}
