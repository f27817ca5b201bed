package io.colonnade.planner.execute.join;

import io.colonnade.planner.evaluate.KeyForm;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.ExprText;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A join's condition as pairs of plain keys that must match, and the rest, which is tested on each such pair. */
public record JoinKeys(List<Expr> probe, List<Expr> build, List<Boolean> nullSafe, List<Expr> residual) {

    public static JoinKeys of(List<Expr> conjuncts, List<Column> probeColumns, List<Column> buildColumns) {
        JoinKeys keys = new JoinKeys(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Expr conjunct : conjuncts) {
            Expr.Compare sides = Exprs.across(conjunct, probeColumns, buildColumns);
            if (sides != null && sides.operator().isEquality()) {
                keys.probe.add(Exprs.withoutRelabeling(KeyForm.forEquality(sides.left())));
                keys.build.add(Exprs.withoutRelabeling(KeyForm.forEquality(sides.right())));
                keys.nullSafe.add(sides.operator().isNullSafe());
            } else {
                keys.residual.add(conjunct);
            }
        }
        return keys;
    }

    JoinKeys withResidual(Expr more) {
        return new JoinKeys(probe, build, nullSafe, Plans.concat(residual, List.of(more)));
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(" AND ", " on ", "").setEmptyValue("");
        for (int key = 0; key < probe.size(); key++) {
            text.add(ExprText.of(new Expr.Compare(
                    nullSafe.get(key) ? Comparison.NOT_DISTINCT : Comparison.EQUAL, probe.get(key), build.get(key))));
        }
        residual.forEach(condition -> text.add(ExprText.of(condition)));
        return text.toString();
    }
}
