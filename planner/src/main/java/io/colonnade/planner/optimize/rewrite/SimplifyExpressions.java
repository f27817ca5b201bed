package io.colonnade.planner.optimize.rewrite;

import io.colonnade.error.SqlError;
import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.StatementContext;
import java.util.ArrayList;
import java.util.List;

/**
 * Folds constants and parameters, moves NOT inwards and pulls common terms out of OR. It uses no identity that NULL
 * breaks, such as {@code x = x}. A constant that fails to evaluate is left to fail on the first row that reaches it.
 */
public final class SimplifyExpressions extends Rewriter {
    private final StatementContext context;

    public SimplifyExpressions(StatementContext context) {
        this.context = context;
    }

    @Override
    protected Plan rewriteNode(Plan node) {
        // VALUES are evaluated just once anyway.
        return node instanceof Plan.Values ? node : Plans.withExpressions(node, simplifyAll(Plans.expressions(node)));
    }

    private List<Expr> simplifyAll(List<Expr> exprs) {
        List<Expr> simplified = new ArrayList<>(exprs.size());
        for (Expr expr : exprs) {
            boolean isLeaf = expr instanceof Column || expr instanceof Expr.Constant || expr instanceof Expr.Subquery;
            simplified.add(isLeaf ? expr : simplify(Exprs.withOperands(expr, simplifyAll(expr.operands()))));
        }
        return simplified;
    }

    /** Its operands are simple already. */
    private Expr simplify(Expr expr) {
        if (isFoldable(expr)) {
            try {
                return new Expr.Constant(expr.type(), Evaluator.constant(expr, context));
            } catch (SqlError e) {
                return expr;
            }
        } else if (Exprs.isNullWhen(expr, List.of())) {
            return new Expr.Constant(expr.type(), null);
        } else if (expr instanceof Expr.Case || expr instanceof Expr.Coalesce) {
            return withoutDeadArms(expr);
        } else if (expr instanceof Expr.Call call) {
            return CheaperCalls.of(call, context.environment());
        } else if (expr instanceof Expr.Not not) {
            return negate(not.operand());
        } else if (expr instanceof Expr.And || expr instanceof Expr.Or) {
            return junction(expr instanceof Expr.Or, expr.operands());
        } else if (expr instanceof Expr.Compare compare && compare.left() instanceof Expr.Constant) {
            return CheaperCalls.atFixedScale(compare.mirrored());
        } else if (expr instanceof Expr.Compare compare) {
            return CheaperCalls.atFixedScale(compare);
        } else if (expr instanceof Expr.InList list && list.members().size() == 1) {
            return new Expr.Compare(
                    Comparison.EQUAL, list.value(), list.members().get(0));
        }
        return expr;
    }

    /** An aggregate that only a dead arm reads is then pruned, and cannot fail. */
    private static Expr withoutDeadArms(Expr choice) {
        List<Expr> operands = choice.operands();
        int step = choice instanceof Expr.Case ? 2 : 1;
        List<Expr> live = new ArrayList<>();
        Expr last = operands.get(operands.size() - 1);
        for (int i = 0; i < operands.size() - 1; i += step) {
            Expr test = operands.get(i);
            if (!(test instanceof Expr.Constant)) {
                live.addAll(operands.subList(i, i + step));
            } else if (step == 2 ? Exprs.isTrue(test) : !Exprs.isNull(test)) {
                last = operands.get(i + step - 1);
                break;
            }
        }
        live.add(last);
        return live.size() == 1 ? last : Exprs.withOperands(choice, live);
    }

    private static boolean isFoldable(Expr expr) {
        for (Expr operand : expr.operands()) {
            if (!(operand instanceof Expr.Constant)) {
                return false;
            }
        }
        return !Exprs.isVolatile(expr);
    }

    private static Expr negate(Expr condition) {
        if (condition instanceof Expr.Not not) {
            return not.operand();
        } else if (condition instanceof Expr.Compare compare) {
            return new Expr.Compare(compare.operator().negated(), compare.left(), compare.right());
        } else if (condition instanceof Expr.And || condition instanceof Expr.Or) {
            List<Expr> negated = new ArrayList<>();
            for (Expr operand : condition.operands()) {
                negated.add(negate(operand));
            }
            return junction(condition instanceof Expr.And, negated);
        }
        return new Expr.Not(condition);
    }

    private static Expr junction(boolean isOr, List<Expr> operands) {
        List<Expr> terms = new ArrayList<>();
        for (Expr operand : operands) {
            if (operand instanceof Expr.Constant constant && constant.value() instanceof Boolean truth) {
                if (truth == isOr) {
                    return operand;
                }
            } else if (isOr ? operand instanceof Expr.Or : operand instanceof Expr.And) {
                terms.addAll(operand.operands());
            } else {
                terms.add(operand);
            }
        }
        return isOr ? factor(terms) : Exprs.and(terms);
    }

    /** {@code (a AND b) OR (a AND c)} is {@code a AND (b OR c)}, also in three-valued logic. */
    private static Expr factor(List<Expr> disjuncts) {
        if (disjuncts.size() < 2) {
            return Exprs.or(disjuncts);
        }
        List<Expr> common = Exprs.conjuncts(disjuncts.get(0));
        common.removeIf(term -> Exprs.canFail(term) || Exprs.isVolatile(term));
        for (int i = 1; i < disjuncts.size() && !common.isEmpty(); i++) {
            common.retainAll(Exprs.conjuncts(disjuncts.get(i)));
        }
        if (common.isEmpty()) {
            return asList(disjuncts);
        }
        List<Expr> remainders = new ArrayList<>();
        for (Expr disjunct : disjuncts) {
            List<Expr> remainder = Exprs.conjuncts(disjunct);
            remainder.removeAll(common);
            remainders.add(Exprs.and(remainder));
        }
        return junction(false, Plans.concat(common, List.of(junction(true, remainders))));
    }

    /** Equalities of one column with constants are an IN list, which takes one look-up. */
    private static Expr asList(List<Expr> disjuncts) {
        List<Expr> list = new ArrayList<>();
        for (Expr disjunct : disjuncts) {
            if (!(disjunct instanceof Expr.Compare compare
                    && compare.operator() == Comparison.EQUAL
                    && Exprs.withoutRelabeling(compare.left()) instanceof Column column
                    && compare.right() instanceof Expr.Constant
                    && (list.isEmpty() || Exprs.withoutRelabeling(list.get(0)) == column))) {
                return Exprs.or(disjuncts);
            }
            if (list.isEmpty()) {
                list.add(compare.left());
            }
            list.add(compare.right());
        }
        return new Expr.InList(list);
    }
}
