package io.colonnade.planner.optimize.rewrite;

import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.planner.plan.StoredFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Where the statistics show that a column holds no NULL: drops IS NOT NULL, joins on
 * plain equality, and runs NOT IN as an anti join. A column on the optional side of an outer join never qualifies.
 */
public final class UseAbsentNulls extends Rewriter {
    private final StatementContext context;

    public UseAbsentNulls(StatementContext context) {
        this.context = context;
    }

    @Override
    protected Plan rewriteNode(Plan node) {
        if (node instanceof Plan.Filter filter) {
            return rewriteFilter(filter);
        } else if (node instanceof Plan.Join join) {
            List<Expr> conjuncts = Exprs.conjuncts(join.condition());
            conjuncts.replaceAll(conjunct -> conjunct instanceof Expr.Compare compare
                            && compare.operator() == Comparison.NOT_DISTINCT
                            && (isNeverNull(compare.left(), join) || isNeverNull(compare.right(), join))
                    ? new Expr.Compare(Comparison.EQUAL, compare.left(), compare.right())
                    : conjunct);
            return new Plan.Join(join.kind(), join.left(), join.right(), Exprs.and(conjuncts), join.mark());
        }
        return node;
    }

    private Plan rewriteFilter(Plan.Filter filter) {
        Plan input = filter.input();
        List<Expr> kept = new ArrayList<>();
        for (Expr conjunct : Exprs.conjuncts(filter.condition())) {
            Expr negated = conjunct instanceof Expr.Not not ? not.operand() : null;
            if (negated instanceof Expr.IsNull test && isNeverNull(test.operand(), filter)) {
                continue;
            }
            if (input instanceof Plan.Join join
                    && join.mark() != null
                    && negated == join.mark().output()
                    && isTwoValued(join.mark().test(), join)) {
                Expr condition = Exprs.and(Plans.concat(
                        Exprs.conjuncts(join.condition()),
                        Exprs.conjuncts(join.mark().test())));
                input = Plans.extend(
                        new Plan.Join(JoinKind.ANTI, join.left(), join.right(), condition),
                        Map.of(join.mark().output(), Expr.Constant.FALSE));
            } else {
                kept.add(conjunct);
            }
        }
        return input == filter.input()
                        && kept.size() == Exprs.conjuncts(filter.condition()).size()
                ? filter
                : Plans.filter(input, kept);
    }

    private boolean isTwoValued(Expr test, Plan.Join join) {
        for (Expr term : Exprs.conjuncts(test)) {
            if (!(term instanceof Expr.Compare compare
                    && isNeverNull(compare.left(), join)
                    && isNeverNull(compare.right(), join))) {
                return false;
            }
        }
        return true;
    }

    /** As the column comes from the inputs of {@code reader}. */
    private boolean isNeverNull(Expr expr, Plan reader) {
        for (Plan input : reader.inputs()) {
            if (Exprs.withoutRelabeling(expr) instanceof Column column
                    && input.outputs().contains(column)) {
                return new StoredFacts(input, context).isNeverNull(column);
            }
        }
        return false;
    }
}
