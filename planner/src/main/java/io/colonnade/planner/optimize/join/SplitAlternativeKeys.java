package io.colonnade.planner.optimize.join;

import io.colonnade.planner.optimize.estimate.Estimator;
import io.colonnade.planner.optimize.rewrite.Rewriter;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.SharedRows;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns an inner join on {@code a = b OR c = d}, which would try every pair of rows, into a hash join for each
 * alternative. Each leaves out the pairs that an earlier one has given.
 */
public final class SplitAlternativeKeys extends Rewriter {
    private static final int MOST_ALTERNATIVES = 8;
    private static final int FEWEST_ROWS = 64;

    private final Estimator estimator;

    public SplitAlternativeKeys(Estimator estimator) {
        this.estimator = estimator;
    }

    @Override
    protected Plan rewriteNode(Plan node) {
        if (!(node instanceof Plan.Join join) || join.kind() != JoinKind.INNER || hasKey(join.condition(), join)) {
            return node;
        }
        for (Expr conjunct : Exprs.conjuncts(join.condition())) {
            if (conjunct instanceof Expr.Or
                    && conjunct.operands().size() <= MOST_ALTERNATIVES
                    && conjunct.operands().stream().allMatch(alternative -> hasKey(alternative, join))
                    && !Exprs.canFail(conjunct)
                    && !Plans.isVolatile(join)
                    && Math.min(estimator.rows(join.left()), estimator.rows(join.right())) >= FEWEST_ROWS) {
                return split(join, conjunct);
            }
        }
        return node;
    }

    private static boolean hasKey(Expr condition, Plan.Join join) {
        for (Expr conjunct : Exprs.conjuncts(condition)) {
            Expr.Compare sides = conjunct instanceof Expr.Compare
                    ? Exprs.across(conjunct, join.left().outputs(), join.right().outputs())
                    : null;
            if (sides != null && sides.operator().isEquality()) {
                return true;
            }
        }
        return false;
    }

    private static Plan split(Plan.Join join, Expr choice) {
        SharedRows leftRows = new SharedRows("left side");
        SharedRows rightRows = new SharedRows("right side");
        List<Expr> others = Exprs.conjuncts(join.condition());
        others.remove(choice);
        List<Plan> joins = new ArrayList<>();
        for (Expr alternative : choice.operands()) {
            Plan left = new Plan.SharedScan(leftRows, Plans.copies(join.left().outputs()));
            Plan right =
                    new Plan.SharedScan(rightRows, Plans.copies(join.right().outputs()));
            Expr condition = Exprs.substitute(
                    Exprs.and(Plans.concat(Exprs.conjuncts(alternative), others)),
                    Plans.pairs(join.outputs(), Plans.concat(left.outputs(), right.outputs())));
            joins.add(new Plan.Join(JoinKind.INNER, left, right, condition));
            others.add(0, new Expr.Compare(Comparison.DISTINCT, alternative, Expr.Constant.TRUE));
        }
        Plan all = new Plan.UnionAll(joins, Plans.copies(join.outputs()));
        Plan shared = new Plan.With(leftRows, join.left(), new Plan.With(rightRows, join.right(), all));
        return new Plan.Project(shared, join.outputs(), List.copyOf(all.outputs()));
    }
}
