package io.colonnade.planner.keyed;

import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition such as {@code id IN (SELECT ...)} or {@code id >= (SELECT ...)}, turned round so that the subquery runs first
 * and an index finds the rest. A row passes the condition just if it joins one of {@code rows}, and it never joins two.
 */
record SubqueryKeys(Plan rows, List<Expr> conditions) {
    /** Null for any other condition, and if the subquery is correlated. */
    static @Nullable SubqueryKeys of(Expr condition) {
        if (condition instanceof Expr.Any any) {
            return Plans.outerColumns(any.plan()).isEmpty() && !Exprs.hasSubquery(any.test()) ? ofIn(any) : null;
        } else if (condition instanceof Expr.Compare compare) {
            return ofScalar(Exprs.hasSubquery(compare.left()) ? compare.mirrored() : compare);
        }
        return null;
    }

    private static @Nullable SubqueryKeys ofScalar(Expr.Compare compare) {
        if (Exprs.hasSubquery(compare.left()) || !Exprs.columns(compare.right()).isEmpty()) {
            return null;
        }
        Column value = new Column("value", compare.right().type());
        return new SubqueryKeys(
                new Plan.Project(Plan.Values.oneRow(), List.of(value), List.of(compare.right())),
                List.of(new Expr.Compare(compare.operator(), compare.left(), value)));
    }

    private static @Nullable SubqueryKeys ofIn(Expr.Any any) {
        List<Column> inner = any.plan().outputs();
        List<Column> keys = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        List<Expr> conditions = new ArrayList<>();
        for (Expr term : Exprs.conjuncts(any.test())) {
            if (!(term instanceof Expr.Compare compare
                    && compare.operator() == Comparison.EQUAL
                    && !Exprs.readsAny(compare.left(), inner)
                    && Exprs.readsOnly(compare.right(), inner))) {
                return null;
            }
            Column key = new Column("key", compare.right().type());
            keys.add(key);
            values.add(compare.right());
            conditions.add(new Expr.Compare(Comparison.EQUAL, compare.left(), key));
        }
        Plan distinct = new Plan.Aggregate(new Plan.Project(any.plan(), keys, values), keys, List.of());
        return new SubqueryKeys(distinct, conditions);
    }
}
