package io.colonnade.planner.plan;

import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.Volatility;
import io.colonnade.planner.types.Types;
import io.colonnade.resource.Cancellation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Building, taking apart and asking about expressions. */
public final class Exprs {
    private Exprs() {}

    public static Expr and(List<Expr> conjuncts) {
        return conjuncts.isEmpty()
                ? Expr.Constant.TRUE
                : conjuncts.size() == 1 ? conjuncts.get(0) : new Expr.And(List.copyOf(conjuncts));
    }

    public static Expr or(List<Expr> disjuncts) {
        return disjuncts.isEmpty()
                ? Expr.Constant.FALSE
                : disjuncts.size() == 1 ? disjuncts.get(0) : new Expr.Or(List.copyOf(disjuncts));
    }

    public static Expr isNotNull(Expr value) {
        return new Expr.Not(new Expr.IsNull(value));
    }

    public static Expr.Constant bigint(long value) {
        return new Expr.Constant(Types.BIGINT, value);
    }

    /** The terms that a condition ANDs together, in a new list; none for TRUE. */
    public static List<Expr> conjuncts(Expr condition) {
        List<Expr> conjuncts = new ArrayList<>();
        if (condition instanceof Expr.And and) {
            for (Expr operand : and.operands()) {
                conjuncts.addAll(conjuncts(operand));
            }
        } else if (!isTrue(condition)) {
            conjuncts.add(condition);
        }
        return conjuncts;
    }

    public static boolean isTrue(Expr expr) {
        return expr instanceof Expr.Constant constant && constant.value() instanceof Boolean truth && truth;
    }

    public static boolean isNull(Expr expr) {
        return expr instanceof Expr.Constant constant && constant.value() == null;
    }

    /** The columns that an expression reads from outside itself, in order of appearance. */
    public static Set<Column> columns(Expr expr) {
        Set<Column> columns = new LinkedHashSet<>();
        addColumns(expr, columns);
        return columns;
    }

    public static void addColumns(Expr expr, Set<Column> into) {
        Cancellation.poll();
        if (expr instanceof Column column) {
            into.add(column);
        } else if (expr instanceof Expr.Subquery subquery) {
            Set<Column> read = Plans.outerColumns(subquery.plan());
            for (Expr operand : expr.operands()) {
                addColumns(operand, read);
            }
            subquery.plan().outputs().forEach(read::remove);
            into.addAll(read);
        } else {
            for (Expr operand : expr.operands()) {
                addColumns(operand, into);
            }
        }
    }

    /** Whether every column that the expression reads is among {@code columns}. */
    public static boolean readsOnly(Expr expr, Collection<Column> columns) {
        if (expr instanceof Column column) {
            return columns.contains(column);
        } else if (expr instanceof Expr.Subquery) {
            return columns.containsAll(columns(expr));
        }
        Cancellation.poll();
        for (Expr operand : expr.operands()) {
            if (!readsOnly(operand, columns)) {
                return false;
            }
        }
        return true;
    }

    public static boolean readsAny(Expr expr, Collection<Column> columns) {
        return !Collections.disjoint(columns, columns(expr));
    }

    /** The condition as a comparison of something from {@code left} with something from {@code right}, if it is one. */
    public static Expr.@Nullable Compare across(Expr condition, Collection<Column> left, Collection<Column> right) {
        if (!(condition instanceof Expr.Compare compare) || isVolatile(compare)) {
            return null;
        }
        Set<Column> first = columns(compare.left());
        Set<Column> second = columns(compare.right());
        if (left.containsAll(first) && right.containsAll(second) && !second.isEmpty()) {
            return compare;
        }
        return left.containsAll(second) && right.containsAll(first) && !first.isEmpty() ? compare.mirrored() : null;
    }

    /** Puts expressions in the place of columns. Subqueries' plans are left as they are. */
    public static Expr substitute(Expr expr, Map<Column, ? extends Expr> replacements) {
        if (expr instanceof Column column) {
            Expr replacement = replacements.get(column);
            return replacement == null ? column : replacement;
        }
        List<Expr> operands = new ArrayList<>();
        for (Expr operand : expr.operands()) {
            operands.add(substitute(operand, replacements));
        }
        return withOperands(expr, operands);
    }

    /** The expression on these operands; the same object if they are the ones it has. */
    public static Expr withOperands(Expr expr, List<Expr> operands) {
        Cancellation.poll();
        return Plans.sameObjects(expr.operands(), operands) ? expr : expr.withOperands(operands);
    }

    public static boolean hasSubquery(Expr expr) {
        if (expr instanceof Expr.Subquery) {
            return true;
        }
        for (Expr operand : expr.operands()) {
            if (hasSubquery(operand)) {
                return true;
            }
        }
        return false;
    }

    public static boolean isVolatile(Expr expr) {
        if (expr instanceof Column || expr instanceof Expr.Constant) {
            return false;
        }
        Cancellation.poll();
        if (expr instanceof Expr.Call call && call.function().volatility() == Volatility.VOLATILE) {
            return true;
        }
        for (Expr operand : expr.operands()) {
            if (isVolatile(operand)) {
                return true;
            }
        }
        return expr instanceof Expr.Subquery subquery && Plans.isVolatile(subquery.plan());
    }

    /** Whether some row could make the expression raise an error, so that it must not run before its guards. */
    public static boolean canFail(Expr expr) {
        if (expr instanceof Expr.Call call
                && call.function().trait() != ScalarFunction.Trait.INFALLIBLE
                && call.function().trait() != ScalarFunction.Trait.RELABEL) {
            return true;
        }
        for (Expr operand : expr.operands()) {
            if (canFail(operand)) {
                return true;
            }
        }
        return expr instanceof Expr.Subquery;
    }

    /** The expression without the casts around it that leave its physical value alone. */
    public static Expr withoutRelabeling(Expr expr) {
        return expr instanceof Expr.Call call && call.function().trait() == ScalarFunction.Trait.RELABEL
                ? withoutRelabeling(call.operands().get(0))
                : expr;
    }

    /** Whether the expression is surely NULL when all of {@code nulls} are. */
    public static boolean isNullWhen(Expr expr, Collection<Column> nulls) {
        if (expr instanceof Expr.InList list) {
            return isNullWhen(list.value(), nulls);
        }
        boolean strict = expr instanceof Expr.Not
                || (expr instanceof Expr.Call call && call.function().strict())
                || (expr instanceof Expr.Compare compare && !compare.operator().isNullSafe());
        if (strict || expr instanceof Expr.And || expr instanceof Expr.Or || expr instanceof Expr.Coalesce) {
            // One NULL operand decides a strict operator; the others need them all.
            for (Expr operand : expr.operands()) {
                if (isNullWhen(operand, nulls) == strict) {
                    return strict;
                }
            }
            return !strict;
        }
        return expr instanceof Column column ? nulls.contains(column) : isNull(expr);
    }

    /** Whether the condition is surely not TRUE when all of {@code nulls} are NULL. */
    public static boolean rejectsNulls(Expr condition, Collection<Column> nulls) {
        if (condition instanceof Expr.And || condition instanceof Expr.Or) {
            boolean oneIsEnough = condition instanceof Expr.And;
            for (Expr operand : condition.operands()) {
                if (rejectsNulls(operand, nulls) == oneIsEnough) {
                    return oneIsEnough;
                }
            }
            return !oneIsEnough;
        }
        return (condition instanceof Expr.Not not && not.operand() instanceof Expr.IsNull test)
                ? isNullWhen(test.operand(), nulls)
                : isNullWhen(condition, nulls);
    }
}
