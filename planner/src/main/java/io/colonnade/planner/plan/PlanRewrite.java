package io.colonnade.planner.plan;

import java.util.ArrayList;
import java.util.List;

/** Rewrites a plan from its leaves up, the plans of its subqueries included. */
public abstract class PlanRewrite {
    protected Plan node(Plan plan) {
        return plan;
    }

    protected Expr column(Column column) {
        return column;
    }

    public final Plan apply(Plan plan) {
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : plan.inputs()) {
            inputs.add(apply(input));
        }
        return node(Plans.withExpressions(Plans.withInputs(plan, inputs), apply(Plans.expressions(plan))));
    }

    public final Expr apply(Expr expr) {
        if (expr instanceof Column column) {
            return column(column);
        }
        Expr rewritten = Exprs.withOperands(expr, apply(expr.operands()));
        if (rewritten instanceof Expr.Any any) {
            return new Expr.Any(apply(any.plan()), any.test());
        } else if (rewritten instanceof Expr.Exists exists) {
            return new Expr.Exists(apply(exists.plan()));
        }
        return rewritten instanceof Expr.Scalar scalar ? new Expr.Scalar(apply(scalar.plan())) : rewritten;
    }

    private List<Expr> apply(List<Expr> expressions) {
        List<Expr> rewritten = new ArrayList<>(expressions.size());
        for (Expr expr : expressions) {
            rewritten.add(apply(expr));
        }
        return rewritten;
    }
}
