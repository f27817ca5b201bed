package io.colonnade.planner.optimize.subquery;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.optimize.rewrite.Calls;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Frees a join's right side from the left side's columns. What stands at the top of the right side moves into or above
 * the join where it can; {@link Decorrelation} deals with the rest. The result may have more columns than the join.
 */
final class DependentJoin {
    private DependentJoin() {}

    static Plan of(Plan.Join join) {
        Plan left = join.left();
        Plan right = join.right();
        JoinKind kind = join.kind();
        List<Column> outer = correlation(left, right);
        if (kind == JoinKind.SINGLE && isAlwaysOneRow(right)) {
            return besideOneRow(left, right, join.condition());
        } else if (outer.isEmpty()) {
            return kind == JoinKind.SINGLE && isAtMostOneRow(right)
                    ? new Plan.Join(JoinKind.LEFT, left, right, join.condition())
                    : join;
        } else if (kind.keepsUnmatchedRight()) {
            throw new SqlError(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "the combining JOIN type must be INNER or LEFT for a LATERAL reference");
        } else if (isAlwaysOneRow(right)
                && (kind == JoinKind.INNER || (kind == JoinKind.LEFT && Exprs.isTrue(join.condition())))) {
            return Plans.filter(besideOneRow(left, right, Expr.Constant.TRUE), Exprs.conjuncts(join.condition()));
        } else if (right instanceof Plan.Filter filter
                && !Exprs.isVolatile(filter.condition())
                && !(kind == JoinKind.SINGLE && isAlwaysOneRow(filter.input()))) {
            // Above one certain row, a single join's condition only guards against errors, and drops nothing.
            return of(withRight(join, filter.input(), List.of(filter.condition())));
        } else if (right instanceof Plan.Project project && !Plans.isVolatile(project) && !kind.outputsRight()) {
            return of((Plan.Join)
                    Plans.substitute(withRight(join, project.input(), List.of()), Plans.definitions(project)));
        } else if (right instanceof Plan.Project project && survivesPadding(project, kind)) {
            Plan joined = of((Plan.Join)
                    Plans.substitute(withRight(join, project.input(), List.of()), Plans.definitions(project)));
            return Plans.extend(joined, computedBy(project, Expr.Constant.TRUE));
        } else if (kind == JoinKind.INNER && right instanceof Plan.Expand expand) {
            Plan joined = isJustOneEmptyRow(expand.input())
                    ? left
                    : of(new Plan.Join(kind, left, expand.input(), Expr.Constant.TRUE));
            return Plans.filter(expand.withInput(joined), Exprs.conjuncts(join.condition()));
        }
        left = toldApart(left, outer, right);
        Decorrelation decorrelation = new Decorrelation(left, outer, right);
        Decorrelation.Freed freed = decorrelation.free(right);
        Plan.Join joined =
                withRight((Plan.Join) join.withInputs(List.of(left, right)), freed.plan(), freed.matching(outer));
        return decorrelation.complete(
                kind == JoinKind.SINGLE && isAtMostOneRow(right)
                        ? new Plan.Join(JoinKind.LEFT, left, joined.right(), joined.condition())
                        : joined);
    }

    private static List<Column> correlation(Plan left, Plan right) {
        List<Column> outer = new ArrayList<>(Plans.outerColumns(right));
        if (!outer.isEmpty()) {
            outer.retainAll(left.outputs());
        }
        return outer;
    }

    /**
     * Adds to the outer columns what else makes the right side's rows differ: the text of values that are equal but not
     * the same, such as 1.0 and 1.00, or under a volatile function the row's number.
     */
    private static Plan toldApart(Plan left, List<Column> outer, Plan right) {
        if (Plans.isVolatile(right)) {
            Plan.Window numbered = UnnestSubqueries.numbered(left);
            outer.add(numbered.calls().get(0).output());
            return numbered;
        }
        Map<Column, Expr> forms = new LinkedHashMap<>();
        for (Column column : outer) {
            if (!column.type().isPlain()) {
                forms.put(new Column(column.name(), Types.TEXT), Calls.cast(column, Types.TEXT));
            }
        }
        outer.addAll(forms.keySet());
        return Plans.extend(left, forms);
    }

    private static Plan.Join withRight(Plan.Join join, Plan right, List<Expr> conditions) {
        return new Plan.Join(
                join.kind(),
                join.left(),
                right,
                Exprs.and(Plans.concat(conditions, Exprs.conjuncts(join.condition()))),
                join.mark());
    }

    /** Whether the projection gives the same above the join, where it also sees the NULLs of unmatched rows. */
    private static boolean survivesPadding(Plan.Project project, JoinKind kind) {
        List<Column> padded = project.input().outputs();
        for (Expr expr : project.expressions()) {
            if (Exprs.isVolatile(expr) || (kind != JoinKind.INNER && !Exprs.isNullWhen(expr, padded))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isJustOneEmptyRow(Plan plan) {
        return plan instanceof Plan.Values values
                && values.rows().size() == 1
                && values.outputs().isEmpty();
    }

    private static boolean isAlwaysOneRow(Plan plan) {
        return isJustOneEmptyRow(plan)
                || (plan instanceof Plan.Aggregate aggregate && aggregate.keys().isEmpty())
                || (plan instanceof Plan.Project project && isAlwaysOneRow(project.input()));
    }

    private static boolean isAtMostOneRow(Plan plan) {
        return isAlwaysOneRow(plan)
                || (plan instanceof Plan.Limit limit && Plans.constantCount(limit) == 1)
                || ((plan instanceof Plan.Project || plan instanceof Plan.Filter)
                        && isAtMostOneRow(plan.inputs().get(0)));
    }

    /** Each left row with the right side's one row. Its expressions run only where {@code guard} holds. */
    private static Plan besideOneRow(Plan left, Plan right, Expr guard) {
        List<Column> outer = correlation(left, right);
        if (isJustOneEmptyRow(right)) {
            return left;
        } else if (right instanceof Plan.Project project && (!outer.isEmpty() || !Exprs.isTrue(guard))) {
            return Plans.extend(besideOneRow(left, project.input(), guard), computedBy(project, guard));
        } else if (outer.isEmpty()) {
            return new Plan.Join(JoinKind.INNER, left, right, Expr.Constant.TRUE);
        }
        Plan rows = toldApart(left, outer, right);
        Decorrelation decorrelation = new Decorrelation(rows, outer, right);
        Plan.Aggregate aggregate = (Plan.Aggregate) right;
        return decorrelation.complete(
                Decorrelation.aggregateForEach(rows, outer, aggregate, decorrelation.free(aggregate.input())));
    }

    private static Map<Column, Expr> computedBy(Plan.Project project, Expr guard) {
        Map<Column, Expr> computed = new LinkedHashMap<>();
        for (Map.Entry<Column, Expr> definition : Plans.definitions(project).entrySet()) {
            Expr expr = definition.getValue();
            if (expr != definition.getKey()) {
                boolean guarded = !Exprs.isTrue(guard) && Exprs.canFail(expr);
                computed.put(
                        definition.getKey(),
                        guarded
                                ? new Expr.Case(expr.type(), List.of(guard, expr, new Expr.Constant(expr.type(), null)))
                                : expr);
            }
        }
        return computed;
    }
}
