package io.colonnade.planner.optimize.rewrite;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Conditions that follow from others, and can be tested earlier than those. */
public final class ImpliedConditions {
    private ImpliedConditions() {}

    /**
     * From {@code a = b} and {@code a < 5}, {@code b < 5}.
     *
     * @param known conditions that the rows meet before they are joined
     * @param targets the columns that conditions are wanted on, or null for any
     */
    static List<Expr> acrossEqualities(List<Expr> on, List<Expr> known, @Nullable List<Column> targets) {
        List<Expr> facts = new ArrayList<>();
        for (Expr fact : Plans.concat(on, known)) {
            if (testedColumn(fact) != null) {
                facts.add(fact);
            }
        }
        int given = facts.size();
        for (int next = 0; next < facts.size(); next++) {
            Column tested = requireNonNull(testedColumn(facts.get(next)));
            for (Expr conjunct : on) {
                List<Column> pair = equatedColumns(conjunct);
                Column other = pair.contains(tested) ? pair.get(1 - pair.indexOf(tested)) : null;
                if (other != null
                        && other.type().equals(tested.type())
                        && (targets == null || targets.contains(other))) {
                    Expr implied = Exprs.substitute(facts.get(next), Map.of(tested, other));
                    if (!facts.contains(implied)) {
                        facts.add(implied);
                    }
                }
            }
        }
        return facts.subList(given, facts.size());
    }

    /** The two columns of {@code a = b}; otherwise none. */
    public static List<Column> equatedColumns(Expr condition) {
        return condition instanceof Expr.Compare compare
                        && compare.operator() == Comparison.EQUAL
                        && Exprs.withoutRelabeling(compare.left()) instanceof Column left
                        && Exprs.withoutRelabeling(compare.right()) instanceof Column right
                        && left != right
                        && left.type().isPlain()
                        && right.type().isPlain()
                ? List.of(left, right)
                : List.of();
    }

    /** The column that a condition compares with constants or parameters, if that is all it does. */
    private static @Nullable Column testedColumn(Expr condition) {
        if (!(condition instanceof Expr.Compare || condition instanceof Expr.InList)) {
            return null;
        }
        List<Expr> operands = condition.operands();
        for (Expr operand : operands.subList(1, operands.size())) {
            if (!(operand instanceof Expr.Constant || operand instanceof Expr.Parameter)) {
                return null;
            }
        }
        return Exprs.withoutRelabeling(operands.get(0)) instanceof Column column ? column : null;
    }

    /** From {@code (a = 1 AND b = 2) OR (a = 3 AND b = 4)}, {@code a = 1 OR a = 3} for the side that has {@code a}. */
    static List<Expr> withinAlternatives(List<Expr> conjuncts, List<Column> side) {
        List<Expr> implied = new ArrayList<>();
        for (Expr conjunct : conjuncts) {
            Expr part = conjunct instanceof Expr.Or ? partOn(conjunct, side) : Expr.Constant.TRUE;
            implied.addAll(Exprs.conjuncts(part));
        }
        return implied;
    }

    /** What the condition implies about these columns alone; TRUE if nothing. */
    static Expr partOn(Expr condition, List<Column> side) {
        if (!(condition instanceof Expr.And || condition instanceof Expr.Or)) {
            boolean usable =
                    Exprs.readsOnly(condition, side) && !Exprs.canFail(condition) && !Exprs.isVolatile(condition);
            return usable ? condition : Expr.Constant.TRUE;
        }
        List<Expr> parts = new ArrayList<>();
        for (Expr operand : condition.operands()) {
            Expr part = partOn(operand, side);
            if (!Exprs.isTrue(part)) {
                parts.add(part);
            } else if (condition instanceof Expr.Or) {
                return part;
            }
        }
        return condition instanceof Expr.Or ? Exprs.or(parts) : Exprs.and(parts);
    }
}
